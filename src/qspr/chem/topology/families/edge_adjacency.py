"""Spectra of the matrices of bonds that share an atom.

Estrada, J. Chem. Inf. Comput. Sci. 1995, 35, 31 and 1996, 36, 844.
"""

import numpy as np

from qspr.chem.topology import spectra
from qspr.chem.topology.graph import Graph, reciprocal
from qspr.chem.topology.meanings import extensive_if
from qspr.chem.topology.weights import CARBON, SYMBOLS

# By the two elements in alphabetical order, and the bond order.
_DIPOLES = {
    ("C", "N", 1): 0.40,
    ("C", "N", 2): 0.90,
    ("C", "N", 3): 3.60,
    ("N", "O", 2): 2.00,
    ("C", "O", 1): 0.86,
    ("C", "O", 2): 2.40,
    ("C", "S", 1): 2.95,
    ("C", "S", 2): 2.80,
    ("C", "F", 1): 1.51,
    ("C", "Cl", 1): 1.56,
    ("Br", "C", 1): 1.48,
    ("C", "I", 1): 1.29,
}
# Of C–C single bonds, by the x of the two atoms' spˣ.
_CARBON_DIPOLES = np.array([[0, 1.15, 1.48], [1.15, 0, 0.68], [1.48, 0.68, 0]])
# Hückel parameters, relative to C–C. Beyond C and O they are Streitwieser's (1961).
_RESONANCE = {
    ("C", "O", 1): 0.8,
    ("C", "O", 2): 1.2,
    ("C", "N", 1): 0.8,
    ("N", "O", 1): 0.7,
    ("N", "O", 2): 0.7,
    ("B", "C", 1): 0.7,
    ("C", "F", 1): 0.7,
    ("C", "Cl", 1): 0.4,
    ("Br", "C", 1): 0.3,
}
_WEIGHTS = {"ed": "edge degree", "bo": "bond order", "dm": "dipole", "ri": "resonance integral"}
_PLAIN = {"EA": "edge adjacency matrix"} | {
    f"EA({w})": f"edge adjacency matrix weighted by {name}" for w, name in _WEIGHTS.items()
}
_AUGMENTED = {f"AEA({w})": f"edge adjacency matrix augmented by {n}" for w, n in _WEIGHTS.items()}
_HIGHEST = 15
_OF_ALL = spectra.SPREAD | {f"Eig{k:02}": f"eigenvalue {k}" for k in range(1, _HIGHEST + 1)}
_OF_PLAIN = {f"SM{k:02}": f"logarithmic spectral moment {k}" for k in range(2, _HIGHEST + 1)} | {
    f"Chi{order}": f"connectivity index of order {order}" for order in (0, 1)
}
MEANINGS = {
    f"{operator}_{matrix}": extensive_if(
        operator in ("SpAD", "Chi0", "Chi1"), f"{does} of the {what}"
    )
    for operators, matrices in ((_OF_ALL, _PLAIN | _AUGMENTED), (_OF_PLAIN, _PLAIN))
    for operator, does in operators.items()
    for matrix, what in matrices.items()
}


def compute(graph: Graph) -> np.ndarray:
    if not graph.m:
        return np.full(len(MEANINGS), np.nan)
    incidence = np.zeros((graph.m, graph.n))
    bonds = np.arange(graph.m)
    incidence[bonds, graph.first] = incidence[bonds, graph.second] = 1
    adjacency = incidence.T[graph.first] + incidence.T[graph.second]
    adjacency[bonds, bonds] = 0
    weights = np.array([np.ones(graph.m), adjacency.sum(axis=1), graph.orders, *_polar(graph)])
    roots = np.sqrt(weights)
    matrices = np.repeat(adjacency[None], len(_PLAIN) + len(_AUGMENTED), axis=0)
    plain = matrices[: len(_PLAIN)]
    plain *= roots[:, :, None] * roots[:, None, :]
    spectra.diagonals(matrices)[len(_PLAIN) :] = weights[1:]

    values = spectra.eigenvalues(matrices)
    values[np.abs(values) < 1e-10] = 0
    leading = np.zeros((_HIGHEST, len(matrices)))
    leading[: graph.m] = values.T[::-1][:_HIGHEST]
    moments = spectra.moments(values[: len(_PLAIN)], _HIGHEST)[1:]
    terms = np.sqrt(reciprocal(weights @ adjacency))
    connectivity = [terms.sum(axis=1), np.vecdot(terms @ adjacency, terms) / 2]
    blocks = [*spectra.spread(values).values(), leading, moments, *connectivity]
    return np.concatenate(blocks, axis=None)


def _polar(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """Each bond's dipole moment and resonance integral."""
    first, second = graph.elements[graph.first], graph.elements[graph.second]
    hybrids = graph.hybridisation - 1
    carbons = (first == CARBON) & (second == CARBON)
    dipoles = _CARBON_DIPOLES[hybrids[graph.first], hybrids[graph.second]] * (graph.orders == 1)
    resonance = np.ones(graph.m)
    for bond in np.flatnonzero(~carbons).tolist():
        a, b = sorted((SYMBOLS[first[bond]], SYMBOLS[second[bond]]))
        kind = (a, b, graph.orders[bond])
        dipoles[bond], resonance[bond] = _DIPOLES.get(kind, 0), _RESONANCE.get(kind, 1)
    return dipoles, resonance
