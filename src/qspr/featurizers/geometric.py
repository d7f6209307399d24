"""Descriptors of one conformer under Dragon's names. See docs/geometry.md."""

from dataclasses import dataclass

import numpy as np
from rdkit import Chem

from qspr.cache import digest
from qspr.chem.conformers import with_hydrogens
from qspr.chem.force_fields import placed
from qspr.chem.named_bonds import bond_geometry, geometry_meanings
from qspr.chem.quantum.ladder import geometry_rung
from qspr.chem.shape_descriptors import FAMILIES
from qspr.featurizers.catalogued import Catalogued
from qspr.featurizers.spatial import SpatialFeaturizer


@dataclass(frozen=True, kw_only=True)
class Geometric(Catalogued, SpatialFeaturizer):
    geometry: str = "mmff"

    def __post_init__(self) -> None:
        SpatialFeaturizer.__post_init__(self)
        Catalogued.__post_init__(self)

    @property
    def cache_key(self) -> str:
        return f"geometric-{digest(super().cache_key, geometry_rung(self.geometry, self.seed).key)}"

    def catalogue(self) -> dict[str, dict[str, str]]:
        measured = {
            f"{self.geometry}_{name}": meaning
            for name, meaning in geometry_meanings(self.bonds).items()
        }
        return {name: family.meanings for name, family in FAMILIES.items()} | {"bonds": measured}

    def extensive(self) -> list[str]:
        return [name for name in self.meanings() if name.startswith("RDF")]

    def describe(self, molecule: Chem.Mol) -> np.ndarray:
        molecule = with_hydrogens(molecule)
        structure = placed(molecule, geometry_rung(self.geometry, self.seed).positions(molecule))
        blocks = [
            FAMILIES[name].values(structure)
            if name in FAMILIES
            else np.array([*bond_geometry(structure, self.bonds).values()])
            for name in self.needed
        ]
        return np.concatenate(blocks)[self.chosen]
