"""RDKit's 2D descriptors."""

from dataclasses import dataclass

from rdkit import Chem
from rdkit.Chem import Descriptors

from qspr.featurizers.base import MolecularFeaturizer


@dataclass(frozen=True, kw_only=True)
class RDKitDescriptors(MolecularFeaturizer):
    def meanings(self) -> dict[str, str]:
        return {name: f"RDKit descriptor {name}" for name, _ in Descriptors.descList}

    def describe(self, molecule: Chem.Mol) -> list[float]:
        return list(Descriptors.CalcMolDescriptors(molecule, missingVal=float("nan")).values())
