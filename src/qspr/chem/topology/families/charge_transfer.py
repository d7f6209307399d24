"""Topological charge indices (Gálvez et al., J. Chem. Inf. Comput. Sci. 1994, 34, 520)."""

import numpy as np

from qspr.chem.topology.graph import LONGEST_LAG, Graph
from qspr.chem.topology.meanings import Extensive

_LAGS = range(1, LONGEST_LAG + 1)
MEANINGS = {
    **{f"GGI{k}": Extensive(f"topological charge transferred over distance {k}") for k in _LAGS},
    **{f"JGI{k}": f"mean topological charge transferred over distance {k}" for k in _LAGS},
    "JGT": "sum of the mean topological charges",
}


def compute(graph: Graph) -> np.ndarray:
    galvez = graph.adjacency @ graph.reciprocal_distances**2
    shells = graph.shells[1:].reshape(LONGEST_LAG, -1)
    transferred = shells @ np.abs(galvez - galvez.T).ravel()
    means = transferred / np.maximum(shells.sum(axis=1), 1)
    return np.concatenate([transferred / 2, means, [means.sum()]])
