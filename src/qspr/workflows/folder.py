"""A study's name and its output folder. Repeating a command finds the same folder again."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

import qspr
from qspr.cache import digest
from qspr.config import Config
from qspr.data.write import replacing
from qspr.errors import InputError
from qspr.inputs.dataset import Dataset
from qspr.model.storage import library_versions
from qspr.tracking.local import store_lock
from qspr.workflows.prepare import Prepared

_NAME = re.compile(r"\w[\w .-]{0,99}(?<![ .])")
_STATE = ".study.json"


def study_name(config: Config, dataset: Dataset) -> str:
    settings = config.settings
    if settings.name is None:
        stem = Path(settings.dataset.path).stem if settings.dataset.path else config.stem
        words = (
            re.sub(r"[^\w-]+", "_", text).strip("_-") for text in (stem or "table", dataset.target)
        )
        return "-".join(filter(None, words))[:100] or "study"
    if not _NAME.fullmatch(settings.name):
        raise InputError(
            f"The name '{settings.name}' is to be a folder and an MLflow model. "
            "Use up to 100 letters, digits, spaces, dots, - and _."
        )
    return settings.name


def fingerprint(config: Config, prepared: Prepared, searching: bool) -> str:
    """Equal for two commands only if they would do the same work with the same code."""
    sources = sorted(Path(qspr.__file__).parent.rglob("*.py"))
    code = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    science = [one.science() for one in (config.settings, *config.comparisons.values())]
    data = [prepared.dataset.content_hash, repr(prepared.feature_sets)]
    return digest(science, [*config.comparisons], searching, data, code, library_versions())


@dataclass(frozen=True)
class StudyFolder:
    path: Path

    @classmethod
    def claim(cls, name: str, out: str | None, identity: str) -> "StudyFolder":
        """The folder that holds this study, or a new one. Another's is never written to."""
        root = Path("outputs") / name
        with store_lock():
            if out:
                folder = cls(Path(out))
            else:
                earlier = (cls(path) for path in sorted(root.glob("*")))
                numbers = [int(path.name) for path in root.glob("*") if path.name.isdecimal()]
                fresh = cls(root / str(max(numbers, default=0) + 1))
                folder = next((one for one in earlier if one.recall("identity") == identity), fresh)
            if folder.recall("identity") != identity:
                if folder.path.is_file() or any(folder.path.glob("*")):
                    raise InputError(f"{out} holds other results or files. Choose another --out.")
                folder.remember(identity=identity)
        return folder

    @classmethod
    def abandoned_runs(cls) -> Iterator[str]:
        """Of unfinished studies that no process holds. Each stays locked while it is yielded."""
        for state in Path("outputs").glob(f"*/*/{_STATE}"):
            folder = cls(state.parent)
            if not folder.summary.exists() and (run := folder.recall("run_id")):
                with suppress(Timeout), folder.lock().acquire(blocking=False):
                    yield run

    @property
    def summary(self) -> Path:
        """Written last: a study that has it is finished."""
        return self.path / "summary.json"

    @property
    def fits(self) -> Path:
        return self.path / ".fits.sqlite"

    def lock(self) -> FileLock:
        return FileLock(self.path / ".lock")

    def recall(self, key: str) -> Any:
        return self._state().get(key)

    def remember(self, **values: str) -> None:
        write_json(self._state() | values, self.path / _STATE)

    def _state(self) -> dict[str, Any]:
        file = self.path / _STATE
        return dict(json.loads(file.read_bytes())) if file.is_file() else {}


def write_json(content: object, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", "utf-8")
