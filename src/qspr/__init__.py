"""From a table of structures and measurements to a validated, registered model."""

import os
from importlib import import_module
from typing import Any

__all__ = ["InputError", "featurize", "load_model", "suggest", "sweep", "train"]

# MLflow reads these on import. Nothing about a user's work may leave their machine.
os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
os.environ.setdefault("MLFLOW_MODEL_CATALOG_URI", "")
os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "3")  # its default waits four minutes

_HOMES = {
    "InputError": "qspr.errors",
    "featurize": "qspr.workflows.featurize",
    "load_model": "qspr.workflows.predict",
    "suggest": "qspr.workflows.suggest",
    "sweep": "qspr.workflows.api",
    "train": "qspr.workflows.api",
}


def __getattr__(name: str) -> Any:
    # The scientific stack takes seconds to import, and `qspr --help` needs none of it.
    if name not in _HOMES:
        raise AttributeError(f"module 'qspr' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
