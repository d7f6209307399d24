"""Walk and path counts (Rücker and Rücker, J. Chem. Inf. Comput. Sci. 1993, 33, 683)."""

import numpy as np

from qspr.chem.topology.graph import LONGEST_LAG, Graph

_COUNTED = {
    "MWC": "walks",
    "SRW": "self-returning walks",
    "MPC": "paths",
    "piPC": "paths, weighted by their bond orders,",
}
_LENGTHS = np.arange(1, LONGEST_LAG + 1)
MEANINGS = {
    f"{name}{length:02}": f"logarithm of the number of {counted} of length {length}"
    for name, counted in _COUNTED.items()
    for length in _LENGTHS[name == "SRW" :]
} | {"TWC": "logarithm of the number of walks of all lengths up to 10"}


def compute(graph: Graph) -> np.ndarray:
    walks = graph.walks[_LENGTHS].sum(axis=1)
    walks[0] = graph.m
    paths = graph.paths
    total = [graph.n + walks.sum()]
    counts = [walks, _returning(graph), paths.counts[_LENGTHS], paths.bond_orders[_LENGTHS], total]
    return np.log1p(np.concatenate(counts))


def _returning(graph: Graph) -> list[float]:
    """The traces of the adjacency matrix's powers, each from two powers of half the length."""
    powers = [graph.adjacency]
    while len(powers) < LONGEST_LAG / 2:
        powers.append(powers[-1] @ graph.adjacency)
    return [np.vdot(powers[k // 2 - 1], powers[(k - 1) // 2]) for k in range(2, LONGEST_LAG + 1)]
