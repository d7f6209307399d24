"""Fitting recipes on folds, in parallel. Results are kept, so a resumed study repeats no fit."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from qspr.cache import Cache, Entry, digest
from qspr.components import Recipe
from qspr.featurizers.compute import Features
from qspr.learn.pipeline import fit_pipeline, predict
from qspr.parallel import ordered_map
from qspr.validation.splits import Fold


class Fit(NamedTuple):
    recipe: Recipe
    fold: Fold

    @property
    def key(self) -> str:
        rows = [hashlib.sha256(part.tobytes()).hexdigest() for part in self.fold]
        return digest(self.recipe.model_dump(mode="json"), rows)


@dataclass(frozen=True)
class Bench:
    features: dict[str, Features]
    y: np.ndarray
    workers: int | None
    finished: Cache

    def run(self, fits: Sequence[Fit]) -> Iterator[Entry]:
        """Each fit's predictions for its fold's test rows, or why it failed, in order."""
        keys = [fit.key for fit in fits]
        known = self.finished.read(keys)
        fresh = {key: fit for key, fit in zip(keys, fits, strict=True) if key not in known}
        tasks = [
            (recipe, self.features[recipe.features], self.y[fold.train], fold)
            for recipe, fold in fresh.values()
        ]
        results = ordered_map(_fit_and_predict, tasks, self.workers)
        for key in keys:
            if key not in known:
                known[key] = next(results)
                self.finished.write({key: known[key]})
            yield known[key]
        next(results, None)  # lets the pool finish cleanly


def _fit_and_predict(recipe: Recipe, features: Features, y: np.ndarray, fold: Fold) -> Entry:
    try:
        pipeline = fit_pipeline(recipe, features.values[fold.train], features.names, y)
        values = predict(pipeline, features.values[fold.test])
    except Exception as error:  # any estimator may fail in any way, and that costs one trial
        return Entry.failed(f"{type(error).__name__}: {error}")
    if not np.all(np.abs(values) < 1e150):
        return Entry.failed("its predictions are not finite")
    return Entry(values)
