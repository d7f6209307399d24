"""What a featurizer is."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from typing import ClassVar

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

    def compute(self, structure: str) -> ArrayLike:
        return self.describe(Chem.MolFromSmiles(structure))
