"""One Optuna study, advanced a fold at a time so that several can share the workers."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
import optuna
from optuna.trial import TrialState

from qspr.components import Recipe
from qspr.errors import InputError
from qspr.search.bench import Fit, Result
from qspr.search.space import Params, Space
from qspr.settings import SearchSettings
from qspr.validation.metrics import rmse
from qspr.validation.splits import Fold

_SAMPLERS = {"tpe": "TPESampler", "gp": "GPSampler", "random": "RandomSampler"}
_ATTEMPTS = 10


@dataclass
class Trial:
    number: int
    params: Params
    recipe: Recipe
    state: str = "running"
    """Then `complete`, `pruned` or `failed`."""
    problem: str = ""
    errors: list[np.ndarray] = field(default_factory=list)
    """Predicted minus measured, for each fold so far."""
    spreads: list[np.ndarray] = field(default_factory=list)
    started: float = field(default_factory=time.time)

    @property
    def rmse(self) -> float:
        return rmse(np.concatenate(self.errors)) if self.errors else float("nan")

    @property
    def relative_errors(self) -> np.ndarray:
        return np.concatenate(self.errors) / np.concatenate(self.spreads)

    def lead_over(self, other: "Trial") -> float:
        """How much lower its squared errors are on the same rows, in standard errors."""
        gains = np.concatenate(other.errors) ** 2 - np.concatenate(self.errors) ** 2
        return float(gains.mean() * np.sqrt(len(gains)) / (gains.std() or np.inf))


class Search:
    """A fixed number of trials run side by side, so the workers' number changes no result."""

    def __init__(
        self,
        space: Space,
        folds: list[Fold],
        y: np.ndarray,
        settings: SearchSettings,
        budget: int,
        on_trial: Callable[[Trial], None] = lambda trial: None,
    ) -> None:
        self.space, self.folds, self.y, self.on_trial = space, folds, y, on_trial
        self.trials: list[Trial] = []
        self._settings = settings
        self._running: list[tuple[optuna.Trial, Trial]] = []
        every_point = space.every_point(budget)
        self.budget = len(every_point) if every_point else budget
        self._listed = every_point or space.defaults()[:budget]
        self._study = _new_study(settings.sampler, space.seed, len(self._listed))
        for params in self._listed:
            self._study.enqueue_trial(params)

    @property
    def best(self) -> Trial:
        complete = [trial for trial in self.trials if trial.state == "complete"]
        if not complete:
            raise InputError(f"Every trial failed. The first: {self.trials[0].problem}")
        if self.space.trusts_first and (first := complete[0]).number == 0:
            # The best of n trials that are no better leads by up to √(2 ln n) standard errors.
            margin = np.sqrt(2 * np.log(len(self.trials)))
            complete = [first, *(one for one in complete[1:] if one.lead_over(first) > margin)]
        return min(complete, key=lambda trial: trial.rmse)

    def stop_asking(self) -> None:
        """Let running trials finish, and start no more once one is bound to."""
        if any(trial.state == "complete" for trial in self.trials):
            self.budget = len(self.trials)

    def next_fits(self) -> list[Fit]:
        """The next folds of each running trial. Empty once the search is over."""
        together = self._settings.batch
        if not self.trials and not self._settings.timeout:
            together = len(self._listed)  # no result of theirs can change what the others are
        while len(self._running) < together and len(self.trials) < self.budget:
            asked = self._ask_anew()
            self.trials.append(
                Trial(len(self.trials), asked.params, self.space.recipe(asked.params))
            )
            self._running.append((asked, self.trials[-1]))
        return [Fit(trial.recipe, fold) for _, trial in self._running for fold in self._due(trial)]

    def record(self, results: list[Result]) -> None:
        """Take the results of `next_fits`."""
        remaining = iter(results)
        for asked, trial in self._running:
            for result in list(islice(remaining, len(self._due(trial)))):
                if trial.state == "running":
                    self._advance(asked, trial, result)
            if trial.state != "running":
                value = trial.rmse if trial.state == "complete" else None
                states = {"pruned": TrialState.PRUNED, "failed": TrialState.FAIL}
                self._study.tell(asked, value, states.get(trial.state))
                self.on_trial(trial)
        self._running = [pair for pair in self._running if pair[1].state == "running"]

    def _due(self, trial: Trial) -> list[Fold]:
        """Listed trials are never pruned, so all of their folds can run at once."""
        done = len(trial.errors)
        return self.folds[done : None if trial.number < len(self._listed) else done + 1]

    def _ask_anew(self) -> optuna.Trial:
        """Samplers repeat good points of a discrete space. Pruning the repeats steers them on."""
        tried = [trial.params for trial in self.trials]
        for attempts_left in reversed(range(_ATTEMPTS)):
            asked = self._study.ask()
            if self.space.suggest(asked) not in tried or not attempts_left:
                break
            self._study.tell(asked, state=TrialState.PRUNED)
        return asked

    def _advance(self, asked: optuna.Trial, trial: Trial, result: Result) -> None:
        if result.problem:
            trial.state, trial.problem = "failed", result.problem
            return
        values, spreads = result.predicted
        trial.spreads.append(spreads)
        trial.errors.append(values - self.y[self.folds[len(trial.errors)].test])
        if len(trial.errors) == len(self.folds):
            trial.state = "complete"
            return
        asked.report(trial.rmse, step=len(trial.errors))
        # Listed trials set the bar for the others, and are themselves always scored in full.
        if asked.should_prune() and self._settings.prune and trial.number >= len(self._listed):
            trial.state = "pruned"


def _new_study(sampler: str, seed: int, listed: int) -> optuna.Study:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    start = {} if sampler == "random" else {"n_startup_trials": max(listed, 6)}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
        return optuna.create_study(
            sampler=getattr(optuna.samplers, _SAMPLERS[sampler])(seed=seed, **start),
            pruner=optuna.pruners.SuccessiveHalvingPruner(min_resource=2, reduction_factor=2),
        )
