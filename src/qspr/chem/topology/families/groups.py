"""Counts of functional groups (Todeschini and Consonni, Molecular Descriptors, 2009)."""

from typing import NamedTuple

import numpy as np
from rdkit import Chem

from qspr.chem.topology.graph import Graph
from qspr.chem.topology.meanings import Extensive
from qspr.chem.topology.weights import CARBON, NITROGEN, SYMBOLS


class Group(NamedTuple):
    name: str
    what: str
    needs: str
    """Atoms with their hydrogens, such as `NH2`. Without any of them the search is skipped."""
    smarts: str


def _aliphatic_and_aromatic(name: str, what: str, needs: str, smarts: str) -> list[Group]:
    """`{}` in the SMARTS is the carbon that bears the group."""
    return [
        Group(f"nR{name}", f"aliphatic {what}", needs, smarts.format("C")),
        Group(f"nAr{name}", f"aromatic {what}", needs, smarts.format("c")),
    ]


_ALKYL = "[C;!$(C=[O,S,N])]"
_GROUPS = [
    *_aliphatic_and_aromatic("COOH", "carboxylic acids", "OH", "O=C([OH]){}"),
    *_aliphatic_and_aromatic("COOR", "esters", "O", "O=C(O[#6]){}"),
    *_aliphatic_and_aromatic("CONH2", "primary amides", "NH2", "O=C([NH2]){}"),
    *_aliphatic_and_aromatic("CONHR", "secondary amides", "NH", "O=C([NHD2]){}"),
    *_aliphatic_and_aromatic("CONR2", "tertiary amides", "N", "O=C([ND3]){}"),
    *_aliphatic_and_aromatic("CHO", "aldehydes", "CH", "O=[CH]{}"),
    *_aliphatic_and_aromatic("CN", "nitriles", "N", "N#C{}"),
    *_aliphatic_and_aromatic("NO2", "nitro groups", "N", "[N+](=O)([O-]){}"),
    Group("nRCO", "aliphatic ketones", "O", "O=C(C)C"),
    Group("nArCO", "aromatic ketones", "O", "O=C(c)[#6]"),
    Group("nCONN", "ureas", "O", "O=C(N)N"),
    Group("nC=O(O)2", "carbonates", "O", "O=C(O)O"),
    Group("nRNH2", "primary aliphatic amines", "NH2", f"[NH2]{_ALKYL}"),
    Group("nArNH2", "primary aromatic amines", "NH2", "[NH2]c"),
    Group("nRNHR", "secondary aliphatic amines", "NH", f"[NH]({_ALKYL}){_ALKYL}"),
    Group("nArNHR", "secondary aromatic amines", "NH", f"[NH](c)[c,$({_ALKYL})]"),
    Group("nRNR2", "tertiary aliphatic amines", "N", f"[NX3]({_ALKYL})({_ALKYL}){_ALKYL}"),
    Group("nROH", "hydroxyl groups outside aromatic rings", "OH", "[OH]A"),
    Group("nArOH", "aromatic hydroxyl groups", "OH", "[OH]a"),
    Group("nOHp", "primary alcohols", "OH", "[OH][CH2][#6]"),
    Group("nOHs", "secondary alcohols", "OH", "[OH][CH]([#6])[#6]"),
    Group("nOHt", "tertiary alcohols", "OH", "[OH]C([#6])([#6])[#6]"),
    Group("nROR", "aliphatic ethers", "O", f"O({_ALKYL}){_ALKYL}"),
    Group("nArOR", "aromatic ethers", "O", f"O(c)[c,$({_ALKYL})]"),
    Group("nSH", "thiols", "SH", "[SH][#6]"),
    Group("nRSR", "sulfides", "S", "[SX2]([#6])[#6]"),
    Group("nRSSR", "disulfides", "S", "[SX2][SX2]"),
    Group("nS(=O)2", "sulfones", "S", "S(=O)(=O)([#6])[#6]"),
    Group("nSO2N", "sulfonamides", "S", "S(=O)(=O)N"),
    Group(
        "nCRX3", "trihalomethyl groups", "F Cl Br I", "[F,Cl,Br,I]C([F,Cl,Br,I])([F,Cl,Br,I])[#6]"
    ),
    Group("nArX", "halogens on aromatic rings", "F Cl Br I", "[F,Cl,Br,I]a"),
]
_SEARCHES = [(set(group.needs.split()), Chem.MolFromSmarts(group.smarts)) for group in _GROUPS]
_COUNTED = {
    "nCp": "sp3 carbons that end a chain",
    "nCs": "sp3 carbons bonded to two carbons",
    "nCt": "sp3 carbons bonded to three carbons",
    "nCq": "sp3 carbons bonded to four carbons",
    "nCrs": "sp3 ring carbons bonded to two carbons",
    "nCrt": "sp3 ring carbons bonded to three carbons",
    "nCrq": "sp3 ring carbons bonded to four carbons",
    "nCar": "aromatic carbons",
    "nCbH": "unsubstituted benzene carbons",
    "nCb-": "substituted benzene carbons",
    "nR=Cp": "alkene carbons bonded to one carbon",
    "nR=Cs": "alkene carbons bonded to two carbons",
    "nR=Ct": "alkene carbons bonded to three carbons",
    "nHDon": "hydrogens on N and O",
    "nHAcc": "hydrogen-bond acceptors: N, O and F, but not cations or pyrrole-like N",
    **{group.name: group.what for group in _GROUPS},
}
MEANINGS = {name: Extensive(f"number of {what}") for name, what in _COUNTED.items()}


def compute(graph: Graph) -> list[int]:
    atoms = set(zip(graph.elements.tolist(), graph.hydrogens.tolist(), strict=True))
    present = {SYMBOLS[z] + ("H" * count if count < 2 else f"H{count}") for z, count in atoms}
    groups = [len(graph.matches(smarts)) if present & needs else 0 for needs, smarts in _SEARCHES]
    return [*_carbons(graph), graph.donor_hydrogens, _acceptors(graph), *groups]


def _carbons(graph: Graph) -> list[int]:
    carbon = graph.elements == CARBON
    carbons = graph.adjacency @ carbon

    def count(among: np.ndarray, neighbours: range) -> list[int]:
        return list(map(carbons[among].tolist().count, neighbours))

    saturated = carbon & (graph.hybridisation == 3)
    alkene = carbon & (graph.hybridisation == 2) & ((graph.bond_matrix == 2) @ carbon)
    benzene = {atom for ring in graph.benzene_rings for atom in ring}
    unsubstituted = int(graph.hydrogens[list(benzene)].sum())
    return [
        *count(saturated & (graph.adjacency @ (graph.degrees > 1) < 2), range(1, 2)),
        *count(saturated, range(2, 5)),
        *count(saturated & graph.in_ring, range(2, 5)),
        int(np.count_nonzero(carbon & (graph.bonds_by_order[1] > 0))),
        unsubstituted,
        len(benzene) - unsubstituted,
        *count(alkene, range(1, 4)),
    ]


def _acceptors(graph: Graph) -> int:
    saturated = graph.coordination == 3
    no_lone_pair = (graph.elements == NITROGEN) & saturated & (graph.hybridisation < 3)
    candidates = graph.is_nitrogen_or_oxygen | (graph.elements == 9)
    return int(np.count_nonzero(candidates & ~no_lone_pair & (graph.charges <= 0)))
