"""Rings and ring systems (Todeschini and Consonni, Molecular Descriptors, 2009)."""

import numpy as np

from qspr.chem.topology.graph import AROMATIC, Graph
from qspr.chem.topology.meanings import Extensive

_SIZES = range(3, 13)
MEANINGS = {
    "nCIC": Extensive("number of independent rings"),
    "TRS": Extensive("sum of the sizes of the independent rings"),
    "Rperim": Extensive("number of bonds that lie in exactly one ring"),
    "Rbrid": Extensive("number of bonds that rings share"),
    "MCD": "share of the heavy atoms that are in rings",
    "RCI": "ring complexity: summed ring sizes per ring atom",
    "NRS": Extensive("number of ring systems"),
    "NNRS": "ring systems per ring",
    **{f"nR{size:02}": Extensive(f"number of cycles of {size} atoms") for size in _SIZES},
    "nBnz": Extensive("number of benzene rings"),
    "ARR": "share of the bonds that are aromatic",
}


def compute(graph: Graph) -> dict[str, float]:
    rings, cycles = graph.cyclomatic, graph.paths.cycles
    total_size = sum(sorted(map(len, graph.rings))[:rings])
    ring_atoms = len({atom for ring in graph.rings for atom in ring})
    memberships = graph.ring_matrix[graph.first, graph.second].tolist()
    ring_bonds = graph.m - memberships.count(0)
    # Euler's formula, on the graph of ring atoms and ring bonds.
    systems = ring_atoms - ring_bonds + rings
    return {
        "nCIC": rings,
        "TRS": total_size,
        "Rperim": memberships.count(1),
        "Rbrid": ring_bonds - memberships.count(1),
        "MCD": ring_atoms / graph.n,
        "RCI": total_size / max(ring_atoms, 1),
        "NRS": systems,
        "NNRS": systems / max(rings, 1),
        **{f"nR{size:02}": cycles[size] for size in _SIZES},
        "nBnz": len(graph.benzene_rings),
        "ARR": np.count_nonzero(graph.orders == AROMATIC) / max(graph.m, 1),
    }
