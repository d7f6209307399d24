"""The families by name.

A family is a module with `MEANINGS`, its descriptors in order, and `compute(graph)`, which gives
their values in that order or by name.
"""

from collections.abc import Iterable
from importlib import import_module

import numpy as np
from rdkit import Chem

from qspr.chem.topology.graph import Graph

FAMILIES = {
    name: import_module(f"qspr.chem.topology.families.{name}")
    for name in (
        "constitution",
        "rings",
        "degree_indices",
        "distance_indices",
        "shape",
        "walks",
        "connectivity",
        "information",
        "matrices",
        "autocorrelations",
        "charge_transfer",
        "burden_eigenvalues",
        "surface",
        "eta",
        "edge_adjacency",
        "groups",
        "estate",
        "cats",
        "atom_pairs",
        "properties",
    )
}


def compute(molecule: Chem.Mol, families: Iterable[str]) -> np.ndarray:
    """The families' values end to end, NaN where one is undefined."""
    graph, blocks = Graph(molecule), []
    with np.errstate(all="ignore"):
        for name in families:
            family = FAMILIES[name]
            values = family.compute(graph) if graph.n else np.full(len(family.MEANINGS), np.nan)
            if isinstance(values, dict):
                values = np.fromiter(map(values.__getitem__, family.MEANINGS), float)
            blocks.append(values)
    joined = np.concatenate(blocks)
    return np.where(np.isfinite(joined), joined, np.nan)
