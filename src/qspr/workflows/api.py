"""`qspr.sweep` and `qspr.train`."""

from collections.abc import Sequence
from typing import Unpack

from qspr.workflows.request import Arguments, TableSource, open_request
from qspr.workflows.study import Study
from qspr.workflows.sweep import run_study


def sweep(
    table: TableSource = None,
    target: str | None = None,
    overrides: Sequence[str] = (),
    **arguments: Unpack[Arguments],
) -> Study:
    """Search, validate, report and register. The arguments are those of `qspr sweep`."""
    return run_study(*open_request(table, overrides, target=target, **arguments), searching=True)


def train(
    table: TableSource = None,
    target: str | None = None,
    overrides: Sequence[str] = (),
    **arguments: Unpack[Arguments],
) -> Study:
    """Like `sweep`, for one configuration and no search."""
    return run_study(*open_request(table, overrides, target=target, **arguments), searching=False)
