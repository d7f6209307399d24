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
_GROUPED = re.compile(r"[.,]\d{3}[.,]")
_HUNDREDS = re.compile(r"[1-9]\d\d")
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


def is_gap(cell: str) -> bool:
    return cell.translate(_PLAIN_SIGNS).casefold() in _MISSING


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


def parse_numbers(cells: list[str], marks_nearby: set[str]) -> NumberColumn:
    """Raises InputError(message, position) at a cell such as `1,250` that nothing settles.

    `marks_nearby` are the decimal marks that the table's other columns prove.
    """
    plain = [cell.translate(_PLAIN_SIGNS) for cell in cells]
    settled = _settled_marks(plain, marks_nearby)
    values, unreadable = np.full(len(cells), np.nan), np.zeros(len(cells), bool)
    for position, cell in enumerate(plain):
        if not (marks := _fitting_marks(cell)):
            unreadable[position] = not is_gap(cell)
            continue
        if _EITHER_WAY.fullmatch(cell) and not (marks := settled[cell[-4]]):
            digits = re.sub("[.,]", "", cell)
            message = (
                f"'{cells[position]}' could be {digits} or {int(digits) / 1000}. "
                "Save the table with decimal points and no thousands separators."
            )
            raise InputError(message, position)
        value = float(re.sub(f"[{_GROUPING[marks[0]]} ']", "", cell).replace(",", "."))
        values[position] = value if math.isfinite(value) else np.nan
        unreadable[position] = not math.isfinite(value)
    return NumberColumn(values, unreadable)


def _settled_marks(cells: list[str], nearby: set[str]) -> dict[str, list[str]]:
    """For the `.` of 1.250 and the `,` of 1,250: the column's decimal mark, if that is certain."""
    own = decimal_marks(cells)
    if len(own) == 1 and any(map(_GROUPED.search, cells)):
        return {".": list(own), ",": list(own)}
    # Whoever writes 1.250 for one and a quarter does not write a bare 850 beside it.
    padded = (cell.endswith("0") and _EITHER_WAY.fullmatch(cell) for cell in cells)
    if not own and any(padded) and any(map(_HUNDREDS.fullmatch, cells)):
        return {".": [], ",": []}
    proven = own or nearby or {"."}
    return {".": ["."] * ("." in proven), ",": [","] * (proven == {","})}


def _fitting_marks(cell: str) -> list[str]:
    return [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell)]
