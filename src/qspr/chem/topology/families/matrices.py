"""Operators applied to matrices of the atoms: `ChiA_B(e)` is the operator ChiA of matrix B(e).

Todeschini and Consonni, Molecular Descriptors for Chemoinformatics, 2009; the weighted distances
are from Barysz et al., in Chemical Applications of Topology and Graph Theory, 1983.
"""

import numpy as np

from qspr.chem.topology import burden, spectra
from qspr.chem.topology.graph import Graph, reciprocal
from qspr.chem.topology.meanings import extensive_if
from qspr.chem.topology.weights import CARBON, WEIGHTS

_BARYSZ_WEIGHTS = {"Z": "atomic number"} | {w: WEIGHTS[w] for w in "mvepi"}
_MATRICES = {
    "A": "adjacency matrix",
    "D": "distance matrix",
    "L": "Laplace matrix",
    "X": "chi matrix",
    "H2": "reciprocal squared distance matrix",
    **{f"Dz({w})": f"Barysz matrix weighted by {name}" for w, name in _BARYSZ_WEIGHTS.items()},
    **{f"B({w})": f"Burden matrix weighted by {name}" for w, name in WEIGHTS.items()},
}
_KINDS = [matrix.partition("(")[0] for matrix in _MATRICES]
_LAPLACE, _BARYSZ, _BURDEN = (_KINDS.index(kind) for kind in ("L", "Dz", "B"))
_HAS_DIAGONAL = np.arange(len(_KINDS)) >= _BARYSZ
_OPERATORS = {
    "Wi": "Wiener-like index (sum of a triangle)",
    "WiA": "mean entry",
    "AVS": "mean row sum",
    "H": "Harary-like index (sum of reciprocal entries)",
    "Chi": "Randić-like index",
    "ChiA": "Randić-like index per bond",
    "J": "Balaban-like index",
    "HyWi": "logarithmic hyper-Wiener-like index",
    "SpAbs": "sum of the absolute eigenvalues",
    "SpPos": "sum of the positive eigenvalues",
    "SpPosA": "sum of the positive eigenvalues per atom",
    "SpPosLog": "size-scaled logarithm of the sum of the positive eigenvalues",
    **spectra.SPREAD,
    "Ho": "logarithmic Hosoya-like index",
    "EE": "logarithmic Estrada-like index",
    **{f"SM{k}": f"logarithmic spectral moment {k}" for k in range(1, 7)},
    "VE1": "sum of the absolute coefficients of the last eigenvector",
    "VE2": "mean absolute coefficient of the last eigenvector",
    "VE3": "size-scaled logarithm of the absolute coefficients' sum in the last eigenvector",
    "VE1sign": "absolute sum of the coefficients of the last eigenvector",
    "VE2sign": "absolute mean of the coefficients of the last eigenvector",
}
# What would be constant, undefined or a copy of another descriptor. The lowest eigenvalue of a
# distance matrix is degenerate in too many molecules for its eigenvector to be of use.
_VECTOR_SUMS = "VE1 VE2 VE3 VE1sign VE2sign"
_LEFT_OUT = {
    "A": "Wi WiA AVS H Chi ChiA HyWi SpAbs SM1 SM2 SM3 SM4 SM5 SM6",
    "D": f"SpAbs SM1 {_VECTOR_SUMS}",
    "L": "Wi WiA AVS H Chi ChiA J HyWi SpAbs SM1",
    "X": "Wi WiA SpAbs SpMax SM1",
    "H2": "H SpAbs SM1",
    "Dz": _VECTOR_SUMS,
    "B": "H",
}
_KEPT = np.array([[name not in _LEFT_OUT[kind].split() for name in _OPERATORS] for kind in _KINDS])
# alvaDesc's values of these two overflow, so a published coefficient would not fit the true ones.
_KEPT[[list(_MATRICES).index(f"Dz({w})") for w in "vp"], list(_OPERATORS).index("EE")] = False
_HAS_VECTOR = _KEPT[:, list(_OPERATORS).index("VE1")]


def _is_extensive(operator: str, kind: str) -> bool:
    if kind in ("D", "Dz"):  # the entries themselves grow with the chain
        return operator in ("WiA", "SpPosA", "SpMaxA", "SpMAD")
    return operator in ("Wi", "H", "Chi", "SpAbs", "SpPos", "SpAD")


MEANINGS = {
    f"{operator}_{matrix}": extensive_if(_is_extensive(operator, kind), f"{does} of the {what}")
    for (matrix, what), kind, row in zip(_MATRICES.items(), _KINDS, _KEPT, strict=True)
    for (operator, does), kept in zip(_OPERATORS.items(), row, strict=True)
    if kept
} | {
    "QW_L": "quasi-Wiener (Kirchhoff) index",
    "TI1_L": "first Mohar index",
    "TI2_L": "second Mohar index",
    "STN_L": "logarithm of the number of spanning trees",
}


def compute(graph: Graph) -> np.ndarray:
    matrices = _matrices(graph)
    values = spectra.eigenvalues(matrices)
    results = _of_entries(graph, matrices) | _of_spectra(values) | _of_vectors(matrices, values)
    # The Laplace matrix has a zero eigenvalue for each part of the molecule.
    nonzero = values[_LAPLACE, graph.n - graph.m + graph.cyclomatic :]
    results["SpDiam"][_LAPLACE] -= nonzero[:1].sum()
    table = np.array([results[operator] for operator in _OPERATORS])
    table[:, np.isnan(values[:, -1])] = np.nan
    return np.concatenate([table.T[_KEPT], _of_laplace(graph, nonzero)])


def _matrices(graph: Graph) -> np.ndarray:
    first, second = graph.first, graph.second
    matrices = np.zeros((len(_MATRICES), graph.n, graph.n))
    adjacency, distance, laplace, chi, reciprocal_squares = matrices[:_BARYSZ]
    diagonals = spectra.diagonals(matrices)
    adjacency[:], distance[:], laplace[:] = graph.adjacency, graph.distances, -graph.adjacency
    diagonals[_LAPLACE] = graph.degrees
    chi[first, second] = chi[second, first] = graph.over_bonds(graph.degrees) ** -0.5
    reciprocal_squares[:] = graph.reciprocal_distances**2

    weights = np.concatenate([graph.elements[None] / CARBON, graph.weights[:-1]])
    strengths = weights[:, graph.origins] * weights[:, graph.neighbours] * graph.step_orders
    matrices[_BARYSZ:_BURDEN] = graph.shortest_paths(1 / strengths)
    diagonals[_BARYSZ:_BURDEN] = 1 - 1 / weights

    terminal = (graph.degrees[first] == 1) | (graph.degrees[second] == 1)
    bonded = np.full((graph.n, graph.n), burden.UNBONDED)
    bonded[first, second] = bonded[second, first] = burden.bond_entries(graph.orders, terminal)
    matrices[_BURDEN:] = bonded
    diagonals[_BURDEN:] = graph.weights
    return matrices


def _of_entries(graph: Graph, matrices: np.ndarray) -> dict[str, np.ndarray]:
    n, diagonals = graph.n, spectra.diagonals(matrices)
    row_sums = matrices @ np.ones(n)
    total = row_sums.sum(axis=1)
    triangle = (total + diagonals.sum(axis=1)) / 2
    flat = matrices.reshape(len(matrices), -1)
    squares = (np.vecdot(flat, flat) + np.vecdot(diagonals, diagonals)) / 2
    harary = np.zeros(len(matrices))  # not wanted of the Burden matrices
    harary[:_BURDEN] = reciprocal(flat[:_BURDEN]).sum(axis=1)
    harary = (harary - reciprocal(diagonals).sum(axis=1)) / 2 + diagonals.sum(axis=1)
    randic = graph.randic(row_sums)
    return {
        "Wi": triangle,
        "WiA": triangle / (n * (n - 1) / 2 + n * _HAS_DIAGONAL),
        "AVS": total / n,
        "H": harary,
        "Chi": randic,
        "ChiA": randic / graph.m,
        "J": randic * (graph.m / (graph.cyclomatic + 1)),
        "HyWi": np.log1p((squares + triangle) / 2),
    }


def _of_spectra(values: np.ndarray) -> dict[str, np.ndarray]:
    n, positive = values.shape[1], np.maximum(values, 0).sum(axis=1)
    return {
        "SpAbs": np.abs(values).sum(axis=1),
        "SpPos": positive,
        "SpPosA": positive / n,
        "SpPosLog": n / 10 * np.log10(positive),
        **spectra.spread(values),
        "Ho": spectra.log_hosoya(values),
        "EE": spectra.log_estrada(values),
        **{f"SM{k}": moment for k, moment in enumerate(spectra.moments(values, 6), 1)},
    }


def _of_vectors(matrices: np.ndarray, values: np.ndarray) -> dict[str, np.ndarray]:
    n, vectors = values.shape[1], spectra.last_eigenvectors(matrices, values, _HAS_VECTOR)
    absolute, signed = np.abs(vectors).sum(axis=1), np.abs(vectors.sum(axis=1))
    signed[signed < 1e-6] = 0  # antisymmetric, but for rounding errors
    return {
        "VE1": absolute,
        "VE2": absolute / n,
        "VE3": n / 10 * np.log10(absolute),
        "VE1sign": signed,
        "VE2sign": signed / n,
    }


def _of_laplace(graph: Graph, nonzero: np.ndarray) -> list[float]:
    """Mohar et al., J. Chem. Inf. Comput. Sci. 1993, 33, 153. Only for a connected graph."""
    n = graph.n
    if n == 1 or len(nonzero) != n - 1:
        return [np.nan] * 4
    kirchhoff = n * (1 / nonzero).sum()
    log_trees = np.log(nonzero).sum() - np.log(n) if graph.cyclomatic else 0
    return [kirchhoff, 2 * np.log10(graph.m / n) * kirchhoff, 4 / (n * nonzero[0]), log_trees]
