"""Pairs of pharmacophore points by distance, and the spread of those distances.

Schneider et al., Angew. Chem. Int. Ed. 1999, 38, 2894; Gregori-Puigjané and Mestres, J. Chem. Inf.
Model. 2006, 46, 1615.
"""

import numpy as np

from qspr.chem.topology.entropy import entropy
from qspr.chem.topology.graph import Graph
from qspr.chem.topology.meanings import Extensive
from qspr.chem.topology.pairs import count_pairs

_TYPES = {"D": "donor", "A": "acceptor", "P": "positive", "N": "negative", "L": "lipophilic"}
_FIRST, _SECOND = np.triu_indices(len(_TYPES))
_PAIRS = {
    a + b: f"{_TYPES[a]} and {_TYPES[b]} atoms"
    for a, b in np.array(list(_TYPES))[np.transpose([_FIRST, _SECOND])].tolist()
}
_LAGS = 10
_SHED_REACH = 20
MEANINGS = {
    f"CATS2D_{lag:02}_{code}": Extensive(f"number of pairs of {pair} at distance {lag}")
    for lag in range(_LAGS)
    for code, pair in _PAIRS.items()
} | {f"SHED_{code}": f"spread of the distances between {pair}" for code, pair in _PAIRS.items()}


def compute(graph: Graph) -> np.ndarray:
    types = graph.pharmacophores.astype(float)
    reached = np.minimum(graph.distances, _SHED_REACH)
    shells = (reached == np.arange(1.0, _SHED_REACH + 1)[:, None, None]).astype(float)
    counts = count_pairs(types, shells)[:, _FIRST, _SECOND]
    spread = 2 ** entropy(counts.T) * counts.any(axis=0)
    own = (types @ types.T)[_FIRST, _SECOND]
    return np.concatenate([own, counts[: _LAGS - 1], spread], axis=None)
