"""Running featurizers over a table: each distinct structure once, cached, in parallel."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rdkit import rdBase

from qspr.cache import Cache, Entry
from qspr.console import progress
from qspr.errors import InputError, RowProblem
from qspr.featurizers.base import Featurizer
from qspr.featurizers.tables import stored_descriptors
from qspr.inputs.layout import Inputs
from qspr.parallel import ordered_map
from qspr.paths import cache_dir

_WORTH_WORKERS = 2.0  # seconds of work left, below which starting workers costs more than it saves
_CHUNK_SECONDS = 0.5


@dataclass(frozen=True)
class Features:
    """A matrix as long as its input. A failed row is all NaN, and has a problem."""

    values: np.ndarray
    names: np.ndarray
    problems: list[str]

    def take(self, rows: np.ndarray) -> "Features":
        return Features(self.values[rows], self.names, [self.problems[row] for row in rows])


def compute_features(
    featurizers: Sequence[Featurizer], inputs: Inputs, workers: int | None, *, cached: bool = True
) -> Features:
    """The featurizers' descriptors side by side, then the layout's own numeric columns."""
    keys, problems = inputs.keys, list(inputs.problems)
    structures = list(dict.fromkeys(key for key in keys if key))
    blocks: list[np.ndarray] = []
    names: list[str] = []
    for featurizer in featurizers:
        if not (meanings := featurizer.meanings()):
            continue
        entries = _entries(featurizer, structures, workers, cached)
        block = np.full((len(inputs), len(meanings)), np.nan)
        for row, key in enumerate(keys):
            if key and entries[key].problem:
                problems[row] = problems[row] or entries[key].problem
            elif key:
                block[row] = entries[key].values
        blocks.append(block)
        taken = {*names, *inputs.layout.features}
        names += [_unique(name, taken) for name in meanings]
    values = np.hstack([*blocks, inputs.numbers])
    if not values.shape[1]:
        raise InputError("There are no features. Name numeric columns with --features.")
    values[[bool(problem) for problem in problems]] = np.nan
    return Features(values, np.array([*names, *inputs.layout.features], object), problems)


def _unique(name: str, taken: set[str]) -> str:
    return _unique(f"{name}'", taken) if name in taken else name


def _entries(
    featurizer: Featurizer, structures: list[str], workers: int | None, cached: bool
) -> dict[str, Entry]:
    cache = Cache(cache_dir() / f"{featurizer.cache_key}.sqlite")
    entries = stored_descriptors(featurizer) if cached else {}
    if cached:
        entries |= cache.read(key for key in structures if key not in entries)
    missing = [key for key in structures if key not in entries]
    with progress(type(featurizer).__name__, len(missing), "structures") as bar:
        for computed in _chunks(featurizer, missing, workers):
            if cached:
                cache.write(computed)
            entries |= computed
            bar.update(len(computed))
    return entries


def _chunks(
    featurizer: Featurizer, structures: list[str], workers: int | None
) -> Iterator[dict[str, Entry]]:
    """Time a few structures here, and let that decide how the rest are shared out."""
    if not structures:
        return
    first, rest = structures[:4], structures[4:]
    started = time.perf_counter()
    computed = _compute(featurizer, first)
    each = (time.perf_counter() - started) / len(first)
    yield computed
    size = int(np.clip(_CHUNK_SECONDS / each, 1, 500))
    tasks = [(featurizer, rest[start : start + size]) for start in range(0, len(rest), size)]
    yield from ordered_map(_compute, tasks, workers if each * len(rest) > _WORTH_WORKERS else 1)


def _compute(featurizer: Featurizer, structures: list[str]) -> dict[str, Entry]:
    entries = {}
    with rdBase.BlockLogs(), np.errstate(all="ignore"):
        for structure in structures:
            try:
                values = np.asarray(featurizer.compute(structure), float)
                entries[structure] = Entry(np.where(np.isfinite(values), values, np.nan))
            except RowProblem as problem:
                entries[structure] = Entry.failed(str(problem))
    return entries
