"""Which columns a model reads, and reading them. Training and prediction share this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from qspr.chem.binaries import parse_binary
from qspr.chem.mixtures import parse_mixture, total_of
from qspr.chem.molecules import parse_molecule
from qspr.chem.polymers import parse_polymer
from qspr.chem.structure import Structure
from qspr.components import Frozen
from qspr.data.table import Table
from qspr.errors import RowProblem

Kind = Literal["molecule", "polymer", "mixture", "binary", "numeric"]
_PARSERS: dict[Kind, Callable[..., Structure]] = {
    "molecule": parse_molecule,
    "polymer": parse_polymer,
    "binary": parse_binary,
}
_NOUNS = {"molecule": "molecules", "polymer": "repeat units", "mixture": "components"}
_NOUNS |= {"binary": "binary compounds", "numeric": ""}


class Layout(Frozen):
    kind: Kind
    structure: tuple[str, ...] = ()
    fractions: tuple[str, ...] = ()
    """Of a mixture: a column for each of `structure`, of mole (x_i) or weight (w_i) fractions."""
    features: tuple[str, ...] = ()
    composition: tuple[str, ...] = ()
    """The features that sum to `total`."""
    total: int = 1
    identifier: str | None = None

    def describe(self) -> str:
        others = tuple(name for name in self.features if name not in self.composition)
        columns = {
            _NOUNS[self.kind]: self.structure,
            f"{'weight' if self.by_weight else 'mole'} fractions": self.fractions,
            f"a composition that sums to {self.total}": self.composition,
            "numbers": others,
        }
        return " and ".join(f"{noun} in {_quoted(some)}" for noun, some in columns.items() if some)

    @property
    def by_weight(self) -> bool:
        return any(name.casefold().startswith("w") for name in self.fractions)

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.structure, *self.fractions, *self.features)


@dataclass(frozen=True)
class Inputs:
    """All that is known of each row without its target."""

    layout: Layout
    structures: list[Structure | None]
    numbers: np.ndarray
    labels: list[str]
    """What to call each row: its structure as typed, or its identifier."""
    problems: list[str]

    def __len__(self) -> int:
        return len(self.problems)

    def take(self, rows: np.ndarray) -> "Inputs":
        return Inputs(
            self.layout,
            [self.structures[row] for row in rows],
            self.numbers[rows],
            [self.labels[row] for row in rows],
            [self.problems[row] for row in rows],
        )

    @property
    def keys(self) -> list[str]:
        return [structure.key if structure else "" for structure in self.structures]

    def shares(self) -> pd.DataFrame:
        """Each component's share of each row, for mixtures (by weight) and for compositions."""
        if self.layout.kind == "mixture":
            rows = [dict(one.components) if one else {} for one in self.structures]
            return pd.DataFrame(rows).fillna(0).sort_index(axis=1)
        numbers = pd.DataFrame(self.numbers, columns=self.layout.features)
        return numbers[list(self.layout.composition)] / self.layout.total

    @property
    def families(self) -> list[str]:
        """Equal for rows that are duplicates of one another."""
        return [
            structure.family if structure else str(numbers.tolist())
            for structure, numbers in zip(self.structures, self.numbers + 0.0, strict=True)
        ]


def read_inputs(table: Table, layout: Layout) -> Inputs:
    problems = [""] * len(table)
    structures: list[Structure | None] = [None] * len(table)
    cells = list(zip(*(table.text(table.column(name)) for name in layout.structure), strict=True))
    fractions = _numbers(table, layout.fractions, problems)
    numbers = _numbers(table, layout.features, problems)
    composed = [layout.features.index(name) for name in layout.composition]
    for row in (row for row in range(len(table)) if not problems[row]):
        try:
            if layout.kind == "mixture":
                shares = fractions[row].tolist() or [1.0]
                structures[row] = parse_mixture(cells[row], shares, layout.by_weight)
            elif layout.structure:
                structures[row] = _PARSERS[layout.kind](*cells[row])
            elif np.isnan(numbers[row]).all():
                raise RowProblem("no value in any input column")
            if composed:
                amounts = np.nan_to_num(numbers[row, composed])  # a blank means none of it
                numbers[row, composed] = amounts * (layout.total / total_of(amounts.tolist()))
        except RowProblem as problem:
            problems[row] = str(problem)

    if layout.fractions:
        labels = [
            " + ".join(f"{share:g} {text}" for text, share in zip(*pair, strict=True) if share > 0)
            for pair in zip(cells, fractions, strict=True)
        ]
    elif layout.structure:
        labels = ["".join(typed) for typed in cells]
    elif layout.identifier and (identifier := table.find(layout.identifier)):
        labels = table.text(identifier)
    else:
        labels = [f"row {number}" for number in table.cells.index]
    return Inputs(layout, structures, numbers, labels, problems)


def _numbers(table: Table, names: tuple[str, ...], problems: list[str]) -> np.ndarray:
    numbers = np.empty((len(table), len(names)))
    for position, header in enumerate(map(table.column, names)):
        numbers[:, position], unreadable = table.numbers(header)
        for row in np.flatnonzero(unreadable).tolist():
            problems[row] = problems[row] or not_a_number(table, header, row)
    return numbers


def not_a_number(table: Table, header: str, row: int) -> str:
    return f"column '{header}' holds '{table.cells[header].iloc[row]}', which is not a number"


def _quoted(headers: tuple[str, ...]) -> str:
    shown = ", ".join(f"'{header}'" for header in headers[:12])
    return shown if len(headers) <= 12 else f"{shown} and {len(headers) - 12} more columns"
