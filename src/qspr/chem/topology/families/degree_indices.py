"""Indices of the vertex degrees.

Gutman and Trinajstić, Chem. Phys. Lett. 1972, 17, 535; the other kinds of degree are collected in
Todeschini and Consonni, Molecular Descriptors for Chemoinformatics, 2009.
"""

import numpy as np

from qspr.chem.topology.graph import Graph, reciprocal
from qspr.chem.topology.meanings import Extensive
from qspr.chem.topology.weights import CARBON, COVALENT_RADIUS, OUTER_ELECTRONS, PERIOD

_DEGREES = {
    "": "vertex",
    "V": "valence",
    "Kup": "Kupchik",
    "Mad": "Madan",
    "Per": "perturbation",
    "MulPer": "multiplicative perturbation",
}
_PERTURBATION = 0.1


def _by_degree(name: str, meaning: str, kinds: list[str]) -> dict[str, str]:
    return {name + kind: Extensive(f"{meaning} of the {_DEGREES[kind]} degrees") for kind in kinds}


_KINDS = list(_DEGREES)
MEANINGS = {
    **_by_degree("ZM1", "first Zagreb index", _KINDS),
    **_by_degree("ZM2", "second Zagreb index", _KINDS),
    **_by_degree("ON0", "modified Zagreb index of order 0", _KINDS[:2]),
    **_by_degree("ON1", "modified Zagreb index of order 1", _KINDS[:2]),
    **_by_degree("X1", "Randić index", _KINDS[2:]),
    "Qindex": Extensive("Balaban's quadratic index of branching"),
    "BBI": Extensive("Bertz branching index: the pairs of adjacent bonds"),
    "SNar": Extensive("Narumi's index: the sum of the logarithms of the degrees"),
    "HNar": "harmonic mean of the degrees",
    "GNar": "geometric mean of the degrees",
    "Xt": "total structure connectivity index",
    "Dz": Extensive("Pogliani's index: the sum of valence electrons over period"),
    "Ram": Extensive("ramification index: the sum of the degrees in excess of two"),
    "BLI": "Kier's benzene-likeness index",
}


def compute(graph: Graph) -> np.ndarray:
    degrees = _degrees(graph)
    inverses = reciprocal(degrees)
    bond_inverses = graph.over_bonds(inverses)
    squares, randic = np.vecdot(degrees, degrees), np.sqrt(bond_inverses).sum(axis=1)
    inverse_sums, narumi = inverses[:2].sum(axis=1), np.log(np.maximum(graph.degrees, 1)).sum()
    others = [
        3 - 2 * graph.n + squares[0] / 2,
        squares[0] / 2 - graph.m,
        narumi,
        graph.n / inverse_sums[0],
        np.exp(narumi / graph.n),
        narumi**-0.5,
        (OUTER_ELECTRONS[graph.elements] / PERIOD[graph.elements]).sum(),
        np.maximum(graph.degrees - 2, 0).sum(),
        3 * graph.randic(graph.valence_degrees) / graph.m,
    ]
    second_zagreb, modified = graph.over_bonds(degrees).sum(axis=1), bond_inverses[:2].sum(axis=1)
    return np.concatenate([squares, second_zagreb, inverse_sums, modified, randic[2:], others])


def _degrees(graph: Graph) -> np.ndarray:
    valence = graph.valence_degrees
    kupchik = COVALENT_RADIUS[CARBON] / COVALENT_RADIUS[graph.elements] * graph.bonding_electrons
    madan = graph.adjacency @ graph.weights[0]
    added = valence + _PERTURBATION * (graph.adjacency @ valence)
    multiplied = valence + np.where(graph.adjacency, _PERTURBATION * valence, 1).prod(axis=1)
    return np.array([graph.degrees, valence, kupchik, madan, added, multiplied])
