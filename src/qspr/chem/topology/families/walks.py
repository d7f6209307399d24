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
    powers = np.vander(graph.adjacency_spectrum, LONGEST_LAG + 1, increasing=True)
    returning = np.abs(powers.sum(axis=0)[2:].round())
    paths = graph.paths
    total = [graph.n + walks.sum()]
    counts = [walks, returning, paths.counts[_LENGTHS], paths.bond_orders[_LENGTHS], total]
    return np.log1p(np.concatenate(counts))
