"""The MLflow store of this workspace."""

import logging
import os
import subprocess
import sys
from pathlib import Path

from mlflow import MlflowClient
from mlflow.exceptions import MlflowException

from qspr.errors import InputError
from qspr.tracking.local import DATABASE, follow_move, is_local, store_lock


def tracking_uri() -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{Path(DATABASE).resolve()}"


def connect(*, create: bool = False) -> MlflowClient:
    if is_local() and not create and not Path(DATABASE).exists():
        raise InputError(f"There is no study in {Path.cwd()} yet. Run `qspr sweep` here first.")
    for name in ("mlflow", "alembic"):
        logging.getLogger(name).setLevel(logging.ERROR)
    with store_lock():
        client = MlflowClient(tracking_uri(), registry_uri=tracking_uri())
        if is_local():
            follow_move()
    try:
        client.search_experiments(max_results=1)
    except MlflowException as error:
        raise InputError(f"MLflow does not answer at MLFLOW_TRACKING_URI: {error}") from error
    return client


def serve_ui(port: int) -> None:
    """Become MLflow's UI server, on loopback, with one worker (its default takes 2.5 GB)."""
    command = [sys.executable, "-m", "mlflow", "ui", "--backend-store-uri", tracking_uri()]
    command += ["--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    environment = os.environ | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    if os.name == "posix":
        os.execve(sys.executable, command, environment)
    subprocess.run(command, env=environment, check=True)
