"""Pairs of elements by distance (Carhart et al., J. Chem. Inf. Comput. Sci. 1985, 25, 64)."""

import numpy as np

from qspr.chem.topology.graph import LONGEST_LAG, Graph
from qspr.chem.topology.meanings import Extensive
from qspr.chem.topology.pairs import count_pairs
from qspr.chem.topology.weights import SYMBOLS

_TYPES = ["C", "N", "O", "S", "P", "F", "Cl", "Br", "I", "B", "Si", "X"]
_TYPE_OF = np.array([_TYPES.index(symbol if symbol in _TYPES else "X") for symbol in SYMBOLS])
_FIRST, _SECOND = np.triu_indices(len(_TYPES))
_PAIRS = [(_TYPES[a], _TYPES[b]) for a, b in zip(_FIRST, _SECOND, strict=True)]
_SUMMED = np.array([set(pair).isdisjoint({"C", "B", "Si", "X"}) for pair in _PAIRS])
_LAGGED = [
    (f"{lag:02}[{a}-{b}]", f"{a} and {b} at distance {lag}".replace("X", "another element"))
    for lag in range(1, LONGEST_LAG + 1)
    for a, b in _PAIRS
]
MEANINGS = {
    **{f"B{name}": f"presence of {pair}" for name, pair in _LAGGED},
    **{f"F{name}": Extensive(f"number of pairs of {pair}") for name, pair in _LAGGED},
    **{
        f"T({a}..{b})": f"sum of the distances between {a} and {b}"
        for (a, b), summed in zip(_PAIRS, _SUMMED, strict=True)
        if summed
    },
}


def compute(graph: Graph) -> np.ndarray:
    types = (_TYPE_OF[graph.elements] == np.arange(len(_TYPES))[:, None]).astype(float)
    counts = count_pairs(types, graph.shells[1:])[:, _FIRST, _SECOND]
    distances = count_pairs(types, graph.distances[None])[0, _FIRST, _SECOND]
    return np.concatenate([counts > 0, counts, distances[_SUMMED]], axis=None)
