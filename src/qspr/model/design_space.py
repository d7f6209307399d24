"""The rows that could be made: numbers within bounds, and parts that sum to their total."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from qspr.chem.mixtures import parse_mixture
from qspr.data.table import Table, folded
from qspr.errors import InputError, RowProblem, unknown
from qspr.inputs.layout import Layout, read_inputs
from qspr.model.model import Model

Bounds = Mapping[str, tuple[float, float]]
_LEVELS = 2  # a column of so few values is a flag, with nothing between them


@dataclass(frozen=True)
class DesignSpace:
    layout: Layout
    known: pd.DataFrame
    """The training rows. A mixture has a column of weight fractions for each component."""
    is_part: np.ndarray
    total: float
    low: np.ndarray
    high: np.ndarray

    @classmethod
    def of(cls, model: Model, bounds: Bounds) -> Self:
        layout = model.description.layout
        if layout.kind not in ("numeric", "mixture"):
            raise InputError("qspr invents no structures. Give those to rank with --candidates.")
        inputs = read_inputs(Table.from_frame(model.training), layout)
        known = pd.DataFrame(inputs.numbers, columns=layout.features)
        parts, total = list(layout.composition), layout.total
        if layout.kind == "mixture":
            known = pd.concat([shares := inputs.shares(), known], axis=1)
            parts, total = list(shares), 1
        known = known.fillna(known.median()).fillna(0)
        ends = known.agg(["min", "max"]).astype(float)
        for name, (low, high) in bounds.items():
            column = _column(name, known.columns, layout)
            if not low <= high:
                raise InputError(f"The bounds of '{name}' must go from low to high.")
            if column in parts and low > total:
                raise InputError(
                    f"The parts sum to {total}, so '{name}' cannot be {low:g} or more."
                )
            # Beyond this, no row is in the domain.
            least, most = (
                (0, total)
                if column in parts
                else ends[column] + np.ptp(ends[column]) * np.array([-1, 1])
            )
            ends[column] = [max(low, min(least, high)), min(high, max(most, low))]
        least, most = ends[parts].sum(axis=1)
        if parts and not (least - 1e-9 <= total <= most + 1e-9 and ends.diff().min().min() >= 0):
            raise InputError(
                f"No composition sums to {total} within the bounds: theirs sum to between "
                f"{least:g} and {most:g}. Parts without bounds keep to their training range."
            )
        return cls(layout, known, known.columns.isin(parts), total, *ends.to_numpy())

    def feasible(self, rows: np.ndarray) -> np.ndarray:
        """The nearest rows within the bounds. An absent component of a mixture stays absent."""
        if self.layout.kind == "mixture":
            rows = rows[(rows[:, self.is_part & (self.low > 0)] > 0).all(axis=1)]
        rows, at = rows.clip(self.low, self.high), self.is_part
        low, high = self.low[at], self.high[at]
        if self.layout.kind == "mixture":
            high = np.where(rows[:, at] > 0, high, 0)
        gap = self.total - rows[:, at].sum(axis=1, keepdims=True)
        room = np.where(gap > 0, high - rows[:, at], rows[:, at] - low)
        available = room.sum(axis=1, keepdims=True)
        rows[:, at] += gap * room / np.maximum(available, 1e-300)
        return rows[(abs(gap) <= available + 1e-9)[:, 0] | (not at.any())]

    def varied(self, rows: np.ndarray, step: float, random: np.random.Generator) -> np.ndarray:
        moved = rows + step * (self.high - self.low) * random.normal(size=rows.shape)
        if self.layout.kind == "mixture":
            moved[self.is_part & (rows == 0)] = 0
        for column in np.flatnonzero((self.known.nunique() <= _LEVELS) & ~self.is_part):
            levels = self.known.iloc[:, column].unique()
            moved[:, column] = levels[abs(moved[:, [column]] - levels).argmin(axis=1)]
        return self.feasible(moved)

    def table(self, rows: np.ndarray) -> pd.DataFrame:
        """The rows as the model reads them."""
        frame = pd.DataFrame(self._rounded(rows), columns=self.known.columns)
        if self.layout.kind != "mixture":
            return frame
        shares = frame.loc[:, self.is_part].to_numpy()
        order = np.argsort(-shares, axis=1, kind="stable")[:, : (shares > 0).sum(axis=1).max()]
        columns = {}
        for number, component in enumerate(order.T, 1):
            share = shares[np.arange(len(rows)), component]
            columns[f"smiles_{number}"] = np.where(share > 0, frame.columns[component], "")
            columns[f"w_{number}"] = share
        return pd.concat([pd.DataFrame(columns), frame.loc[:, ~self.is_part]], axis=1)

    def _rounded(self, rows: np.ndarray) -> np.ndarray:
        """Parts to a ten-thousandth of their total. The freest takes up the remainder."""
        rows, at = rows.copy(), np.flatnonzero(self.is_part)
        if len(at):
            rows[:, at] = (
                rows[:, at].round(2 if self.total == 100 else 4).clip(self.low[at], self.high[at])
            )
            freest = at[np.minimum(rows - self.low, self.high - rows)[:, at].argmax(axis=1)]
            rows[np.arange(len(rows)), freest] += self.total - rows[:, at].sum(axis=1)
            rows[:, at] = rows[:, at].round(10)
        return rows


def _column(name: str, columns: pd.Index, layout: Layout) -> str:
    """By its header, or for a mixture's component by any spelling of its SMILES."""
    if found := [column for column in layout.features if folded(column) == folded(name)]:
        return found[0]
    try:
        if (key := parse_mixture([name], [1], True).components[0][0]) in columns:
            return key
    except RowProblem:
        pass
    raise unknown("column or component", name, columns)
