"""A table read for training: inputs, target, groups and the user's own test set."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from qspr.cache import digest
from qspr.data.limits import MAX_TRAINING_ROWS, refuse_above
from qspr.data.table import Table, split_unit
from qspr.errors import InputError, listed
from qspr.inputs.detect import detect_layout
from qspr.inputs.layout import Inputs, not_a_number, read_inputs
from qspr.inputs.selection import with_substructure
from qspr.settings import DatasetSettings

MIN_ROWS = 10
_MAX_SKIPPED = 0.1
# Validation rows are for tuning, which our inner folds do: they count as training rows.
_TRAIN_LABELS = {"train", "training", "val", "valid", "validation"}
_TEST_LABELS = {"test", "testing"}
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|sd|st(an)?d(ard)?[ .]*dev\w*)[.:]?"
)


@dataclass(frozen=True)
class Dataset:
    table: Table
    inputs: Inputs
    target: str
    unit: str
    y: np.ndarray
    groups: list[str] | None
    is_test: np.ndarray
    problems: list[str]
    """Why each row is skipped; empty for the rows that are used."""

    @property
    def used(self) -> np.ndarray:
        return np.flatnonzero([not problem for problem in self.problems])

    @property
    def skipped(self) -> list[str]:
        rows = zip(self.table.cells.index, self.problems, strict=True)
        return [f"row {number}: {problem}" for number, problem in rows if problem]

    @property
    def content_hash(self) -> str:
        return digest(self.table.content_hash, self.target)

    def disagreements(self) -> list[str]:
        """Rows with the same inputs and different measurements. The widest apart come first."""
        rows = defaultdict(list)
        for row, key in zip(self.used, self.inputs.take(self.used).keys, strict=True):
            rows[key, self.inputs.numbers[row].tobytes()].append(row)
        repeated = [
            some for some in rows.values() if np.ptp(self.y[some]) > 1e-9 * abs(self.y[some[0]])
        ]
        return [
            f"{self.inputs.labels[some[0]]}: "
            + listed(f"{self.y[row]:g} in row {self.table.cells.index[row]}" for row in some)
            for some in sorted(repeated, key=lambda some: -np.ptp(self.y[some]))
        ]

    def training_table(self) -> pd.DataFrame:
        """The used rows, with only the columns that a model is made from."""
        layout = self.inputs.layout
        text = [*layout.structure, *filter(None, [layout.identifier])]
        columns: dict[str, object] = {name: self.table.text(name) for name in text}
        columns |= {name: self.table.numbers(name).values for name in layout.fractions}
        columns |= dict(zip(layout.features, self.inputs.numbers.T, strict=True))
        return pd.DataFrame(columns | {self.target: self.y}).iloc[self.used]

    def without(self, problems: list[str]) -> "Dataset":
        """This dataset with more rows skipped. Raises if too little of it is left."""
        merged = [old or new for old, new in zip(self.problems, problems, strict=True)]
        dataset = replace(self, problems=merged)
        source, skipped, y = self.table.source, dataset.skipped, self.y[dataset.used]
        if len(skipped) > _MAX_SKIPPED * len(self.table):
            share = f"{len(skipped)} of {len(self.table)} rows cannot be used, more than a tenth"
            lines = "\n  ".join([*skipped[:15], *["..."] * (len(skipped) > 15)])
            raise InputError(f"{source}: {share if len(y) else 'no row can be used'}.\n  {lines}")
        if len(y) < MIN_ROWS:
            raise InputError(f"{source}: {len(y)} usable rows are too few; {MIN_ROWS} are needed.")
        if np.ptp(y) == 0:
            raise InputError(f"{source}: '{self.target}' is constant: it is {y[0]:g} in every row.")
        return dataset


def load_dataset(table: Table, settings: DatasetSettings, *, numbers_only: bool = False) -> Dataset:
    if not settings.target:
        raise InputError(
            f"Say which column of {table.source} to predict with --target. "
            f"It has: {listed(table.headers, 20)}."
        )
    if not len(table):
        raise InputError(f"{table.source} has a header but no rows.")
    refuse_above(MAX_TRAINING_ROWS, len(table), "rows to learn from", table.source)
    target = table.column(settings.target)
    layout = detect_layout(table, settings, numbers_only=numbers_only)
    table = with_substructure(table, layout, settings.substructure)
    inputs = read_inputs(table, layout)
    y, unreadable = table.numbers(target)
    problems = [""] * len(table)
    for row in np.flatnonzero(np.isnan(y)).tolist():
        problems[row] = not_a_number(table, target, row) if unreadable[row] else f"no '{target}'"
    groups = table.text(table.column(settings.group_column)) if settings.group_column else None
    unit = split_unit(target)[1] if settings.unit is None else settings.unit
    for row, first_cell in enumerate(table.text(table.headers[0])):
        if _SUMMARY.fullmatch(first_cell.casefold()):
            problems[row] = f"'{first_cell}' sums up other rows, and is no measurement"
    for row, group in enumerate(groups or []):
        if not (group or problems[row]):
            raise InputError(
                f"{table.where(row)}: '{settings.group_column}' is empty. Give every row its "
                "group; merged cells fill only their first row."
            )
    is_test = _own_test_set(table, settings, problems)
    return Dataset(table, inputs, target, unit, y, groups, is_test, inputs.problems).without(
        problems
    )


def _own_test_set(table: Table, settings: DatasetSettings, problems: list[str]) -> np.ndarray:
    header = table.column(settings.split_column) if settings.split_column else table.find("split")
    if header is None or header in {*map(table.column, settings.ignore)}:
        return np.zeros(len(table), bool)
    labels = [cell.casefold() for cell in table.text(header)]
    for row, label in enumerate(labels):
        if label not in _TRAIN_LABELS | _TEST_LABELS and not problems[row]:
            raise InputError(
                f"{table.where(row)}: column '{header}' holds '{label}', not train or test. "
                f"Mend it, or set the column aside with --ignore {header}."
            )
    return np.array([label in _TEST_LABELS for label in labels])
