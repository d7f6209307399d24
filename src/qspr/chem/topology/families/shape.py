"""Shape from path counts.

Kier, Quant. Struct.-Act. Relat. 1986, 5, 7; Randić, J. Chem. Inf. Comput. Sci. 2001, 41, 607.
"""

import numpy as np

from qspr.chem.topology.graph import Graph, reciprocal
from qspr.chem.topology.meanings import Extensive
from qspr.chem.topology.weights import CARBON, COVALENT_RADIUS

MEANINGS = {
    **{f"S{k}K": Extensive(f"Kier's alpha-modified shape index of order {k}") for k in (1, 2, 3)},
    "PHI": Extensive("Kier's flexibility index"),
    **{f"PW{k}": f"mean ratio of paths to walks of length {k}" for k in range(2, 6)},
}

# Kier's covalent radii in Å for sp, sp² and sp³ atoms. Other elements have RDKit's.
_RADII = np.repeat(COVALENT_RADIUS[:, None], 3, axis=1)
_RADII[[6, 7, 8, 15, 16]] = [
    [0.60, 0.67, 0.77],
    [0.55, 0.62, 0.74],
    [0.62, 0.62, 0.74],
    [1.00, 1.00, 1.10],
    [0.94, 0.94, 1.04],
]
_RADII[[9, 17, 35, 53]] = [[0.72], [0.99], [1.14], [1.33]]


def compute(graph: Graph) -> np.ndarray:
    n, paths = graph.n, graph.paths
    alpha = _RADII[graph.elements, graph.hybridisation - 1].sum() / _RADII[CARBON, 2] - n
    a = n + alpha
    third = (a - 1) * (a - 3) ** 2 if n % 2 else (a - 3) * (a - 2) ** 2
    extremes = np.array([a * (a - 1) ** 2, (a - 1) * (a - 2) ** 2, third])
    counts = paths.counts[1:4]
    # Without such paths, the divisor would be alpha alone, which may be as small as it likes.
    kappas = np.where(counts > 0, extremes / (counts + alpha) ** 2, np.nan)
    ratios = np.vecdot(paths.from_atoms[2:6], reciprocal(graph.walks[2:6])) / n
    return np.concatenate([kappas, [kappas[0] * kappas[1] / n], ratios])
