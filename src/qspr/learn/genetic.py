"""Choosing columns by a genetic algorithm: GA-PLS and GA-SVR (Morishita and Kaneko 2022)."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import validate_data

from qspr.learn.fitness.folds import Folds, Gram
from qspr.learn.selector import Selector

_SVR_RANGES = {"C": (2**-5, 2**10), "epsilon": (2**-10, 1), "width": (0.3, 30)}
_FIRST_SHARE = 1 / 3
_TOURNAMENT = 3
_MOST_GRAM_ROWS = 200  # beyond this, a Gram matrix for each individual costs more than it saves


class Individual(NamedTuple):
    genes: np.ndarray
    """True for each column that is used."""
    knobs: np.ndarray
    """Where in its range each of SVR's hyperparameters lies, from 0 to 1."""
    fitness: float
    tuned: dict[str, Any]
    grams: list[Gram]
    """Its own, or a relative's: a start for its children's."""


class GeneticSelector(Selector):
    """Evolves subsets towards the best cross-validated R² of a `model`, pls or svr.

    Parents win tournaments of three. A pair is crossed at two points with probability `crossover`,
    and a child is mutated with probability `mutation`, by flipping a share `flip` of its genes.
    The best individual always survives.

    After fitting, `fitness_` is the best R², which is optimistic, and `history_` the best and the
    mean of each generation. `tuned_` has the model's hyperparameters, which evolve with the subset.
    """

    def __init__(
        self,
        model: str = "pls",
        population: int = 100,
        generations: int = 200,
        crossover: float = 0.5,
        mutation: float = 0.2,
        flip: float = 0.02,
        max_components: int = 10,
        folds: int = 5,
        random_state: int | None = None,
    ) -> None:
        self.model = model
        self.population = population
        self.generations = generations
        self.crossover = crossover
        self.mutation = mutation
        self.flip = flip
        self.max_components = max_components
        self.folds = folds
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._check_parameters()
        data, target = validate_data(self, X, y, dtype=float, y_numeric=True, ensure_min_samples=4)
        random = np.random.default_rng(self.random_state)
        judge = _Judge(Folds.of(data, target, self.folds, self.random_state), self)
        genes = random.random((self.population, data.shape[1])) < _FIRST_SHARE
        knobs = random.random((self.population, len(_SVR_RANGES) * (self.model == "svr")))
        people = [judge.born(*pair, []) for pair in zip(genes, knobs, strict=True)]
        history = []
        for generation in range(self.generations + 1):
            fitness = np.array([one.fitness for one in people])
            best = people[fitness.argmax()]
            history.append((best.fitness, fitness[np.isfinite(fitness)].mean()))
            if generation < self.generations:
                people = [best, *self._children(people, fitness, judge, random)[1:]]
        self.support_ = best.genes if best.genes.any() else ~best.genes
        self.fitness_, self.tuned_, self.history_ = best.fitness, best.tuned, np.array(history)
        self.n_evaluations_ = len(judge.seen)
        return self

    def _children(
        self,
        people: list[Individual],
        fitness: np.ndarray,
        judge: "_Judge",
        random: np.random.Generator,
    ) -> list[Individual]:
        count, width = len(people), len(people[0].genes)
        entrants = random.integers(count, size=(count, _TOURNAMENT))
        parents = [people[i] for i in entrants[range(count), fitness[entrants].argmax(axis=1)]]
        genes, knobs = (np.array(part) for part in zip(*(one[:2] for one in parents), strict=True))
        for first in 2 * np.flatnonzero(random.random(count // 2) < self.crossover):
            pair, stretch = [first, first + 1], slice(*np.sort(random.integers(width + 1, size=2)))
            genes[pair, stretch] = genes[pair[::-1], stretch]
            knobs[pair] = np.where(
                random.random(knobs.shape[1]) < 0.5, knobs[pair], knobs[pair[::-1]]
            )
        for mutant in np.flatnonzero(random.random(count) < self.mutation):
            genes[mutant] ^= random.random(width) < max(self.flip, 1 / width)
            knobs[mutant] = np.clip(random.normal(knobs[mutant], 0.1), 0, 1)
        return [
            judge.born(genes[i], knobs[i], parents[i].grams + parents[min(i ^ 1, count - 1)].grams)
            for i in range(count)
        ]

    def _check_parameters(self) -> None:
        if self.model not in ("pls", "svr"):
            raise ValueError("model must be 'pls' or 'svr'")
        for name, least in {
            "population": 2,
            "generations": 0,
            "max_components": 1,
            "folds": 2,
        }.items():
            if not (
                isinstance(getattr(self, name), int | np.integer) and getattr(self, name) >= least
            ):
                raise ValueError(f"{name} must be a whole number, {least} or more")
        for name in ("crossover", "mutation", "flip"):
            if not 0 <= getattr(self, name) <= 1:
                raise ValueError(f"{name} must be between 0 and 1")


class _Judge:
    """Scores individuals, each distinct one once."""

    def __init__(self, folds: Folds, settings: GeneticSelector) -> None:
        _, columns, rows = folds.columns.shape
        self.is_pls, self.components = settings.model == "pls", settings.max_components
        self.inherits = rows <= min(columns, _MOST_GRAM_ROWS)
        self.folds = folds.rotated() if self.is_pls else folds
        self.seen: dict[bytes, tuple[float, dict[str, Any]]] = {}

    def born(self, genes: np.ndarray, knobs: np.ndarray, grams: list[Gram]) -> Individual:
        if not genes.any():
            return Individual(genes, knobs, -np.inf, {}, [])
        if (key := np.packbits(genes).tobytes() + knobs.tobytes()) not in self.seen:
            grams = [self.folds.gram(genes, grams)] if self.inherits else []
            self.seen[key] = self._scored(genes, knobs, *grams)
        return Individual(genes, knobs, *self.seen[key], grams[:1])

    def _scored(
        self, genes: np.ndarray, knobs: np.ndarray, gram: Gram | None = None
    ) -> tuple[float, dict[str, Any]]:
        from qspr.learn.fitness import pls, svr  # predicting needs no compiler

        if self.is_pls:
            r2 = pls.pls_r2(self.folds, gram or genes, self.components)
            return float(r2.max()), {"n_components": int(r2.argmax()) + 1}
        ranges = zip(_SVR_RANGES.items(), knobs.tolist(), strict=True)
        tuned = {name: low * (high / low) ** knob for (name, (low, high)), knob in ranges}
        distances = svr.squared_distances(gram or self.folds.gram(genes, []))
        return svr.svr_r2(self.folds, distances, **tuned), tuned
