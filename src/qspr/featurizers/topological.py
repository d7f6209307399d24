"""Descriptors of the molecular graph under Dragon's names. See docs/descriptors.md."""

from dataclasses import dataclass

import numpy as np
from rdkit import Chem

from qspr.chem.topology.catalogue import FAMILIES, compute
from qspr.chem.topology.meanings import Extensive
from qspr.featurizers.catalogued import Catalogued


@dataclass(frozen=True, kw_only=True)
class Topological(Catalogued):
    safe = True

    def catalogue(self) -> dict[str, dict[str, str]]:
        return {name: family.MEANINGS for name, family in FAMILIES.items()}

    def extensive(self) -> list[str]:
        return [name for name, meaning in self.meanings().items() if isinstance(meaning, Extensive)]

    def describe(self, molecule: Chem.Mol) -> np.ndarray:
        return compute(molecule, self.needed)[self.chosen]
