"""Extended topochemical atom indices.

Roy and Ghosh, Internet Electron. J. Mol. Des. 2003, 2, 599; Roy and Das, SAR QSAR Environ. Res.
2011, 22, 451. The reference alkane has the molecule's graph, with only carbon and single bonds.
"""

import numpy as np

from qspr.chem.topology.graph import AROMATIC, Graph, reciprocal
from qspr.chem.topology.meanings import Extensive
from qspr.chem.topology.weights import CARBON, NUMBERS, OUTER_ELECTRONS, PERIOD

_ALPHA = (NUMBERS - OUTER_ELECTRONS) / np.maximum(OUTER_ELECTRONS * (PERIOD - 1), 1)
_EPSILON = 0.3 * OUTER_ELECTRONS - _ALPHA
_EPSILON_H, _EPSILON_C = _EPSILON[[1, CARBON]].tolist()
_ALKANE_PSI = 0.714

_SUMS = {
    "alpha": "core count",
    "epsi": "electronegativity measure",
    "betaS": "count of sigma electrons",
    "betaP": "count of pi and lone-pair electrons",
    "beta": "count of mobile valence electrons",
    "C": "composite index",
    "L": "local composite index",
    "F": "functionality index",
    "FL": "local functionality index",
    "B": "branching index",
    "D_beta": "excess of pi over sigma electrons",
}
MEANINGS = {
    **{f"Eta_{k}": f"ETA {v}" if k in "CF" else Extensive(f"ETA {v}") for k, v in _SUMS.items()},
    **{f"Eta_{name}_A": f"ETA {meaning} per atom" for name, meaning in _SUMS.items()},
    "Eta_sh_p": "share of the ETA core count in terminal atoms",
    "Eta_sh_y": "share of the ETA core count in atoms with three neighbours",
    "Eta_sh_x": "share of the ETA core count in atoms with four neighbours",
    "Eta_D_AlphaA": "excess of the mean ETA core count over an alkane's",
    "Eta_D_AlphaB": "shortfall of the mean ETA core count from an alkane's",
    "Eta_epsi_2": "mean ETA electronegativity of the heavy atoms",
    "Eta_epsi_3": "mean ETA electronegativity of the reference alkane",
    "Eta_epsi_4": "mean ETA electronegativity with the carbon skeleton saturated",
    "Eta_epsi_5": "mean ETA electronegativity without the hydrogens on carbon",
    "Eta_D_epsiA": "ETA measure of unsaturation and electronegative atoms",
    "Eta_D_epsiB": "ETA measure of unsaturation",
    "Eta_D_epsiC": "ETA measure of electronegativity",
    "Eta_D_epsiD": "ETA measure of hydrogen-bond donors",
    "Eta_psi1": "ETA core count over electronegativity",
    "Eta_D_psiA": "shortfall of Eta_psi1 from an alkane's",
    "Eta_D_psiB": "excess of Eta_psi1 over an alkane's",
}


def compute(graph: Graph) -> dict[str, float]:
    n, alphas = graph.n, _ALPHA[graph.elements]
    alpha, epsilon = alphas.sum(), _EPSILON[graph.elements].sum()
    sigma, pi = _mobile_electrons(graph)
    roots = np.sqrt([alphas * reciprocal(sigma + pi), reciprocal(graph.degrees)])
    composite, alkane_composite = np.vecdot(roots @ graph.reciprocal_distances, roots) / 2
    local, alkane_local = graph.over_bonds(roots).sum(axis=1)
    unbranched = 1.414 + (n - 3) / 2 if n > 2 else n - 1
    beta_s, beta_p = sigma.sum() / 2, pi.sum() / 2
    sums = {
        "alpha": alpha,
        "epsi": epsilon + _EPSILON_H * (graph.all_atoms - n),
        "betaS": beta_s,
        "betaP": beta_p,
        "beta": beta_s + beta_p,
        "C": composite,
        "L": local,
        "F": alkane_composite - composite,
        "FL": alkane_local - local,
        "B": unbranched - alkane_local + 0.086 * graph.cyclomatic,
        "D_beta": beta_p - beta_s,
    }
    shares = np.bincount(graph.degrees.astype(int), alphas, 5) / alpha
    return {
        **{f"Eta_{name}": value for name, value in sums.items()},
        **{f"Eta_{name}_A": value / n for name, value in sums.items()},
        **_electronegativities(graph, epsilon),
        "Eta_sh_p": shares[1],
        "Eta_sh_y": shares[3],
        "Eta_sh_x": shares[4],
        "Eta_D_AlphaA": max(alpha / n - 0.5, 0),
        "Eta_D_AlphaB": max(0.5 - alpha / n, 0),
        "Eta_psi1": alpha / epsilon,
        "Eta_D_psiA": max(_ALKANE_PSI - alpha / epsilon, 0),
        "Eta_D_psiB": max(alpha / epsilon - _ALKANE_PSI, 0),
    }


def _mobile_electrons(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """Each atom's sigma and other contributions. Polar or conjugated bonds count more."""
    epsilons, orders = _EPSILON[graph.elements], graph.step_orders
    polarity = 1 + 0.5 * (np.abs(epsilons[graph.origins] - epsilons[graph.neighbours]) > 0.3001)
    sigma = np.bincount(graph.origins, polarity / 2, graph.n)
    unsaturated = graph.hybridisation < 3
    conjugated = graph.adjacency @ unsaturated > 1
    polarity[conjugated[graph.origins] | conjugated[graph.neighbours]] = 1.5
    pi = np.bincount(graph.origins, polarity * (orders - 1) * (orders > AROMATIC), graph.n)
    aromatic = graph.bonds_by_order[1] > 0
    has_lone_pair = graph.bonding_electrons - graph.charges - graph.degrees >= 2
    donates = has_lone_pair & ~unsaturated & (graph.adjacency @ aromatic > 0)
    return sigma, pi + 2 * aromatic + 0.5 * donates


def _electronegativities(graph: Graph, heavy: float) -> dict[str, float]:
    def mean(of_heavy_atoms: float, hydrogens: float) -> float:
        return (of_heavy_atoms + _EPSILON_H * hydrogens) / (graph.n + hydrogens)

    carbon, hydrogens = graph.elements == CARBON, graph.all_atoms - graph.n
    saturating = 2 * (graph.orders - 1) @ graph.over_bonds(carbon)
    whole, bare = mean(heavy, hydrogens), mean(heavy, 0)
    alkane = mean(_EPSILON_C * graph.n, max(4 * graph.n - 2 * graph.m, 0))
    saturated, polar = mean(heavy, hydrogens + saturating), mean(heavy, graph.hydrogens @ ~carbon)
    return {
        "Eta_epsi_A": whole,
        "Eta_epsi_2": bare,
        "Eta_epsi_3": alkane,
        "Eta_epsi_4": saturated,
        "Eta_epsi_5": polar,
        "Eta_D_epsiA": whole - alkane,
        "Eta_D_epsiB": whole - saturated,
        "Eta_D_epsiC": alkane - saturated,
        "Eta_D_epsiD": bare - polar,
    }
