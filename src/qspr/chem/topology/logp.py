"""Moriguchi's octanol-water partition coefficient (Chem. Pharm. Bull. 1992, 40, 127)."""

import numpy as np
from rdkit import Chem

from qspr.chem.topology.graph import AROMATIC, Graph
from qspr.chem.topology.weights import CARBON, HALOGENS, HYDROGEN, NITROGEN, NUMBERS

_LIPOPHILIC = np.zeros(len(NUMBERS))
_LIPOPHILIC[[CARBON, *HALOGENS]] = 1, 0.5, 1, 1.5, 2
_BRIDGING = np.isin(NUMBERS, (CARBON, 15, 16))

_smarts = Chem.MolFromSmarts
_AMIDE = _smarts("O=[#6,S]-[#7]")
_POLAR_SUBSTITUENT = _smarts("a-!@[!#6,$(C~[!#6])]")
_HEPTYL = _smarts("[CH3]" + "[CH2]" * 6 + "[#6]")
_HYDROGEN_BOND = _smarts("[OH,NH2]-c:c-[$(C=O),$([N+](=O)[O-])]")
_ACID = _smarts("[OH]C=O")
_AMINO_ACID = _smarts("[NH2][CX4]C(=O)[OH]")
_WEAK_BASE = _smarts("[$([NH2]c),nX2&r6]")
_AROMATIC_ACID = _smarts("[OH]C(=O)c")
_QUATERNARY = _smarts("[#7+;H0;!$(*~[-])]")
_N_OXIDE = _smarts("[O-][#7+;!$(*=O)]")
_NITRO = _smarts("[N+](=O)[O-]")
_ISOTHIOCYANATE = _smarts("S=C=N")
_THIOCYANATE = _smarts("SC#N")
_BETA_LACTAM = _smarts("N1C(=O)CC1")
_SATURATED_AROMATIC = _smarts("[$([a;v2]),$([#7,#15;a;X3;+0]),a&-]")


def moriguchi_logp(graph: Graph) -> float:
    def count(pattern: Chem.Mol) -> int:
        return len(graph.matches(pattern))

    polar, composition = graph.is_nitrogen_or_oxygen, graph.composition
    aromatic = int(np.count_nonzero(graph.bonds_by_order[1]))
    unsaturated = np.count_nonzero(graph.orders > AROMATIC)
    logp = -1.041 + 1.244 * (composition @ _LIPOPHILIC) ** 0.6 - 1.017 * polar.sum() ** 0.9

    polar_neighbours = graph.adjacency @ polar
    bridged = (polar_neighbours * (polar_neighbours - 1)) @ _BRIDGING[graph.elements]
    proximity = polar_neighbours @ polar + bridged

    if aromatic:
        unsaturated += (aromatic - count(_SATURATED_AROMATIC)) // 2
        logp += 0.268 * min(count(_POLAR_SUBSTITUENT), 4) + 0.511 * bool(count(_HYDROGEN_BOND))
    if composition[NITROGEN]:
        proximity -= len({match[1:] for match in graph.matches(_AMIDE)})
        if graph.molecule.HasSubstructMatch(_NITRO):
            unsaturated -= 2 * count(_NITRO)
            logp += 0.474 * count(_NITRO)
        if graph.charges.any():
            logp -= 3.684 * (count(_QUATERNARY) + count(_N_OXIDE) / 2)
        if composition[16]:
            logp += 1.582 * (count(_ISOTHIOCYANATE) + count(_THIOCYANATE) / 2)
        if count(_ACID):
            weak = bool(count(_AROMATIC_ACID) and count(_WEAK_BASE))
            logp -= 2.215 * (1 if count(_AMINO_ACID) else weak / 2)
        logp += 0.773 * bool(count(_BETA_LACTAM))

    hydrocarbon = composition[CARBON] + composition[HYDROGEN] == graph.all_atoms
    alkane = hydrocarbon and unsaturated <= 1 and not graph.bonds_by_order[3].any()
    logp += 0.912 * (alkane or graph.molecule.HasSubstructMatch(_HEPTYL))
    logp += 0.406 * proximity - 0.145 * max(float(unsaturated), 0.0) ** 0.8
    return float(logp - 0.392 * _has_other_ring(graph))


def _has_other_ring(graph: Graph) -> bool:
    """Whether a ring is neither benzene nor fused to one."""
    benzenoid = {atom for ring in graph.benzene_rings for atom in ring}
    return any(benzenoid.isdisjoint(ring) for ring in graph.rings)
