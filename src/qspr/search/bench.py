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
from qspr.learn.pipeline import complete, fit_front, predict
from qspr.parallel import ordered_map
from qspr.validation.splits import Fold


class Fit(NamedTuple):
    recipe: Recipe
    fold: Fold

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(hashlib.sha256(part.tobytes()).hexdigest() for part in self.fold)

    @property
    def key(self) -> str:
        return digest(self.recipe.model_dump(mode="json"), self.rows)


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
        batches: dict[object, dict[str, Fit]] = {}
        for key, fit in zip(keys, fits, strict=True):
            if key not in known:  # selection is slow, so fits that can share theirs go together
                shared = fit.recipe.selectors and (fit.recipe.front, fit.rows)
                batches.setdefault(shared or key, {})[key] = fit
        tasks = []
        for batch in batches.values():
            recipe, fold = next(iter(batch.values()))
            recipes = {key: fit.recipe for key, fit in batch.items()}
            tasks.append((recipes, self.features[recipe.features], self.y[fold.train], fold))
        results = ordered_map(_fit_and_predict, tasks, self.workers)
        for key in keys:
            if key not in known:
                known |= (done := next(results))
                self.finished.write(done)
            yield known[key]
        next(results, None)  # lets the pool finish cleanly


def _fit_and_predict(
    recipes: dict[str, Recipe], features: Features, y: np.ndarray, fold: Fold
) -> dict[str, Entry]:
    entries, front = {}, None
    for key, recipe in recipes.items():
        try:
            front = front or fit_front(recipe, features.values[fold.train], features.names, y)
            values = predict(complete(front, recipe, y), features.values[fold.test])
        except InputError as refusal:
            entries[key] = Entry.failed(str(refusal))
        except Exception as error:  # any estimator may fail in any way, and that costs one trial
            entries[key] = Entry.failed(f"{type(error).__name__}: {error}")
        else:
            finite = np.all(np.abs(values) < 1e150)
            entries[key] = (
                Entry(values) if finite else Entry.failed("its predictions are not finite")
            )
    return entries
