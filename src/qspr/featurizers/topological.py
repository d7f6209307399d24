"""Descriptors of the molecular graph under Dragon's names. See docs/topological.md."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rdkit import Chem

from qspr.chem.topology.catalogue import FAMILIES, compute
from qspr.chem.topology.meanings import Extensive
from qspr.errors import unknown
from qspr.featurizers.base import MolecularFeaturizer


@dataclass(frozen=True, kw_only=True)
class Topological(MolecularFeaturizer):
    families: list[str] | None = None
    descriptors: list[str] | None = None
    """Only these, in this order. Only their families are computed."""

    def __post_init__(self) -> None:
        if self.families == [] or self.descriptors == []:
            raise ValueError("families and descriptors cannot be empty; null means all")
        for family in self.families or []:
            if family not in FAMILIES:
                raise unknown("family", family, FAMILIES)
        offered = _meanings(self._offered) if self.descriptors else {}
        for name in self.descriptors or []:
            if name not in offered:
                raise unknown("descriptor", name, offered)

    def meanings(self) -> dict[str, str]:
        return {name: str(meaning) for name, meaning in self._chosen().items()}

    def extensive(self) -> list[str]:
        return [name for name, meaning in self._chosen().items() if isinstance(meaning, Extensive)]

    def describe(self, molecule: Chem.Mol) -> np.ndarray:
        return compute(molecule, self._needed)[self._columns]

    def _chosen(self) -> dict[str, str]:
        meanings = _meanings(self._needed)
        return {name: meanings[name] for name in self.descriptors or meanings}

    @property
    def _offered(self) -> list[str]:
        return list(dict.fromkeys(self.families or FAMILIES))

    @cached_property
    def _needed(self) -> list[str]:
        if not (names := self.descriptors):
            return self._offered
        return [f for f in self._offered if not FAMILIES[f].MEANINGS.keys().isdisjoint(names)]

    @cached_property
    def _columns(self) -> np.ndarray:
        columns = {name: column for column, name in enumerate(_meanings(self._needed))}
        return np.array([columns[name] for name in self._chosen()])


def _meanings(families: list[str]) -> dict[str, str]:
    return {name: text for family in families for name, text in FAMILIES[family].MEANINGS.items()}
