"""Results as files, with users' text kept as text."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from qspr.data.numbers import is_number
from qspr.errors import InputError

_FORMATS = (".csv", ".tsv", ".xlsx", ".parquet")
_EXACT_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")


def check_destination(path: Path, source: str | Path | None) -> None:
    """Refuse, before the work, a file that cannot or must not be written."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"Cannot write {path}: its name must end in {', '.join(_FORMATS)}.")
    if path.is_dir() or any(folder.is_file() for folder in path.parents):
        raise InputError(f"Cannot write {path}: a folder or a file is in the way.")
    if source and path.exists() and Path(source).exists() and path.samefile(source):
        raise InputError(f"{path} is the input table. Choose another name for the output.")


def beside(own: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    """The user's columns, then ours. Where names clash, theirs gets a suffix."""
    taken = {*own.columns, *added.columns}
    renamed = {}
    for name in own.columns.intersection(added.columns):
        renamed[name] = f"{name}_input"
        while renamed[name] in taken:
            renamed[name] += "_input"
    return pd.concat([own.rename(columns=renamed), added.set_axis(own.index)], axis=1)


def write_table(frame: pd.DataFrame, path: Path | None) -> None:
    """Write by the file's extension, or CSV to standard output where there is no file."""
    if path is None:
        _spreadsheet_safe(frame).to_csv(sys.stdout, index=False, lineterminator="\n")
        return
    with replacing(path) as draft:
        if path.suffix.lower() == ".parquet":
            frame.to_parquet(
                draft, index=False, compression="zstd", use_dictionary=False, write_statistics=False
            )
        elif path.suffix.lower() == ".xlsx":
            _write_workbook(frame, draft)
        else:
            separator = "\t" if path.suffix.lower() == ".tsv" else ","
            _spreadsheet_safe(frame).to_csv(draft, index=False, sep=separator, lineterminator="\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the place of `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write_workbook(frame: pd.DataFrame, path: Path) -> None:
    """Typed cells need no apostrophe. `-5.2` becomes a number, and `007` and `=A1` stay text."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("qspr")

    def typed(value: Any) -> Any:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        if _EXACT_NUMBER.fullmatch(value):
            return float(value)
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        cell.data_type = "s"
        return cell if value else None

    for row in [frame.columns, *frame.itertuples(index=False)]:
        sheet.append([typed(value) for value in row])
    book.save(path)


def _spreadsheet_safe(frame: pd.DataFrame) -> pd.DataFrame:
    text = frame.select_dtypes(exclude=["number", "bool"]).columns
    return frame.assign(**{name: frame[name].map(_inert) for name in text}).rename(columns=_inert)


def _inert(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running a cell as a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) and not is_number(cell):
        return f"'{cell}"
    return cell
