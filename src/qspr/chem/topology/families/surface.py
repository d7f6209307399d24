"""Van der Waals surface area by kind of atom (Labute, J. Mol. Graph. Model. 2000, 18, 464)."""

import numpy as np

from qspr.chem.topology.graph import Graph
from qspr.chem.topology.meanings import Extensive
from qspr.chem.topology.weights import (
    COVALENT_RADIUS,
    HYDROGEN,
    NUMBERS,
    OXYGEN,
    RADIUS,
    RELATIVE,
    SYMBOLS,
    WEIGHTS,
)

# Labute's radii and single-bond lengths in Å. Others are van der Waals and summed covalent radii.
_OWN_RADII = {"C": 1.95, "N": 1.95, "O": 1.779, "F": 1.496, "P": 2.287, "S": 2.185}
_OWN_RADII |= {"Cl": 2.044, "Br": 2.166, "I": 2.358}
_RADII = np.array([_OWN_RADII.get(symbol, r) for symbol, r in zip(SYMBOLS, RADIUS, strict=True)])
_OXIDE_RADIUS, _HYDROXYL_RADIUS = 1.81, 2.152
_HYDROGEN_RADII = np.full(len(NUMBERS), 1.485)
_HYDROGEN_RADII[[7, 8, 15]] = 0.7, 0.8, 0.7
_OWN_LENGTHS = {
    "C": {"H": 1.06, "C": 1.54, "N": 1.47, "O": 1.43, "P": 1.85, "S": 1.81},
    "N": {"H": 1.01, "N": 1.45, "O": 1.46, "P": 1.60, "S": 1.76},
    "O": {"H": 0.97, "O": 1.47, "P": 1.57, "S": 1.57},
    "S": {"H": 1.31, "S": 2.05},
    **{halogen: {"C": r} for halogen, r in (("F", 1.35), ("Cl", 1.8), ("Br", 1.97), ("I", 2.12))},
}


def _single_bond_lengths() -> np.ndarray:
    lengths = COVALENT_RADIUS[:, None] + COVALENT_RADIUS
    for one, partners in _OWN_LENGTHS.items():
        for other, length in partners.items():
            a, b = SYMBOLS.index(one), SYMBOLS.index(other)
            lengths[a, b] = lengths[b, a] = length
    return lengths


_LENGTHS = _single_bond_lengths()
_EDGES = {
    "m": [1, 1.2, 1.6, 3],
    "v": [0.5, 1, 1.3],
    "e": [1, 1.1, 1.2, 1.3, 1.4],
    "p": [0.4, 1, 2],
    "i": [1, 1.15, 1.25],
}
_BINS = [
    (letter, number, low, high)
    for letter, edges in _EDGES.items()
    for number, (low, high) in enumerate(zip([0, *edges], [*edges, np.inf], strict=True), 1)
]
_BY_LETTER = dict(zip(_EDGES, RELATIVE, strict=True))
_IN_BIN = np.array([(low <= _BY_LETTER[w]) & (_BY_LETTER[w] < high) for w, _, low, high in _BINS])
MEANINGS = {
    **{
        f"P_VSA_{w}_{number}": Extensive(
            f"surface area of the atoms whose {WEIGHTS[w]} is {low} to {high} times carbon's"
        )
        for w, number, low, high in _BINS
    },
    "P_VSA_ppp_L": Extensive("surface area of the lipophilic atoms"),
    "P_VSA_ppp_D": Extensive("surface area of the hydrogen-bond donors"),
    "P_VSA_ppp_A": Extensive("surface area of the hydrogen-bond acceptors"),
    "P_VSA_ppp_ar": Extensive("surface area of the aromatic atoms"),
    "P_VSA_ppp_cyc": Extensive("surface area of the ring atoms"),
    "P_VSA_ppp_ter": Extensive("surface area of the terminal heavy atoms"),
    "SAtot": Extensive("total van der Waals surface area"),
}


def compute(graph: Graph) -> np.ndarray:
    heavy, hydrogens = _areas(graph)
    binned = _IN_BIN[:, graph.elements] @ heavy + _IN_BIN[:, HYDROGEN] * hydrogens
    donor, acceptor, _, _, lipophilic = graph.pharmacophores
    aromatic, terminal = graph.bonds_by_order[1] > 0, graph.degrees == 1
    kinds = np.array([lipophilic, donor, acceptor, aromatic, graph.in_ring, terminal])
    return np.concatenate([binned, kinds @ heavy, [heavy.sum() + hydrogens]])


def _areas(graph: Graph) -> tuple[np.ndarray, float]:
    """Each heavy atom's exposed area, and that of all the hydrogens."""
    elements, origins, neighbours = graph.elements, graph.origins, graph.neighbours
    radii, terminal_oxygen = _RADII[elements], (elements == OXYGEN) & (graph.degrees < 2)
    radii[terminal_oxygen] = np.where(graph.hydrogens, _HYDROXYL_RADIUS, _OXIDE_RADIUS)[
        terminal_oxygen
    ]
    shortening = np.interp(graph.step_orders, [1, 2, 3], [0, 0.2, 0.3])
    lengths = _LENGTHS[elements[origins], elements[neighbours]] - shortening
    covered = np.bincount(origins, _cap(radii[origins], radii[neighbours], lengths), graph.n)

    small, reach = _HYDROGEN_RADII[elements], _LENGTHS[HYDROGEN, elements]
    heavy = 4 * np.pi * radii**2 - covered - graph.hydrogens * _cap(radii, small, reach)
    light = 4 * np.pi * small**2 - _cap(small, radii, reach)
    return np.maximum(heavy, 0), light @ graph.hydrogens


def _cap(own: np.ndarray, other: np.ndarray, length: np.ndarray) -> np.ndarray:
    """The area of one sphere that lies inside another."""
    apart = np.minimum(np.maximum(np.abs(own - other), length), own + other)
    return np.pi * own * (other**2 - (own - apart) ** 2) / apart
