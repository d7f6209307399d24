"""The table's own numeric columns, and nothing else."""

from dataclasses import dataclass

from qspr.featurizers.base import Featurizer


@dataclass(frozen=True, kw_only=True)
class Columns(Featurizer):
    """Computes nothing: a layout's numeric columns are added to every featurizer's output."""

    kinds = ("numeric", "molecule")

    def meanings(self) -> dict[str, str]:
        return {}

    def compute(self, structure: str) -> list[float]:
        return []
