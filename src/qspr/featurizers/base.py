"""What a featurizer is."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import rdkit
from numpy.typing import ArrayLike
from rdkit import Chem

from qspr.cache import digest
from qspr.chem.polymers import build_chain
from qspr.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Featurizer(ABC):
    """Its fields are its parameters. Raise RowProblem for a structure that it cannot describe."""

    kinds: ClassVar[tuple[str, ...]]
    revision: ClassVar[int] = 1
    """Raise this when the values change, so that cached ones are computed again."""
    safe: ClassVar[bool] = False
    """Known never to crash or hang on small structures, which then need no separate process."""

    time_limit: float | None = None
    """Seconds for one structure."""

    @abstractmethod
    def meanings(self) -> dict[str, str]:
        """Each descriptor's name and what it means, in the order that `compute` gives them."""

    @abstractmethod
    def compute(self, structure: str) -> ArrayLike:
        """The descriptors of one canonical structure, NaN where one is undefined."""

    def columns(self) -> dict[str, str]:
        """The meanings of all that `compute` gives."""
        return self.meanings()

    def settled(self, kind: str) -> dict[str, Any]:
        """Parameters as a model must store them: free of files, and of the table's kind."""
        return {}

    @property
    def usual_time_limit(self) -> float:
        return 120

    @property
    def cache_key(self) -> str:
        name = type(self).__name__
        parameters = asdict(replace(self, time_limit=None))
        return f"{name.lower()}-{digest(parameters, self.revision, rdkit.__version__)}"


@dataclass(frozen=True, kw_only=True)
class MolecularFeaturizer(Featurizer):
    """A featurizer that describes an RDKit molecule, or a segment of a polymer's chain."""

    kinds = ("molecule", "polymer", "mixture")

    units: int | None = None
    """In a chain segment. None: enough for about twenty backbone atoms."""
    per_atom: bool | None = None
    """Also give the `extensive` descriptors per heavy atom. None: for all but plain molecules."""

    @abstractmethod
    def describe(self, molecule: Chem.Mol) -> ArrayLike: ...

    def extensive(self) -> list[str]:
        """The descriptors that grow in proportion to size. Polymers get them per atom too."""
        return []

    def settled(self, kind: str) -> dict[str, Any]:
        if self.units is not None and not (isinstance(self.units, int) and self.units > 0):
            raise InputError(f"featurizer.units={self.units} must be a whole number, 1 or more.")
        return {"per_atom": kind != "molecule"} if self.per_atom is None else {}

    def columns(self) -> dict[str, str]:
        meanings = self.meanings()
        extensive = self.extensive() if self.per_atom else []
        return meanings | {
            f"{name}/atom": f"{meanings[name]}, per heavy atom" for name in extensive
        }

    def compute(self, structure: str) -> ArrayLike:
        molecule = Chem.MolFromSmiles(structure)
        if "*" in structure:
            molecule = build_chain(molecule, self.units)
        values = np.asarray(self.describe(molecule), float)
        if not self.per_atom:
            return values
        return np.append(values, values[self._extensive_positions] / molecule.GetNumHeavyAtoms())

    @cached_property
    def _extensive_positions(self) -> list[int]:
        position = {name: index for index, name in enumerate(self.meanings())}
        return [position[name] for name in self.extensive()]
