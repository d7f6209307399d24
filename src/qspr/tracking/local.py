"""The workspace's own store, for what MLflow cannot do or is too slow to import for."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from filelock import FileLock

DATABASE, ARTIFACTS = "mlflow.db", "mlartifacts"
_LOCATIONS = [
    ("experiments", "artifact_location"),
    ("runs", "artifact_uri"),
    ("model_versions", "source"),
    ("model_versions", "storage_location"),
]
_VERSION = """
    SELECT storage_location FROM model_versions
    WHERE name = :name AND current_stage != 'Deleted_Internal' AND version = coalesce(:version,
        (SELECT version FROM registered_model_aliases WHERE name = :name AND alias = :alias))
"""


def is_local() -> bool:
    return not os.environ.get("MLFLOW_TRACKING_URI")


def store_lock() -> FileLock:
    """Held while the database or a name in it is created, which two processes cannot do at once."""
    return FileLock(f"{DATABASE}.lock")


def follow_move() -> None:
    """MLflow stores absolute locations. Point those of a moved or copied workspace at it again."""
    here, marker = Path(ARTIFACTS).resolve().as_uri() + "/", f"/{ARTIFACTS}/"
    with closing(sqlite3.connect(DATABASE, timeout=60)) as database, database:
        ours = (
            "SELECT artifact_location FROM experiments JOIN experiment_tags USING (experiment_id)"
        )
        locations = database.execute(f"{ours} WHERE key = 'qspr.target'").fetchall()
        roots = {one.rpartition(marker)[0] + marker for (one,) in locations if marker in one}
        for old in roots - {here}:
            for table, column in _LOCATIONS:
                database.execute(
                    f"UPDATE {table} SET {column} = :new || substr({column}, length(:old) + 1) "
                    f"WHERE instr({column}, :old) = 1",
                    {"old": old, "new": here},
                )


def stored_location(name: str, version: str | None, alias: str) -> str | None:
    """Where a registered model lies, if the workspace's store has it."""
    if not (is_local() and Path(DATABASE).exists()):
        return None
    follow_move()
    with closing(sqlite3.connect(DATABASE, timeout=60)) as database:
        row = database.execute(
            _VERSION, {"name": name, "version": version, "alias": alias}
        ).fetchone()
    return row and str(row[0])
