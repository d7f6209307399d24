"""Where things are. The workspace is the current directory."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from qspr.errors import unknown

_PACKAGE = Path(__file__).parent
# A wheel carries conf/, experiments/ and the data. A checkout has them at its root.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parents[1]
GROUPS = ("experiment", "dataset", "featurizer", "selector", "model", "search", "validation")


def cache_dir() -> Path:
    return Path(os.environ.get("QSPR_CACHE_DIR") or user_cache_path("qspr") / "descriptors")


def data_dir() -> Path:
    return Path(os.environ.get("QSPR_DATA_DIR") or user_cache_path("qspr") / "tables")


def options(group: str) -> dict[str, Path]:
    """The YAML files of a config group by name. The workspace's own replace the package's."""
    folder = "experiments" if group == "experiment" else f"conf/{group}"
    roots = (RESOURCES, Path.cwd())
    return {file.stem: file for root in roots for file in sorted((root / folder).glob("*.yaml"))}


def option_file(group: str, name: str) -> Path:
    files = options(group)
    if name not in files:
        raise unknown(group, name, files)
    return files[name]
