"""Counts of atoms and bonds (Todeschini and Consonni, Molecular Descriptors, 2009)."""

import numpy as np

from qspr.chem.topology.graph import AROMATIC, Graph
from qspr.chem.topology.meanings import Extensive
from qspr.chem.topology.weights import (
    CARBON,
    HALOGENS,
    HYDROGEN,
    HYDROGEN_WEIGHTS,
    NITROGEN,
    OXYGEN,
    SYMBOLS,
    WEIGHTS,
)

_COUNTED = {f"n{SYMBOLS[z].upper()}": z for z in (1, 6, 7, 8, 15, 16, *HALOGENS, 5)}
_SHARES = {f"{SYMBOLS[z]}%": z for z in (HYDROGEN, CARBON, NITROGEN, OXYGEN)}
_SUMMED = "vepi"
MEANINGS = {
    "MW": Extensive("molecular weight"),
    "AMW": "mean atomic weight",
    **{f"S{w}": Extensive(f"sum of the atoms' {WEIGHTS[w]}, relative to C") for w in _SUMMED},
    **{f"M{w}": f"mean of the atoms' {WEIGHTS[w]}, relative to C" for w in _SUMMED},
    "GD": "graph density: the share of heavy-atom pairs that are bonded",
    "nAT": Extensive("number of atoms"),
    "nSK": Extensive("number of heavy atoms"),
    "nTA": Extensive("number of terminal heavy atoms"),
    "nBT": Extensive("number of bonds"),
    "nBO": Extensive("number of bonds between heavy atoms"),
    "nBM": Extensive("number of multiple and aromatic bonds"),
    "SCBO": Extensive("sum of the bond orders between heavy atoms"),
    "RBN": Extensive("number of rotatable bonds"),
    "RBF": "share of the bonds that are rotatable",
    "nDB": Extensive("number of double bonds"),
    "nTB": Extensive("number of triple bonds"),
    "nAB": Extensive("number of aromatic bonds"),
    **{name: Extensive(f"number of {SYMBOLS[z]} atoms") for name, z in _COUNTED.items()},
    "nHet": Extensive("number of heteroatoms"),
    "nX": Extensive("number of halogen atoms"),
    **{name: f"percentage of {SYMBOLS[z]} atoms" for name, z in _SHARES.items()},
    "X%": "percentage of halogen atoms",
    **{f"nCsp{x}": Extensive(f"number of sp{x} carbon atoms") for x in ("3", "2", "")},
    "totalcharge": Extensive("net charge"),
}


def compute(graph: Graph) -> dict[str, float]:
    n, atoms, composition = graph.n, graph.all_atoms, graph.composition.tolist()
    sums = graph.weights.sum(axis=1) + HYDROGEN_WEIGHTS * composition[HYDROGEN]
    totals = dict(zip(WEIGHTS, sums.tolist(), strict=True))
    orders, bonds = graph.orders.tolist(), graph.m + composition[HYDROGEN]
    halogens, rotatable = sum(composition[z] for z in HALOGENS), _rotatable_bonds(graph)
    carbons = graph.hybridisation[graph.elements == CARBON].tolist()
    return {
        "MW": graph.mass,
        "AMW": graph.mass / atoms,
        **{f"S{w}": totals[w] for w in _SUMMED},
        **{f"M{w}": totals[w] / atoms for w in _SUMMED},
        "GD": graph.m / max(n * (n - 1) / 2, 1),
        "nAT": atoms,
        "nSK": n,
        "nTA": graph.degrees.tolist().count(1),
        "nBT": bonds,
        "nBO": graph.m,
        "nBM": graph.m - orders.count(1),
        "SCBO": sum(orders),
        "RBN": rotatable,
        "RBF": rotatable / max(bonds, 1),
        "nDB": orders.count(2),
        "nTB": orders.count(3),
        "nAB": orders.count(AROMATIC),
        **{name: composition[z] for name, z in _COUNTED.items()},
        "nHet": n - composition[CARBON],
        "nX": halogens,
        **{name: 100 * composition[z] / atoms for name, z in _SHARES.items()},
        "X%": 100 * halogens / atoms,
        "nCsp3": carbons.count(3),
        "nCsp2": carbons.count(2),
        "nCsp": carbons.count(1),
        "totalcharge": graph.charges.sum(),
    }


def _rotatable_bonds(graph: Graph) -> int:
    """Single bonds outside rings, but not terminal, beside a triple bond or an amide's C–N."""
    first, second, elements = graph.first, graph.second, graph.elements
    inner = (graph.degrees > 1) & (graph.bonds_by_order[3] == 0)
    free = (graph.orders == 1) & graph.over_bonds(inner) & (graph.ring_matrix[first, second] == 0)
    carbonyl = (elements == CARBON) & ((graph.bond_matrix == 2) @ (elements == OXYGEN))
    nitrogen = elements == NITROGEN
    amide = carbonyl[first] & nitrogen[second] | nitrogen[first] & carbonyl[second]
    return int(np.count_nonzero(free & ~amide))
