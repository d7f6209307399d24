"""A user's table, with every cell still the text that they typed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from unicodedata import normalize

import numpy as np
import pandas as pd

from qspr.cache import digest
from qspr.data.limits import MAX_COLUMNS, refuse_above
from qspr.data.numbers import NumberColumn, decimal_marks, is_number, parse_numbers, plain_numbers
from qspr.errors import InputError, unknown


def folded(header: str) -> str:
    """A header without the differences that nobody means: letter case and stray spaces."""
    return " ".join(normalize("NFKC", header).split()).casefold()


def split_unit(header: str) -> tuple[str, str]:
    """`Tg (K)` as `Tg` and `K`."""
    match = re.fullmatch(r"(.+?)\s*(?:\s\((.+)\)|\[(.+)\])", header)
    return (match[1], match[2] or match[3]) if match else (header, "")


@dataclass(frozen=True)
class Table:
    source: str
    cells: pd.DataFrame
    """Text only. The index is each row's number as a spreadsheet would show it."""
    typed: frozenset[str] = frozenset()
    """Columns that arrived as numbers, so that their decimal mark is known to be a point."""
    structures: str | None = None
    """The column that the file's format says holds them."""

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, source: str = "table") -> "Table":
        if (index := frame.index.name) and index not in frame:
            frame = frame.reset_index()
        frame = frame.rename(columns=lambda name: str(name).strip())
        refuse_repeated_headers(frame.columns, source)
        refuse_above(MAX_COLUMNS, frame.shape[1], "columns", source)
        cells = frame.astype(str).fillna("").set_axis(range(1, len(frame) + 1))
        return cls(source, cells, frozenset(frame.select_dtypes("number").columns))

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def headers(self) -> list[str]:
        return list(self.cells.columns)

    def as_given(self) -> pd.DataFrame:
        """The cells, with those that arrived as numbers as numbers again."""
        return self.cells.assign(**{name: pd.to_numeric(self.cells[name]) for name in self.typed})

    def find(self, name: str) -> str | None:
        if name in self.cells:
            return name
        matches = self._by_folded.get(folded(name), [])
        if len(matches) > 1:
            raise InputError(f"{self.source}: '{name}' could mean any of the columns {matches}.")
        return matches[0] if matches else None

    def column(self, name: str) -> str:
        """The header that `name` means."""
        header = self.find(name)
        if header is None:
            raise InputError(f"{self.source}: {unknown('column', name, self.headers)}")
        return header

    def text(self, header: str) -> list[str]:
        return [cell.strip() for cell in self.cells[header].tolist()]

    def numbers(self, header: str) -> NumberColumn:
        cells = self.text(header)
        if (plain := plain_numbers(cells)) is not None:
            return plain
        marks = {"."} if header in self.typed else self._decimal_marks
        try:
            return parse_numbers(cells, marks)
        except InputError as error:
            message, position = error.args
            raise InputError(f"{self.where(position)}, column '{header}': {message}") from None

    def where(self, position: int) -> str:
        return f"{self.source}, row {self.cells.index[position]}"

    def take(self, positions: np.ndarray) -> "Table":
        return replace(self, cells=self.cells.iloc[positions])

    @cached_property
    def content_hash(self) -> str:
        return digest(self.headers, self.cells.to_numpy().tolist())

    @cached_property
    def _by_folded(self) -> dict[str, list[str]]:
        headers = defaultdict(list)
        for header in self.headers:
            headers[folded(header)].append(header)
        return headers

    @cached_property
    def _decimal_marks(self) -> set[str]:
        columns = (self.text(header) for header in self.headers if header not in self.typed)
        numeric = (
            cells for cells in columns if 2 * sum(map(is_number, cells)) > sum(map(bool, cells))
        )
        return decimal_marks(cell for cells in numeric for cell in cells)


def refuse_repeated_headers(headers: Iterable[str], source: str) -> None:
    index = pd.Index(headers)
    if index.has_duplicates:
        name = index[index.duplicated()][0]
        raise InputError(f"{source}: two columns are named '{name}'. Rename one of them.")
