"""Information indices.

Bonchev and Trinajstić, J. Chem. Phys. 1977, 67, 4517; Balaban and Balaban, J. Math. Chem. 1991, 8,
383; Magnuson, Harriss and Basak, in Chemical Applications of Topology and Graph Theory, 1983.
"""

import numpy as np

from qspr.chem.topology.entropy import entropy, row_histograms, x_log_x
from qspr.chem.topology.graph import Graph
from qspr.chem.topology.meanings import Extensive, extensive_if

_RADII = 6
_OF_NEIGHBOURHOODS = {
    "IC": "information content",
    "TIC": "total information content",
    "SIC": "structural information content",
    "CIC": "complementary information content",
    "BIC": "bonding information content",
}
MEANINGS = {
    "ISIZ": "information on the number of atoms",
    "IAC": Extensive("total information on the composition"),
    "AAC": "mean information on the composition",
    "IDE": "mean information on the equality of distances",
    "IDM": "mean information on the magnitude of distances",
    "IDDE": "mean information on the equality of distance sums",
    "IDDM": "mean information on the magnitude of distance sums",
    "IDET": "total information on the equality of distances",
    "IDMT": "total information on the magnitude of distances",
    "IVDE": "mean information on the equality of degrees",
    "IVDM": "mean information on the magnitude of degrees",
    "HVcpx": "vertex complexity: the mean entropy of an atom's distances",
    **{f"{x}index": f"Balaban's {x} index, of the information in distances" for x in "UVXY"},
    **{
        f"{name}{radius}": extensive_if(name == "TIC", f"{kind} of radius-{radius} neighbourhoods")
        for name, kind in _OF_NEIGHBOURHOODS.items()
        for radius in range(_RADII)
    },
}


def compute(graph: Graph) -> np.ndarray:
    atoms, content = graph.all_atoms, _neighbourhood_entropies(graph)
    most, bonds = np.log2(atoms), graph.orders.sum() + atoms - graph.n
    of_composition = [atoms * most, atoms * content[0], content[0]]
    scaled = [content * atoms, content / most, most - content, content / np.log2(bonds)]
    return np.concatenate([of_composition, _of_distances(graph), content, *scaled])


def _of_distances(graph: Graph) -> list:
    histograms, sums = row_histograms(graph.whole_distances), graph.distance_sums
    pairs, wiener = histograms.sum(axis=0)[1:] / 2, sums.sum() / 2
    y = histograms @ x_log_x(np.arange(histograms.shape[1]))
    of_sums = x_log_x(sums)
    x = of_sums - y
    u = x / sums
    equality, magnitude = entropy(pairs), np.log2(wiener) - y.sum() / 2 / wiener
    balaban = graph.m / (graph.cyclomatic + 1) * graph.randic(np.array([u, of_sums - u, x, y]))
    return [
        equality,
        magnitude,
        entropy(np.bincount(sums.astype(int))),
        entropy(sums),
        equality * pairs.sum(),
        magnitude * wiener,
        entropy(np.bincount(graph.degrees.astype(int))),
        entropy(graph.degrees),
        entropy(histograms).sum() / graph.n,
        *balaban,
    ]


def _neighbourhood_entropies(graph: Graph) -> np.ndarray:
    """The entropy of the classes of atoms, with hydrogens, that look alike out to each radius."""
    # Atoms look alike if at each distance they see as many atoms of each element and coordination.
    # Hashes below 2^40 add up exactly in floats, in whatever order.
    kinds = graph.elements + 200 * graph.coordination
    seen = graph.shells[:_RADII] @ _hash(kinds).astype(float)
    seen[1:] += graph.shells[: _RADII - 1] @ graph.hydrogens.astype(float)
    labels = _hash(seen.astype(int) + np.arange(_RADII)[:, None] * 1009).cumsum(axis=0)
    alike = (labels[:, :, None] == labels[:, None, :]).astype(float)
    surprise = np.log2(alike.sum(axis=2)).sum(axis=1)
    # A hydrogen sees what its heavy atom sees at a radius one less.
    surprise[0] = x_log_x(graph.composition).sum()  # at radius 0, only the element counts
    surprise[1:] += np.log2(np.maximum(alike[:-1] @ graph.hydrogens, 1)) @ graph.hydrogens
    return np.maximum(np.log2(graph.all_atoms) - surprise / graph.all_atoms, 0)


def _hash(values: np.ndarray) -> np.ndarray:
    mixed = values * 0x1E3779B97F4A7C15
    return ((mixed ^ mixed >> 29) * 0x3F58476D1CE4E5B9) >> 24
