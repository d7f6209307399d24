"""Estimated molecular properties, and Lipinski's rule (Adv. Drug Deliv. Rev. 1997, 23, 3)."""

import numpy as np
from rdkit.Chem import rdMolDescriptors

from qspr.chem.topology.graph import Graph
from qspr.chem.topology.logp import moriguchi_logp
from qspr.chem.topology.meanings import Extensive
from qspr.chem.topology.weights import CARBON

MEANINGS = {
    "Uc": "logarithm of the number of multiple bonds",
    "Ui": "logarithm of the bond orders in excess of single bonds",
    "Hy": "Todeschini's hydrophilic factor",
    "TPSA(NO)": Extensive("polar surface area of N and O"),
    "TPSA(Tot)": Extensive("polar surface area of N, O, S and P"),
    "MLOGP": "Moriguchi's octanol-water partition coefficient",
    "MLOGP2": "square of Moriguchi's octanol-water partition coefficient",
    "BLTF96": "Verhaar's baseline toxicity to fish, from MLOGP",
    "BLTD48": "Verhaar's baseline toxicity to Daphnia, from MLOGP",
    "BLTA96": "Verhaar's baseline toxicity to algae, from MLOGP",
    "DLS_01": "share of Lipinski's four rules that the molecule meets",
}


def compute(graph: Graph) -> dict[str, float]:
    logp = moriguchi_logp(graph)
    donors, acceptors = graph.donor_hydrogens, int(graph.is_nitrogen_or_oxygen.sum())
    violations = sum(map(bool, [donors > 5, acceptors > 10, graph.mass > 500, logp > 4.15]))
    return {
        "Uc": np.log2(1 + np.count_nonzero(graph.orders > 1)),
        "Ui": np.log2(1 + graph.orders.sum() - graph.m),
        "Hy": _hydrophilic_factor(graph),
        "TPSA(NO)": rdMolDescriptors.CalcTPSA(graph.molecule, force=True),
        "TPSA(Tot)": rdMolDescriptors.CalcTPSA(graph.molecule, force=True, includeSandP=True),
        "MLOGP": logp,
        "MLOGP2": logp**2,
        "BLTF96": -0.85 * logp - 1.39,
        "BLTD48": -0.95 * logp - 1.32,
        "BLTA96": -logp - 1.23,
        "DLS_01": 1 - violations / 4,
    }


def _hydrophilic_factor(graph: Graph) -> float:
    """Todeschini and Gramatica, Quant. Struct.-Act. Relat. 1997, 16, 120."""
    n, groups = graph.n, graph.donor_hydrogens + graph.hydrogens @ (graph.elements == 16)
    polar = (1 + groups) * np.log2(1 + groups) + np.sqrt(groups) / n
    return (polar - graph.composition[CARBON] / n * np.log2(n)) / np.log2(1 + n)
