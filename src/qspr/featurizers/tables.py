"""Descriptor tables: Parquet files that `qspr featurize` writes, DVC shares and sweeps reuse."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from qspr.cache import Entry
from qspr.console import say
from qspr.data.sources import bundled_descriptors
from qspr.featurizers.base import Featurizer

FOLDER = Path("descriptors")
STRUCTURE_COLUMN = "canonical_structure"


def mark_reusable(
    frame: pd.DataFrame, featurizers: Sequence[Featurizer], names: Sequence[str]
) -> None:
    """Note which featurizer made which columns. Parquet keeps a frame's `attrs`."""
    remaining = iter(names)
    frame.attrs["qspr_featurizers"] = {
        featurizer.cache_key: [next(remaining) for _ in featurizer.columns()]
        for featurizer in featurizers
    }


def stored_descriptors(featurizer: Featurizer, structures: list[str]) -> dict[str, Entry]:
    """What the workspace's tables hold from exactly this featurizer. For a slow one, ours too."""
    files = {str(file): file for file in sorted(FOLDER.glob("*.parquet"))}
    files |= {} if featurizer.safe else bundled_descriptors()
    entries: dict[str, Entry] = {}
    for name, file in files.items():
        if not (wanted := set(structures) - entries.keys()):
            break
        try:
            if found := _read(pq.ParquetFile(file), featurizer, wanted):
                say(f"Reading {type(featurizer).__name__} from {name}")
                entries |= found
        except (pa.ArrowException, OSError, KeyError):
            say(f"{name} is damaged; its descriptors will be computed again.")
    return entries


def _read(file: pq.ParquetFile, featurizer: Featurizer, wanted: set[str]) -> dict[str, Entry]:
    notes = json.loads((file.metadata.metadata or {}).get(b"PANDAS_ATTRS", "{}"))
    if not (columns := notes.get("qspr_featurizers", {}).get(featurizer.cache_key)):
        return {}
    about = file.read([STRUCTURE_COLUMN, "problem"]).to_pydict()
    keys, problems = about[STRUCTURE_COLUMN], about["problem"]
    if not (rows := [row for row, key in enumerate(keys) if key in wanted and not problems[row]]):
        return {}
    table = file.read(columns)
    values = np.column_stack([table[name].to_numpy()[rows] for name in columns])
    return {keys[row]: Entry(one) for row, one in zip(rows, values, strict=True)}
