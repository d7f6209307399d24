"""Counts of circular substructures (Rogers and Hahn, J. Chem. Inf. Model. 2010)."""

from dataclasses import dataclass

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdFingerprintGenerator

from qspr.featurizers.base import MolecularFeaturizer

_CHAIN_ATOMS = 50  # chains are counted per this many heavy atoms, so that their lengths compare


@dataclass(frozen=True, kw_only=True)
class MorganCounts(MolecularFeaturizer):
    safe = True

    radius: int = 2
    size: int = 2048
    chirality: bool = True

    def __post_init__(self) -> None:
        if not (0 <= self.radius <= 10 and 1 <= self.size <= 16384):
            raise ValueError("radius must be 0 to 10, and size 1 to 16384")

    def meanings(self) -> dict[str, str]:
        meaning = f"count of one class of atom environments up to radius {self.radius}"
        return {f"morgan{self.radius}#{slot}": meaning for slot in range(self.size)}

    def describe(self, molecule: Chem.Mol) -> np.ndarray:
        generator = rdFingerprintGenerator.GetMorganGenerator(
            radius=self.radius, fpSize=self.size, includeChirality=self.chirality
        )
        counts = generator.GetCountFingerprintAsNumPy(molecule)
        return (
            counts * (_CHAIN_ATOMS / max(molecule.GetNumHeavyAtoms(), 1))
            if self.per_atom
            else counts
        )
