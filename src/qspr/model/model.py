"""A trained model that takes raw rows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from qspr.components import Component, Frozen, Recipe
from qspr.data.read import read_table
from qspr.data.table import Table
from qspr.errors import InputError, listed
from qspr.featurizers import Featurizer
from qspr.featurizers.compute import compute_features
from qspr.inputs.layout import Layout, read_inputs
from qspr.inputs.matching import layout_in
from qspr.model.predictor import Predictor, unpredicted

Rows: TypeAlias = pd.DataFrame | Table | Path | str | Iterable[str]
_FILE_NAME = re.compile(r"\.(csv|tsv|txt|xlsx?|parquet|sdf|smi)$", re.IGNORECASE)
_BLOCK_ROWS = 2500  # bounds the memory that descriptors take


class Description(Frozen):
    """What a model predicts, from what, and how it was made."""

    name: str
    target: str
    unit: str
    layout: Layout
    featurizers: tuple[Component, ...]
    recipe: Recipe
    data_hash: str
    versions: dict[str, str]


@dataclass(repr=False)
class Model:
    description: Description
    predictor: Predictor
    training: pd.DataFrame
    """The rows that it was fitted on: their inputs and their target."""

    @cached_property
    def featurizers(self) -> list[Featurizer]:
        return [component.build() for component in self.description.featurizers]

    def __repr__(self) -> str:
        about = self.description
        return (
            f"<qspr model '{about.name}': {about.target} from {about.layout.describe()}, "
            f"by {about.recipe.model.option} on {len(self.predictor.context.labels)} rows>"
        )

    def predict(self, rows: Rows, *, workers: int | None = None) -> pd.DataFrame:
        """The prediction columns for a data frame, a table's path, or one or many structures."""
        table = self.table_of(rows)
        layout = layout_in(table, self.description.layout)
        blocks = [unpredicted([])]
        for start in range(0, len(table), _BLOCK_ROWS):
            inputs = table.take(np.arange(start, min(start + _BLOCK_ROWS, len(table))))
            block = read_inputs(inputs, layout)
            features = compute_features(self.featurizers, block, workers, cached=False)
            blocks.append(self.predictor.predict(block, features))
        frame = pd.concat(blocks, ignore_index=True)
        return frame.set_axis(rows.index) if isinstance(rows, pd.DataFrame | pd.Series) else frame

    def table_of(self, rows: Rows, sheet: str | None = None) -> Table:
        layout = self.description.layout
        if isinstance(rows, Table):
            return rows
        if isinstance(rows, Path) or (isinstance(rows, str) and _FILE_NAME.search(rows)):
            return read_table(Path(rows), sheet, layout.columns)
        if isinstance(rows, pd.DataFrame):
            return Table.from_frame(rows)
        if layout.features:
            needed = listed(layout.columns)
            raise InputError(f"This model needs a table with the columns {needed}.")
        structures = [rows] if isinstance(rows, str) else list(rows)
        header = "formula" if layout.kind == "binary" else "smiles"
        return Table.from_frame(pd.DataFrame({header: structures}))
