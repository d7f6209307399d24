"""Rows of numbers kept on disk under text keys: descriptors, and the folds of finished trials."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Entry(NamedTuple):
    """Numbers, or the reason why there are none."""

    values: np.ndarray
    problem: str = ""

    @classmethod
    def failed(cls, problem: str) -> "Entry":
        return cls(np.empty(0), problem)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]


class Cache:
    """One SQLite file, safe for several processes. A damaged one is started afresh."""

    def __init__(self, file: Path) -> None:
        self.file = file

    def read(self, keys: Iterable[str]) -> dict[str, Entry]:
        if not self.file.exists():
            return {}
        query = "SELECT * FROM entries WHERE key IN (SELECT value FROM json_each(?))"
        try:
            with closing(self._connect()) as database:
                return {
                    key: Entry(np.frombuffer(zlib.decompress(blob), "<f8"), problem)
                    for key, blob, problem in database.execute(query, [json.dumps(list(keys))])
                }
        except sqlite3.OperationalError:
            raise  # locked or out of space: the file itself is sound
        except (sqlite3.DatabaseError, zlib.error):
            self.file.unlink(missing_ok=True)
            return {}

    def write(self, entries: Mapping[str, Entry]) -> None:
        rows = [
            (key, zlib.compress(values.astype("<f8").tobytes(), 1), problem)
            for key, (values, problem) in entries.items()
        ]
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with closing(self._connect()) as database, database:
            database.executemany("REPLACE INTO entries VALUES (?, ?, ?)", rows)

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self.file, timeout=60)
        database.execute("PRAGMA synchronous = OFF")  # whatever a power cut loses is recomputed
        database.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, data, problem)")
        return database
