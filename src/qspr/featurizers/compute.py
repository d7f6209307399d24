"""Running featurizers over a table: each distinct structure once, cached, in parallel."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rdkit import rdBase

from qspr.cache import Cache, Entry
from qspr.console import progress
from qspr.errors import InputError, RowProblem
from qspr.featurizers.base import Featurizer, MolecularFeaturizer
from qspr.featurizers.tables import stored_descriptors
from qspr.inputs.layout import Inputs
from qspr.parallel import Workers, ordered_map, time_limit
from qspr.paths import cache_dir

_WORTH_WORKERS = 40  # structures, below which starting workers costs more than it saves
_SMALL_CHARACTERS = 250
_CHUNK = 100


@dataclass(frozen=True)
class Features:
    """A matrix as long as its input. A failed row is all NaN, and has a problem."""

    values: np.ndarray
    columns: dict[str, int]
    """Each name, with the number of the featurizer that gave it."""
    problems: list[str]

    @cached_property
    def names(self) -> np.ndarray:
        return np.array(list(self.columns), object)

    def take(self, rows: np.ndarray) -> "Features":
        return Features(self.values[rows], self.columns, [self.problems[row] for row in rows])


def compute_features(
    featurizers: Sequence[Featurizer], inputs: Inputs, workers: Workers, *, cached: bool = True
) -> Features:
    """The featurizers' descriptors side by side, then the layout's own numeric columns.

    A mixture's descriptors are the weight average of its components'. Slow descriptors are
    cached even where `cached` is false.
    """
    parts = [structure.parts if structure else () for structure in inputs.structures]
    problems = list(inputs.problems)
    structures = list(dict.fromkeys(key for some in parts for key, _ in some))
    columns = _columns(featurizers, inputs.layout.features)
    if not columns:
        raise InputError("There are no features. Name numeric columns with --features.")
    # Single precision halves the time and memory that thousands of descriptors take.
    single = inputs.layout.kind in MolecularFeaturizer.kinds and not inputs.layout.features
    values, start = np.zeros((len(inputs), len(columns)), "f4" if single else "f8"), 0
    for featurizer in featurizers:
        block = values[:, start : (start := start + len(featurizer.columns()))]
        if not block.size:
            continue
        entries = _entries(featurizer, structures, workers, cached or not featurizer.safe)
        for row, some in enumerate(parts):
            faults = (entries[key].problem for key, _ in some)
            problems[row] = problems[row] or next(filter(None, faults), "")
            if not problems[row]:
                block[row] = sum(np.float64(weight) * entries[key].values for key, weight in some)
    values[:, start:] = inputs.numbers
    values[[bool(problem) for problem in problems]] = np.nan
    return Features(values, columns, problems)


def _columns(featurizers: Sequence[Featurizer], own: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for number, featurizer in enumerate(featurizers):
        taken = {*columns, *own}
        columns |= {_unique(name, taken): number for name in featurizer.columns()}
    return columns | dict.fromkeys(own, len(featurizers))


def _unique(name: str, taken: set[str]) -> str:
    return _unique(f"{name}'", taken) if name in taken else name


def _entries(
    featurizer: Featurizer, structures: list[str], workers: Workers, cached: bool
) -> dict[str, Entry]:
    cache = Cache(cache_dir() / f"{featurizer.cache_key}.sqlite")
    entries = cache.read(structures) if cached else {}
    if cached:
        entries |= stored_descriptors(featurizer, [key for key in structures if key not in entries])
    missing = [key for key in structures if key not in entries]
    with progress(type(featurizer).__name__, len(missing), "structures") as bar:
        for computed in _chunks(featurizer, missing, workers):
            if cached:
                cache.write(computed)
            entries |= computed
            bar.update(len(computed))
    lost = f"{type(featurizer).__name__} crashed, or passed its limit of {_limit(featurizer):g} s"
    return dict.fromkeys(missing, Entry.failed(lost)) | entries  # not cached: it may go well later


def _chunks(
    featurizer: Featurizer, structures: list[str], workers: Workers
) -> Iterator[dict[str, Entry]]:
    """The entries of all but the structures that cost a worker its life."""
    small = [key for key in structures if featurizer.safe and len(key) < _SMALL_CHARACTERS]
    if featurizer.time_limit or (len(small) > _WORTH_WORKERS and workers != 1):
        small = []
    yield from ordered_map(_compute, _tasks(featurizer, small), workers=1)
    rest = sorted(set(structures) - set(small), key=len, reverse=True)
    tasks = _tasks(featurizer, rest)
    while tasks:
        retries = []
        results = ordered_map(_compute, tasks, workers, lost=lambda *task: {}, isolated=True)
        for computed, (_, chunk) in zip(results, tasks, strict=True):
            retries += [(featurizer, [key]) for key in chunk if not computed and len(chunk) > 1]
            yield computed
        tasks = retries


def _tasks(featurizer: Featurizer, structures: list[str]) -> list[tuple[Featurizer, list[str]]]:
    size = min(len(structures) // 16 + 1, _CHUNK) if featurizer.safe else 1
    return [(featurizer, structures[i : i + size]) for i in range(0, len(structures), size)]


def _limit(featurizer: Featurizer) -> float:
    return featurizer.time_limit or featurizer.usual_time_limit


def _compute(featurizer: Featurizer, structures: list[str]) -> dict[str, Entry]:
    """Structures that pass the time limit together are tried again one by one."""
    entries = {}
    with rdBase.BlockLogs(), np.errstate(all="ignore"), time_limit(_limit(featurizer)):
        for structure in structures:
            try:
                values = np.asarray(featurizer.compute(structure), float)
                if "polymer" in featurizer.kinds:  # as a descriptor table has them
                    values = values.astype("f4")
                entries[structure] = Entry(np.where(np.isfinite(values), values, np.nan))
            except RowProblem as problem:
                entries[structure] = Entry.failed(str(problem))
    return entries
