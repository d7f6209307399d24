"""Descriptors from GFN2-xTB and from DFT. See docs/geometry.md."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from rdkit import Chem

from qspr.cache import digest
from qspr.chem.conformers import with_hydrogens
from qspr.chem.quantum import descriptors
from qspr.chem.quantum.dft import Dft
from qspr.chem.quantum.dissociation import dissociation_energy
from qspr.chem.quantum.engine import Engine
from qspr.chem.quantum.ladder import QuantumRung, climb
from qspr.chem.quantum.xtb import Xtb
from qspr.chem.topology.weights import SYMBOLS
from qspr.errors import unknown
from qspr.featurizers.spatial import SpatialFeaturizer

_ORGANIC = ("C", "H", "N", "O", "F", "Si", "P", "S", "Cl", "Br", "I")


@dataclass(frozen=True, kw_only=True)
class QuantumFeaturizer(SpatialFeaturizer):
    prefix: ClassVar[str]

    elements: list[str] | None = None
    """Those that get statistics of their own. None: the usual ones of organic chemistry."""
    dissociation: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        for element in self._elements:
            if element not in SYMBOLS:
                raise unknown("element", str(element), SYMBOLS)

    @property
    @abstractmethod
    def engine(self) -> Engine: ...

    @property
    def cache_key(self) -> str:
        return f"{self.prefix}-{digest(super().cache_key, self._rung.key)}"

    def meanings(self) -> dict[str, str]:
        return {
            f"{self.prefix}_{name}": f"{meaning}, by {self.engine}"
            for name, meaning in self._bare_meanings().items()
        }

    def extensive(self) -> list[str]:
        return [f"{self.prefix}_{name}" for name in descriptors.EXTENSIVE]

    def describe(self, molecule: Chem.Mol) -> list[float]:
        molecule = with_hydrogens(molecule)
        found = self._rung.calculation(molecule)
        values = descriptors.descriptors(molecule, found, self._elements, self.engine.atom_energies)
        for name, label in self._dissociations().items():
            values[name] = dissociation_energy(molecule, self.bonds[label], self._rung)
        return [values.get(name, np.nan) for name in self._bare_meanings()]

    def _bare_meanings(self) -> dict[str, str]:
        return descriptors.meanings(self._elements, self.engine.atom_energies) | {
            name: f"dissociation energy of the weakest {label} bond (kJ/mol)"
            for name, label in self._dissociations().items()
        }

    def _dissociations(self) -> dict[str, str]:
        return {f"dissociation[{label}]": label for label in self.bonds if self.dissociation}

    @property
    def _elements(self) -> list[str]:
        return list(_ORGANIC if self.elements is None else self.elements)

    @property
    def _rung(self) -> QuantumRung:
        return climb(self.engine, self.geometry, self.seed)


@dataclass(frozen=True, kw_only=True)
class XtbDescriptors(QuantumFeaturizer):
    prefix = "xtb"

    @property
    def engine(self) -> Engine:
        return Xtb()


@dataclass(frozen=True, kw_only=True)
class DftDescriptors(QuantumFeaturizer):
    prefix = "dft"

    functional: str = Dft.functional
    basis: str = Dft.basis
    dissociation: bool = False

    @property
    def engine(self) -> Engine:
        return Dft(self.functional, self.basis)

    @property
    def usual_time_limit(self) -> float:
        return 24 * 60 * 60
