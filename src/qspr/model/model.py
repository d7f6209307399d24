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
from qspr.console import progress
from qspr.data.read import read_table
from qspr.data.table import Table
from qspr.errors import InputError, listed
from qspr.featurizers import Featurizer, MolecularFeaturizer
from qspr.featurizers.compute import compute_features
from qspr.inputs.layout import Layout, read_inputs
from qspr.inputs.matching import layout_in
from qspr.model.predictor import Predictor, unpredicted
from qspr.parallel import Shared, ordered_map

Rows: TypeAlias = pd.DataFrame | Table | Path | str | Iterable[str]
_FILE_NAME = re.compile(r"\.(csv|tsv|txt|xlsx?|parquet|sdf|smi)$", re.IGNORECASE)
_FEW_ROWS, _BLOCK_ROWS = 250, 1000  # bounds the memory that descriptors take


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
        size = min(max(len(table) // 16, _FEW_ROWS), _BLOCK_ROWS)
        blocks = [
            table.take(some)
            for some in np.split(np.arange(len(table)), range(size, len(table), size))
        ]
        # Quick featurizers leave as much to parsing and predicting, so workers take whole blocks.
        quick = layout.kind in MolecularFeaturizer.kinds and all(
            one.safe for one in self.featurizers
        )
        outer, inner = (workers, 1) if quick and len(blocks) > 2 else (1, workers)
        shared = Shared(self)
        tasks = [(shared, block, layout, inner) for block in blocks]
        frames = []
        with progress("Predicting", len(table), "rows", delay=2 if quick else np.inf) as bar:
            found = ordered_map(Model._predict_block, tasks, outer, lost=lambda *task: None)
            for frame, block in zip(found, blocks, strict=True):
                # After a crash, the featurizers' own workers find the row that caused it.
                frames.append(self._predict_block(block, layout, 2) if frame is None else frame)
                bar.update(len(block))
        frame = pd.concat(frames, ignore_index=True)
        return frame.set_axis(rows.index) if isinstance(rows, pd.DataFrame | pd.Series) else frame

    def _predict_block(self, table: Table, layout: Layout, workers: int | None) -> pd.DataFrame:
        if not len(table):
            return unpredicted([])
        inputs = read_inputs(table, layout)
        return self.predictor.predict(
            inputs, compute_features(self.featurizers, inputs, workers, cached=False)
        )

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
