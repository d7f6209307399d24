"""Autocorrelations of atom weights along the graph with its hydrogens.

Moreau and Broto, Nouv. J. Chim. 1980, 4, 359; Moran, Biometrika 1950, 37, 17; Geary, Incorp.
Statist. 1954, 5, 115.
"""

import numpy as np

from qspr.chem.topology.graph import Graph
from qspr.chem.topology.meanings import extensive_if
from qspr.chem.topology.weights import HYDROGEN_WEIGHTS, WEIGHTS

_LAGS = 8
_KINDS = {
    "ATS": "logarithmic Broto-Moreau",
    "ATSC": "centred Broto-Moreau",
    "MATS": "Moran",
    "GATS": "Geary",
}
MEANINGS = {
    f"{name}{lag}{letter}": extensive_if(
        name == "ATSC", f"{kind} autocorrelation of {weight} at distance {lag}"
    )
    for name, kind in _KINDS.items()
    for letter, weight in WEIGHTS.items()
    for lag in range(1, _LAGS + 1)
}


def compute(graph: Graph) -> np.ndarray:
    # One more column stands for any hydrogen.
    weights = np.column_stack([graph.weights, HYDROGEN_WEIGHTS])
    atoms = np.append(np.ones(graph.n), graph.all_atoms - graph.n)
    centred = weights - (weights @ atoms)[:, None] / graph.all_atoms
    squares, ones = centred**2, np.ones_like(weights)
    left = np.concatenate([weights, np.abs(centred), centred, squares, ones])
    right = np.concatenate([left[: 3 * len(WEIGHTS)], ones, ones])
    sums = _lagged_products(graph, left, right).reshape(5, len(WEIGHTS), _LAGS)
    plain, absolute, covariance, own_squares, pairs = sums

    variation = (squares @ atoms)[:, None]
    scale = pairs * variation
    scale[(pairs == 0) | (variation < 1e-12)] = np.inf
    moran = covariance * graph.all_atoms / scale
    geary = (own_squares - covariance) * (graph.all_atoms - 1) / scale
    return np.concatenate([np.log1p(plain / 2), absolute / 2, moran, geary], axis=None)


def _lagged_products(graph: Graph, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Σ leftᵢ·rightⱼ over the ordered pairs of atoms at each lag, for each row.

    A hydrogen is one bond further from everything than its heavy atom, so the heavy atoms'
    distances are enough.
    """
    hydrogens, shells = graph.hydrogens.astype(float), graph.shells[: _LAGS + 1]
    left, left_hydrogen = left[:, :-1], left[:, -1]
    right, right_hydrogen = right[:, :-1], right[:, -1]
    hydrogens_around = shells @ hydrogens
    hydrogen_pairs = hydrogens_around @ hydrogens
    hydrogen_pairs[0] -= hydrogens.sum()  # none pairs with itself
    sums = np.vecdot(right @ shells[1:], left)
    sums += hydrogens_around[:-1] @ (left.T * right_hydrogen + right.T * left_hydrogen)
    sums[1:] += hydrogen_pairs[:-2, None] * (left_hydrogen * right_hydrogen)
    return sums.T
