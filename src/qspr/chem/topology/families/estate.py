"""Electrotopological states by atom type (Hall and Kier, J. Chem. Inf. Comput. Sci. 1995).

A type's name lists its single, double, triple and aromatic bonds, then its element and hydrogens.
"""

import re

import numpy as np

from qspr.chem.topology.graph import Graph
from qspr.chem.topology.meanings import Extensive
from qspr.chem.topology.weights import SYMBOLS

_NAMES = """
sCH3 dCH2 ssCH2 tCH dsCH aaCH sssCH ddC tsC dssC aasC aaaC ssssC
sNH2 ssNH dNH sssN dsN aaN tN sNH3+ ssNH2+ dNH2+ sssNH+ ssssN+ ddsN aasN aaNH
sOH dO ssO aaO sPH2 ssPH sssP dsssP sssssP sSH dS ssS aaS dssS ddssS ssssssS sF sCl sBr sI
sssB ssssB- ssssGe ssSe aaSe ssssSn sSiH3 ssSiH2 sssSiH ssssSi
"""
_TYPES = _NAMES.split()
_PSEUDO_SHIFT = 5.5
MEANINGS = {
    **{f"S{name}": Extensive(f"sum of the E-states of {name} atoms") for name in _TYPES},
    **{f"N{name}": Extensive(f"number of {name} atoms") for name in _TYPES},
    "MAXDN": "largest fall from an atom's intrinsic state to its E-state",
    "MAXDP": "largest rise from an atom's intrinsic state to its E-state",
    "DELS": Extensive("sum of the absolute differences between intrinsic states and E-states"),
    "Psi_i_s": Extensive("sum of the intrinsic states"),
    "Psi_i_A": "mean intrinsic state",
    "Psi_i_0": Extensive("pseudoconnectivity index of order 0 of the intrinsic states"),
    "Psi_i_1": Extensive("pseudoconnectivity index of order 1 of the intrinsic states"),
    "Psi_e_A": f"mean E-state, plus {_PSEUDO_SHIFT}",
    "Psi_e_0": Extensive("pseudoconnectivity index of order 0 of the E-states"),
    "Psi_e_1": Extensive("pseudoconnectivity index of order 1 of the E-states"),
}
_DIGITS = 200.0 ** np.arange(6)  # packs bond counts, hydrogens and element into one number


def _code(name: str) -> float:
    ((bonds, symbol, hydrogen, count),) = re.findall(r"([sadt]+)([A-Z][a-z]?)(H?)(\d?)", name)
    return _DIGITS @ [*map(bonds.count, "sadt"), int(count or len(hydrogen)), SYMBOLS.index(symbol)]


_CODES = np.array([_code(name) for name in _TYPES])


def compute(graph: Graph) -> np.ndarray:
    intrinsic = graph.intrinsic_states
    influence = (graph.distances > 0) / (graph.distances + 1) ** 2
    changes = intrinsic * influence.sum(axis=1) - influence @ intrinsic
    states = intrinsic + changes
    codes = _DIGITS @ np.concatenate([graph.bonds_by_order, [graph.hydrogens, graph.elements]])
    of_type = _CODES[:, None] == codes
    both = np.array([intrinsic, states + _PSEUDO_SHIFT])
    sums = both.sum(axis=1)
    pseudo = np.transpose([sums / graph.n, (both**-0.5).sum(axis=1), graph.randic(both)])
    extremes = [-changes.min(), changes.max(), np.abs(changes).sum(), sums[0]]
    return np.concatenate([of_type @ states, of_type.sum(axis=1), extremes, pseudo], axis=None)
