"""Numbers as people type them. What could mean two things is never guessed."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from qspr.errors import InputError

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?"}
_PLAIN_SIGNS = str.maketrans("−–—‐‑．", "-----.", "\u00a0\u202f\u2009")
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_PLAIN = re.compile(r"[0-9.eE+-]*")
_GROUPING = {".": ",", ",": "."}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{grouping} ']\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d+)?"
    )
    for mark, grouping in _GROUPING.items()
}


class NumberColumn(NamedTuple):
    values: np.ndarray
    """NaN where a cell is empty or unreadable."""
    unreadable: np.ndarray
    """True where a cell holds something other than a number."""


def is_number(cell: str) -> bool:
    return bool(_fitting_marks(cell.strip().translate(_PLAIN_SIGNS)))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove: `1,5` proves a comma, and `1,500` nothing."""
    fits = (_fitting_marks(cell.translate(_PLAIN_SIGNS)) for cell in set(cells))
    return {marks[0] for marks in fits if len(marks) == 1}


def plain_numbers(cells: list[str]) -> NumberColumn | None:
    """The quick way, for a column that has only digits and points that must be decimal."""
    if not _PLAIN.fullmatch(joined := "".join(cells)):
        return None
    if "." in joined and all(_EITHER_WAY.fullmatch(cell) for cell in cells if "." in cell):
        return None
    try:
        values = np.array([cell or "nan" for cell in cells], float)
    except ValueError:
        return None
    return None if np.isinf(values).any() else NumberColumn(values, np.zeros(len(cells), bool))


def parse_numbers(cells: list[str], proven_marks: set[str]) -> NumberColumn:
    """Raises InputError(message, position) at a cell that `proven_marks` leaves ambiguous."""
    values, unreadable = np.full(len(cells), np.nan), np.zeros(len(cells), bool)
    for position, typed in enumerate(cells):
        cell = typed.translate(_PLAIN_SIGNS)
        marks = _fitting_marks(cell)
        if not marks:
            unreadable[position] = cell.casefold() not in _MISSING
            continue
        if _EITHER_WAY.fullmatch(cell):
            marks = list(proven_marks) or (["."] if "." in cell else [])
            if len(marks) != 1:
                digits = re.sub("[.,]", "", cell)
                message = (
                    f"'{typed}' could be {digits} or {int(digits) / 1000}. "
                    "Save the table with decimal points and no thousands separators."
                )
                raise InputError(message, position)
        value = float(re.sub(f"[{_GROUPING[marks[0]]} ']", "", cell).replace(",", "."))
        values[position] = value if math.isfinite(value) else np.nan
        unreadable[position] = not math.isfinite(value)
    return NumberColumn(values, unreadable)


def _fitting_marks(cell: str) -> list[str]:
    return [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell)]
