"""RDKit's 2D descriptors."""

import re
from dataclasses import dataclass

from rdkit import Chem
from rdkit.Chem import Descriptors

from qspr.featurizers.base import MolecularFeaturizer

_EXTENSIVE = re.compile(r"^(Chi|Kappa|Num|fr_|Mol|Phi|Hall|Labute|TPSA|Bertz)|VSA|Count$")


@dataclass(frozen=True, kw_only=True)
class RDKitDescriptors(MolecularFeaturizer):
    safe = True

    def meanings(self) -> dict[str, str]:
        return {name: f"RDKit descriptor {name}" for name, _ in Descriptors.descList}

    def extensive(self) -> list[str]:
        return [name for name in self.meanings() if _EXTENSIVE.search(name)]

    def describe(self, molecule: Chem.Mol) -> list[float]:
        return list(Descriptors.CalcMolDescriptors(molecule, missingVal=float("nan")).values())
