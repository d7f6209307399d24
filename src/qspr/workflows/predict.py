"""Finding a model, and predicting a table with it."""

from os import PathLike, fspath
from pathlib import Path

import pandas as pd

from qspr.console import say
from qspr.data.write import beside
from qspr.learn.intervals import MIN_RESIDUALS
from qspr.model.model import Model, Rows
from qspr.model.storage import MANIFEST, read_model
from qspr.tracking.references import model_folder


def load_model(reference: str | PathLike[str]) -> Model:
    """A study's champion by name, a `models:/` URI, a model directory or a study's folder."""
    for folder in (Path(reference), Path(reference) / "model"):
        if (folder / MANIFEST).is_file():
            return read_model(folder)
    return read_model(model_folder(fspath(reference)))


def prediction_table(model: Model, rows: Rows, sheet: str | None = None) -> pd.DataFrame:
    """The rows' own columns, then the prediction columns."""
    table = model.table_of(rows, sheet)
    predictions = model.predict(table)
    if failed := int((predictions["problem"] != "").sum()):
        say(f"{failed} of {len(table)} rows have no prediction; their `problem` says why.")
    if pd.isna(model.predictor.context.half_width):
        say(f"No intervals: they need a model of at least {MIN_RESIDUALS} rows.")
    return beside(table.as_given(), predictions)
