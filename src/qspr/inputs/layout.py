"""Which columns a model reads, and reading them. Training and prediction share this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from qspr.chem.binaries import parse_binary
from qspr.chem.molecules import parse_molecule
from qspr.chem.structure import Structure
from qspr.components import Frozen
from qspr.data.table import Table
from qspr.errors import RowProblem

Kind = Literal["molecule", "binary", "numeric"]
PARSERS: dict[Kind, Callable[..., Structure]] = {"molecule": parse_molecule, "binary": parse_binary}


class Layout(Frozen):
    kind: Kind
    structure: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    identifier: str | None = None

    def describe(self) -> str:
        nouns = {"molecule": "molecules", "binary": "binary compounds"}
        parts = [f"{nouns[self.kind]} in {_quoted(self.structure)}"] if self.structure else []
        parts += [f"numbers in {_quoted(self.features)}"] if self.features else []
        return " and ".join(parts)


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
    for row, typed in enumerate(cells):
        try:
            structures[row] = PARSERS[layout.kind](*typed)
        except RowProblem as problem:
            problems[row] = str(problem)

    numbers = np.empty((len(table), len(layout.features)))
    for position, header in enumerate(map(table.column, layout.features)):
        numbers[:, position], unreadable = table.numbers(header)
        for row in np.flatnonzero(unreadable).tolist():
            problems[row] = problems[row] or not_a_number(table, header, row)
    if not layout.structure:
        for row in np.flatnonzero(np.isnan(numbers).all(axis=1)).tolist():
            problems[row] = problems[row] or "no value in any input column"

    if layout.structure:
        labels = ["".join(typed) for typed in cells]
    elif layout.identifier and (identifier := table.find(layout.identifier)):
        labels = table.text(identifier)
    else:
        labels = [f"row {number}" for number in table.cells.index]
    return Inputs(layout, structures, numbers, labels, problems)


def not_a_number(table: Table, header: str, row: int) -> str:
    return f"column '{header}' holds '{table.cells[header].iloc[row]}', which is not a number"


def _quoted(headers: tuple[str, ...]) -> str:
    shown = ", ".join(f"'{header}'" for header in headers[:12])
    return shown if len(headers) <= 12 else f"{shown} and {len(headers) - 12} more columns"
