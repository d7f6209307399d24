"""The arguments that the command line and Python share, as a configuration and a table."""

from collections.abc import Sequence
from os import PathLike, fspath
from typing import Any, TypeAlias, TypedDict

import pandas as pd

from qspr.config import Config, compose
from qspr.config.overrides import Override
from qspr.data.sources import open_table
from qspr.data.table import Table
from qspr.errors import unknown

TableSource: TypeAlias = pd.DataFrame | str | PathLike[str] | None
_KEYS = {
    "path": "dataset.path",
    "target": "dataset.target",
    "structure": "dataset.structure",
    "features": "dataset.features",
    "ignore": "dataset.ignore",
    "group": "dataset.group_column",
    "sheet": "dataset.sheet",
    "name": "name",
    "out": "out",
}


class Arguments(TypedDict, total=False):
    structure: str | list[str]
    features: list[str]
    ignore: list[str]
    group: str
    sheet: str
    name: str
    out: str | PathLike[str]


def configure(overrides: Sequence[str | Override], **arguments: Any) -> Config:
    for name in arguments.keys() - _KEYS:
        raise unknown("argument", name, _KEYS)
    literals = {
        _KEYS[name]: fspath(value) if isinstance(value, PathLike) else value
        for name, value in arguments.items()
    }
    return compose(overrides, literals)


def open_request(
    table: TableSource, overrides: Sequence[str | Override], **arguments: Any
) -> tuple[Config, Table]:
    if isinstance(table, pd.DataFrame):
        return configure(overrides, path="table", **arguments), Table.from_frame(table)
    config = configure(overrides, path=table, **arguments)
    return config, open_table(config.settings.dataset)
