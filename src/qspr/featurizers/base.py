"""What a featurizer is."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

import rdkit
from numpy.typing import ArrayLike
from rdkit import Chem

from qspr.cache import digest


@dataclass(frozen=True, kw_only=True)
class Featurizer(ABC):
    """Its fields are its parameters. Raise RowProblem for a structure that it cannot describe."""

    kinds: ClassVar[tuple[str, ...]]
    revision: ClassVar[int] = 1
    """Raise this when the values change, so that cached ones are computed again."""

    @abstractmethod
    def meanings(self) -> dict[str, str]:
        """Each descriptor's name and what it means, in the order that `compute` gives them."""

    @abstractmethod
    def compute(self, structure: str) -> ArrayLike:
        """The descriptors of one canonical structure, NaN where one is undefined."""

    def file_contents(self) -> dict[str, Any]:
        """What to put in place of parameters that name files, so that a model needs no file."""
        return {}

    @property
    def cache_key(self) -> str:
        name = type(self).__name__
        return f"{name.lower()}-{digest(asdict(self), self.revision, rdkit.__version__)}"


@dataclass(frozen=True, kw_only=True)
class MolecularFeaturizer(Featurizer):
    """A featurizer that describes an RDKit molecule."""

    kinds = ("molecule",)

    @abstractmethod
    def describe(self, molecule: Chem.Mol) -> ArrayLike: ...

    def extensive(self) -> list[str]:
        """The descriptors that grow in proportion to size. Polymers get them per atom too."""
        return []

    def compute(self, structure: str) -> ArrayLike:
        return self.describe(Chem.MolFromSmiles(structure))
