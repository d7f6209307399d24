"""Connectivity indices (Kier and Hall, Molecular Connectivity in Structure-Activity Analysis)."""

import numpy as np

from qspr.chem.topology.graph import Graph
from qspr.chem.topology.meanings import Extensive, extensive_if

_ORDERS = 6
_KINDS = {
    "": "connectivity index",
    "v": "valence connectivity index",
    "sol": "solvation connectivity index",
    "A": "mean connectivity index",
    "Av": "mean valence connectivity index",
}
MEANINGS = {
    f"X{order}{suffix}": extensive_if("A" not in suffix, f"{kind} of paths of length {order}")
    for suffix, kind in _KINDS.items()
    for order in range(_ORDERS)
} | {
    "XMOD": Extensive("Randić index weighted by atomic numbers"),
    "RDCHI": "Randić-like index of the sums of reciprocal distances",
    "RDSQ": "sum over bonds of the geometric mean of the sums of reciprocal distances",
}


def compute(graph: Graph) -> np.ndarray:
    sums = graph.paths.connectivity[:, :_ORDERS]
    counts = np.append(graph.n, graph.paths.counts[1:_ORDERS])
    means = sums[:2] / np.maximum(counts, 1)
    numbers = (graph.elements[graph.first] + graph.elements[graph.second]) / 2
    modified = numbers @ graph.over_bonds(graph.degrees) ** -0.5
    closeness = np.sqrt(graph.over_bonds(graph.reciprocal_distances.sum(axis=1)))
    others = [modified, (1 / closeness).sum(), closeness.sum()]
    return np.concatenate([sums.ravel(), means.ravel(), others])
