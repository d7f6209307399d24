"""`qspr init`: a folder in which git holds the history, and DVC the tables and descriptors."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from qspr.errors import InputError

_TEMPLATES = Path(__file__).with_name("templates")
_FILES = {"README.md": "README.md", "gitignore": ".gitignore"}


def create_workspace(folder: Path) -> None:
    """The folder may exist and hold files. A README.md or .gitignore there is added to."""
    if not shutil.which("git"):
        raise InputError("qspr init needs git, which is not installed.")
    if any(one.is_file() for one in (folder, *folder.parents)) or (folder / ".dvc").exists():
        raise InputError(f"{folder} is already a DVC workspace, or a file is in its way.")
    for name in ("data", "descriptors"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    dvc = [sys.executable, "-m", "dvc"]
    commands = [["git", "init", "--quiet"], [*dvc, "init", "--quiet"]]
    settings = {"core.analytics": "false", "core.check_update": "false", "core.autostage": "true"}
    commands += [[*dvc, "config", *setting] for setting in settings.items()]
    for command in commands:
        subprocess.run(command, cwd=folder, check=True, env=os.environ | {"DVC_NO_ANALYTICS": "1"})
    for template, name in _FILES.items():
        with (folder / name).open("a", encoding="utf-8") as file:
            file.write("\n" * bool(file.tell()) + (_TEMPLATES / template).read_text("utf-8"))
