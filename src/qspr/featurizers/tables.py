"""Descriptor tables: Parquet files that `qspr featurize` writes, DVC shares and sweeps reuse."""

import json
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from qspr.cache import Entry
from qspr.console import say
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


def stored_descriptors(featurizer: Featurizer) -> dict[str, Entry]:
    """What the workspace's descriptor tables hold from exactly this featurizer."""
    entries: dict[str, Entry] = {}
    for file in sorted(FOLDER.glob("*.parquet")):
        try:
            notes = json.loads((pq.read_schema(file).metadata or {}).get(b"PANDAS_ATTRS", "{}"))
            if columns := notes.get("qspr_featurizers", {}).get(featurizer.cache_key):
                rows = pd.read_parquet(file, columns=[STRUCTURE_COLUMN, "problem", *columns])
                rows = rows[rows["problem"] == ""]
                values = map(Entry, rows[columns].to_numpy(float))
                entries |= dict(zip(rows[STRUCTURE_COLUMN], values, strict=True))
                say(f"Reading {type(featurizer).__name__} from {file}")
        except (pa.ArrowException, OSError):
            say(f"{file} is damaged; its descriptors will be computed again.")
    return entries
