"""Featurizers whose descriptors come in families, each computed only when it is asked for."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qspr.errors import unknown
from qspr.featurizers.base import MolecularFeaturizer


@dataclass(frozen=True, kw_only=True)
class Catalogued(MolecularFeaturizer):
    families: list[str] | None = None
    descriptors: list[str] | None = None
    """Only these, in this order."""

    def __post_init__(self) -> None:
        if self.families == [] or self.descriptors == []:
            raise ValueError("families and descriptors cannot be empty; null means all")
        for family in self.families or []:
            if family not in self.catalogue():
                raise unknown("family", family, self.catalogue())
        for name in self.descriptors or []:
            if name not in self._computed:
                raise unknown("descriptor", name, self._meanings(self._offered))

    @abstractmethod
    def catalogue(self) -> dict[str, dict[str, str]]:
        """Each family's descriptors, with their meanings."""

    def meanings(self) -> dict[str, str]:
        return {name: self._computed[name] for name in self.descriptors or self._computed}

    @cached_property
    def needed(self) -> list[str]:
        """The families to compute."""
        if not (names := self.descriptors):
            return self._offered
        return [one for one in self._offered if not self.catalogue()[one].keys().isdisjoint(names)]

    @cached_property
    def chosen(self) -> np.ndarray:
        """Where the wanted descriptors stand among those of the needed families."""
        positions = {name: position for position, name in enumerate(self._computed)}
        return np.array([positions[name] for name in self.meanings()])

    @property
    def _offered(self) -> list[str]:
        return list(dict.fromkeys(self.families or self.catalogue()))

    @cached_property
    def _computed(self) -> dict[str, str]:
        return self._meanings(self.needed)

    def _meanings(self, families: list[str]) -> dict[str, str]:
        catalogue = self.catalogue()
        return {name: text for family in families for name, text in catalogue[family].items()}
