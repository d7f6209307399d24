"""RDKit's 2D descriptors."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
from rdkit import Chem
from rdkit.Chem import Descriptors

from qspr.featurizers.base import MolecularFeaturizer

_EXTENSIVE = re.compile(r"^(Chi|Kappa|Num|fr_|Mol|Phi|Hall|Labute|TPSA|Bertz)|VSA|Count$")
_SLOW = re.compile(r"BCUT|qed|Bertz|Ipc|Balaban|Kappa|Chi[2-4]|FpDensity|SPS|Phi|EStateIndex")


@dataclass(frozen=True, kw_only=True)
class RDKitDescriptors(MolecularFeaturizer):
    safe = True

    graph_indices: bool = True
    """False leaves out the slowest, whose like `topological` has."""

    def meanings(self) -> dict[str, str]:
        return {name: f"RDKit descriptor {name}" for name in _functions(self.graph_indices)}

    def extensive(self) -> list[str]:
        return [name for name in self.meanings() if _EXTENSIVE.search(name)]

    def describe(self, molecule: Chem.Mol) -> np.ndarray:
        functions = _functions(self.graph_indices).values()
        values = np.full(len(functions), np.nan)
        for position, function in enumerate(functions):
            with suppress(Exception):  # as RDKit's own CalcMolDescriptors does
                values[position] = function(molecule)
        return values


@cache
def _functions(graph_indices: bool) -> dict[str, Callable[[Chem.Mol], float]]:
    return {
        name: one for name, one in Descriptors.descList if graph_indices or not _SLOW.search(name)
    }
