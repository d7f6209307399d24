"""Files as people save them, read into a Table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import charset_normalizer
import pandas as pd
import pyarrow.parquet as pq
from python_calamine import CalamineError

from qspr.data.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, refuse_above
from qspr.data.molecule_files import Rows, sdf_rows, smiles_rows
from qspr.data.numbers import is_number
from qspr.data.table import Table, folded, refuse_repeated_headers
from qspr.errors import InputError, listed, unknown

# The first that fits wins: almost anything fits the last.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = "\t;,|"
_OPENING_ROWS = 50  # enough to tell the separator and find the header


def read_table(path: Path, sheet: str | None = None, expected: Iterable[str] = ()) -> Table:
    """`expected` holds column names that help to tell the header from a title above it."""
    suffix, names = path.suffix.lower(), {*map(folded, expected)}
    try:
        refuse_above(MAX_BYTES, path.stat().st_size, "bytes", path)
        if suffix == ".parquet":
            refuse_above(MAX_ROWS, pq.read_metadata(path).num_rows, "rows", path)
            return Table.from_frame(pd.read_parquet(path), str(path))
        if suffix in {".xlsx", ".xlsm", ".xls", ".ods"}:
            return _workbook(path, sheet, names)
        text = _decoded(path)
        if suffix in {".sdf", ".sd", ".mol"}:
            table = _under_header(sdf_rows(text), str(path), set(), header_number=0)
            return replace(table, structures="smiles")
        refuse_above(MAX_ROWS, text.count("\n") - 1, "rows", path)
        rows = smiles_rows(text) if suffix in {".smi", ".smiles"} else _separated(text)
    except InputError:
        raise
    except (OSError, ValueError, CalamineError, csv.Error) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from error
    return _under_header(rows, str(path), names, int(len(rows) <= len(text.splitlines())))


def _workbook(path: Path, sheet: str | None, expected: set[str]) -> Table:
    """The named sheet, or else the one whose header has the most of the expected columns."""
    with pd.ExcelFile(path, engine="calamine") as book:
        names = [
            name for name in book.sheet_names if sheet is None or folded(name) == folded(sheet)
        ]
        if not names:
            raise InputError(f"{path}: {unknown('sheet', str(sheet), book.sheet_names)}")
        sheets = pd.read_excel(book, names, header=None, dtype=object, na_filter=False)
    fits = {
        name: len(
            (expected | {"smiles"})
            & {*map(folded, map(str, cells[:_OPENING_ROWS].to_numpy().flat))}
        )
        for name, cells in sheets.items()
        if cells.size
    }
    best = [name for name in fits if fits[name] == max(fits.values())] or names[:1]
    if len(best) > 1:
        raise InputError(f"{path}: the table could be on {listed(best)}. Choose one with --sheet.")
    source = f"{path}, sheet {best[0]}" if len(book.sheet_names) > 1 else str(path)
    cells = sheets[best[0]].to_numpy().tolist()
    table = _under_header([[*map(str, row)] for row in cells], source, expected)
    texts = {str(cell) for row in cells for cell in row if type(cell) not in (int, float)} - {""}
    typed = (header for header in table.headers if texts.isdisjoint(table.cells[header].tolist()))
    return replace(table, typed=frozenset(typed))


def _decoded(path: Path) -> str:
    decoded = charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=1)
    text = str(min(decoded, key=lambda match: _ENCODINGS.index(match.encoding), default="\0"))
    if "\0" in text:
        raise InputError(f"{path} is not a table. Save it as CSV, Excel, Parquet or SDF.")
    return text


def _separated(text: str) -> Rows:
    if declared := re.match(r'"?sep=(.)"?(?=[\r\n])', text):
        return _split(text[declared.end() :], declared[1])
    opening = "\n".join(text.splitlines()[:_OPENING_ROWS])
    return _split(text, max(_SEPARATORS, key=lambda mark: _regularity(opening, mark)))


def _split(text: str, separator: str, *, strict: bool = True) -> Rows:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        return list(reader)
    except csv.Error as error:
        raise csv.Error(f"line {reader.line_num}: {error}. Look for a stray quote") from None


def _regularity(text: str, separator: str) -> int:
    """How many rows this separator cuts into the same number of cells."""
    rows = _split(text, separator, strict=False)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _under_header(rows: Rows, source: str, expected: set[str], header_number: int = 1) -> Table:
    """`header_number` is 0 where the file has no header line of its own."""
    filled = {number: row for number, row in enumerate(rows, header_number) if "".join(row).strip()}
    if not filled:
        raise InputError(f"{source} is empty.")
    start = _header_row(dict(list(filled.items())[:_OPENING_ROWS]), {"smiles", *expected})
    refuse_above(MAX_COLUMNS, len(filled[start]), "columns", source)
    refuse_above(MAX_ROWS, len(filled) - 1, "rows", source)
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
