"""Indices of the distances (Todeschini and Consonni, Molecular Descriptors, 2009)."""

import numpy as np

from qspr.chem.topology.entropy import entropy
from qspr.chem.topology.graph import Graph
from qspr.chem.topology.meanings import Extensive

MEANINGS = {
    "Pol": Extensive("Wiener's polarity number: the pairs of atoms three bonds apart"),
    "LPRS": "logarithm of the product of the distance sums",
    "MSD": Extensive("root mean square distance"),
    "SPI": "superpendentic index, of the distances to terminal atoms",
    "PJI2": "Petitjean's shape index: (diameter − radius) / radius",
    "ECC": "sum of the eccentricities",
    "AECC": Extensive("mean eccentricity"),
    "DECC": Extensive("mean absolute deviation of the eccentricities"),
    "MDDD": "mean absolute deviation of the distance sums",
    "UNIP": "unipolarity: the least distance sum",
    "CENT": "centralization: the distance sums in excess of the least",
    "VAR": "variation: the range of the distance sums",
    "ICR": "entropy of the eccentricities",
    "MaxTD": Extensive("diameter: the longest distance"),
    "MeanTD": Extensive("mean distance"),
    "SMTI": "Schultz's molecular topological index",
    "SMTIV": "Schultz's molecular topological index of the valence degrees",
    "GMTI": "Gutman's molecular topological index",
    "GMTIV": "Gutman's molecular topological index of the valence degrees",
    "Xu": "Ren's Xu index, of degrees and distance sums",
    "CSI": "eccentric connectivity index",
}


def compute(graph: Graph) -> dict[str, float]:
    n, distances, sums = graph.n, graph.distances, graph.distance_sums
    degrees, valence, eccentricities = graph.degrees, graph.valence_degrees, graph.eccentricities
    total, least, ordered_pairs = sums.sum(), sums.min(), max(n * (n - 1), 1)
    radius, diameter, eccentric = eccentricities.min(), eccentricities.max(), eccentricities.sum()
    return {
        "Pol": np.count_nonzero(distances == 3) / 2,
        "LPRS": np.log(np.maximum(sums, 1)).sum(),
        "MSD": np.sqrt(np.vdot(distances, distances) / ordered_pairs),
        "SPI": np.sqrt(np.log(np.maximum(distances[degrees == 1], 1)).sum()),
        "PJI2": (diameter - radius) / radius,
        "ECC": eccentric,
        "AECC": eccentric / n,
        "DECC": np.abs(eccentricities - eccentric / n).sum() / n,
        "MDDD": np.abs(sums - total / n).sum() / n,
        "UNIP": least,
        "CENT": total - n * least,
        "VAR": sums.max() - least,
        "ICR": float(entropy(np.bincount(eccentricities))),
        "MaxTD": diameter,
        "MeanTD": total / ordered_pairs,
        # alvaDesc adds the second Zagreb index, where Schultz has the first.
        "SMTI": sums @ degrees + graph.over_bonds(degrees).sum(),
        "SMTIV": sums @ valence + graph.over_bonds(valence).sum(),
        "GMTI": degrees @ distances @ degrees / 2,
        "GMTIV": valence @ distances @ valence / 2,
        "Xu": np.sqrt(n) * np.log(degrees @ sums**2 / (degrees @ sums)),
        "CSI": degrees @ eccentricities,
    }
