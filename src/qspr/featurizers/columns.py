"""The table's own numeric columns, and nothing else."""

from dataclasses import dataclass
from typing import get_args

from qspr.featurizers.base import Featurizer
from qspr.inputs.layout import Kind


@dataclass(frozen=True, kw_only=True)
class Columns(Featurizer):
    """Computes nothing: a layout's numeric columns are added to every featurizer's output."""

    kinds = get_args(Kind)
    safe = True

    def meanings(self) -> dict[str, str]:
        return {}

    def compute(self, structure: str) -> list[float]:
        return []
