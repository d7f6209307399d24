"""The MLflow store of this workspace."""

import logging
import os
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from mlflow import MlflowClient

from qspr.errors import InputError

DATABASE, ARTIFACTS = "mlflow.db", "mlartifacts"


def is_local() -> bool:
    return not os.environ.get("MLFLOW_TRACKING_URI")


def tracking_uri() -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{Path(DATABASE).resolve()}"


def store_lock() -> FileLock:
    """Held while the database or a name in it is created, which two processes cannot do at once."""
    return FileLock(f"{DATABASE}.lock")


def connect(*, create: bool = False) -> MlflowClient:
    if is_local() and not create and not Path(DATABASE).exists():
        raise InputError(f"There is no study in {Path.cwd()} yet. Run `qspr sweep` here first.")
    for name in ("mlflow", "alembic"):
        logging.getLogger(name).setLevel(logging.ERROR)
    with store_lock():
        return MlflowClient(tracking_uri(), registry_uri=tracking_uri())


def serve_ui(port: int) -> None:
    """Become MLflow's UI server, on loopback, with one worker (its default takes 2.5 GB)."""
    command = [sys.executable, "-m", "mlflow", "ui", "--backend-store-uri", tracking_uri()]
    command += ["--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    environment = os.environ | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    if os.name == "posix":
        os.execve(sys.executable, command, environment)
    subprocess.run(command, env=environment, check=True)
