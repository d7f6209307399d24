"""Fitting recipes on folds, in parallel. Results are kept, so a resumed study repeats no fit."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from qspr.cache import Cache, Entry, digest
from qspr.components import Recipe
from qspr.errors import InputError
from qspr.featurizers.compute import Features
from qspr.learn.pipeline import complete, fit_front, predict_with_spread
from qspr.parallel import Shared, Workers, ordered_map, time_limit
from qspr.validation.splits import Fold


class Fit(NamedTuple):
    recipe: Recipe
    fold: Fold

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(hashlib.sha256(part.tobytes()).hexdigest() for part in self.fold)


class Result(NamedTuple):
    predicted: np.ndarray
    """For the fold's test rows: a row of values, and one of relative spreads."""
    problem: str


@dataclass(frozen=True)
class Bench:
    features: dict[str, Shared[Features]]
    y: np.ndarray
    workers: Workers
    finished: Cache
    fit_limit: float | None = None

    def run(self, fits: Sequence[Fit]) -> Iterator[Result]:
        """Each fit's predictions, or why it failed, in order."""
        target = hashlib.sha256(self.y.tobytes()).hexdigest()
        keys = [digest(fit.recipe.model_dump(mode="json"), fit.rows, target) for fit in fits]
        known = self.finished.read(keys)
        batches: dict[object, dict[str, Fit]] = {}
        for key, fit in zip(keys, fits, strict=True):
            if key not in known:  # selection is slow, so fits that can share theirs go together
                shared = fit.recipe.selectors and (fit.recipe.front, fit.rows)
                batches.setdefault(shared or key, {})[key] = fit
        tasks = []
        for batch in batches.values():
            recipe, fold = next(iter(batch.values()))
            recipes = {key: fit.recipe for key, fit in batch.items()}
            features = self.features[recipe.features]
            tasks.append((recipes, features, self.y[fold.train], fold, self.fit_limit))
        results = ordered_map(_fit_and_predict, tasks, self.workers, lost=_lost)
        for key in keys:
            if key not in known:
                known |= (done := next(results))
                self.finished.write(done)
            yield Result(known[key].values.reshape(2, -1), known[key].problem)
        next(results, None)  # lets the pool finish cleanly


def _fit_and_predict(
    recipes: dict[str, Recipe], features: Features, y: np.ndarray, fold: Fold, limit: float | None
) -> dict[str, Entry]:
    entries, front = {}, None
    for key, recipe in recipes.items():
        try:
            with time_limit(limit):
                front = front or fit_front(recipe, features.values[fold.train], features.columns, y)
                values = predict_with_spread(complete(front, recipe, y), features.values[fold.test])
            if not np.all(np.abs(values) < 1e150):
                raise InputError("its predictions are not finite")
            entries[key] = Entry(values.ravel())
        except InputError as refusal:
            entries[key] = Entry.failed(str(refusal))
        except Exception as error:  # any estimator may fail in any way, and that costs one trial
            entries[key] = Entry.failed(f"{type(error).__name__}: {error}")
    return entries


def _lost(recipes: dict[str, Recipe], *task: object) -> dict[str, Entry]:
    return dict.fromkeys(recipes, Entry.failed("its worker crashed, or passed search.fit_limit"))
