"""Files as people save them, read into a Table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from zipfile import BadZipFile

import charset_normalizer
import pandas as pd

from qspr.data.numbers import is_number
from qspr.data.table import Table, folded, refuse_repeated_headers
from qspr.errors import InputError, unknown

Rows = list[list[str]]
_ENCODINGS = [
    "utf_8",
    "utf_16",
    "cp1252",
]  # the first that fits wins: almost anything fits the last
_SEPARATORS = "\t;,|"
_OPENING_ROWS = 50  # enough to tell the separator and find the header


def read_table(path: Path, sheet: str | None = None, expected: Iterable[str] = ()) -> Table:
    """`expected` holds column names that help to tell the header from a title above it."""
    suffix = path.suffix.lower()
    try:
        if suffix == ".parquet":
            return Table.from_frame(pd.read_parquet(path), str(path))
        rows = _sheet_rows(path, sheet) if suffix in {".xlsx", ".xlsm"} else _text_rows(path)
    except InputError:
        raise
    except (OSError, ValueError, BadZipFile, csv.Error) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from error
    return _under_header(rows, str(path), {"smiles", *map(folded, expected)})


def _sheet_rows(path: Path, sheet: str | None) -> Rows:
    with pd.ExcelFile(path, engine="openpyxl") as book:
        names = {folded(name): name for name in book.sheet_names}
        if sheet is not None and folded(sheet) not in names:
            raise InputError(f"{path}: {unknown('sheet', sheet, book.sheet_names)}")
        name = 0 if sheet is None else names[folded(sheet)]
        return (
            pd.read_excel(book, name, header=None, dtype=str, na_filter=False).to_numpy().tolist()
        )


def _text_rows(path: Path) -> Rows:
    decoded = charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=1)
    text = str(min(decoded, key=lambda match: _ENCODINGS.index(match.encoding), default="\0"))
    if "\0" in text:
        raise InputError(f"{path} is not a table. Save it as CSV, .xlsx or Parquet.")
    if declared := re.match(r'"?sep=(.)"?(?=[\r\n])', text):
        return _split(text[declared.end() :], declared[1])
    opening = "\n".join(text.splitlines()[:_OPENING_ROWS])
    return _split(text, max(_SEPARATORS, key=lambda mark: _regularity(opening, mark)))


def _split(text: str, separator: str, *, strict: bool = True) -> Rows:
    lines = io.StringIO(text, newline=None)
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict))


def _regularity(text: str, separator: str) -> int:
    """How many rows this separator cuts into the same number of cells."""
    rows = _split(text, separator, strict=False)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _under_header(rows: Rows, source: str, expected: set[str]) -> Table:
    filled = {number: row for number, row in enumerate(rows, 1) if "".join(row).strip()}
    if not filled:
        raise InputError(f"{source} is empty.")
    start = _header_row(dict(list(filled.items())[:_OPENING_ROWS]), expected)
    header = [cell.strip() for cell in filled[start]]
    body = {
        number: row
        for number, row in filled.items()
        if number > start and row != filled[start]  # a header repeated where tables were joined
    }
    for number, row in body.items():
        if "".join(row[len(header) :]).strip():
            raise InputError(
                f"{source}, row {number}: {len(row)} cells under a header of {len(header)}. "
                "A cell that holds the separator needs quotes."
            )
    padded = [(row + [""] * len(header))[: len(header)] for row in body.values()]
    cells = pd.DataFrame(padded, index=list(body), columns=range(len(header)), dtype=str)
    used = [i for i, name in enumerate(header) if name or cells[i].str.strip().any()]
    names = [header[i] or f"Unnamed: {i}" for i in used]
    refuse_repeated_headers(names, source)
    return Table(source, cells[used].set_axis(names, axis=1))


def _header_row(opening: dict[int, list[str]], expected: set[str]) -> int:
    """The last row before the data that names an expected column, or else the first full row."""
    widths = {number: sum(bool(cell.strip()) for cell in row) for number, row in opening.items()}
    full = [number for number, width in widths.items() if 2 * width > max(widths.values())]
    named = [number for number in full if expected & set(map(folded, opening[number]))]
    if not named:
        return full[0]
    data = next((n for n in opening if n > named[0] and any(map(is_number, opening[n]))), 0)
    return max(number for number in named if number < data or number == named[0])
