"""Settling a study before its first fit: the features, the folds, and what is searched."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from qspr.components import Candidate, Component, Preprocessing, Range
from qspr.config import Config
from qspr.errors import InputError
from qspr.featurizers.compute import Features, compute_features
from qspr.inputs.dataset import Dataset
from qspr.inputs.layout import Kind
from qspr.search.space import Space
from qspr.settings import Settings
from qspr.validation.plan import Plan, make_plan

FeatureSets = dict[str, tuple[Component, ...]]
# Trials by rows. Above 1,000 a hold-out replaces the outer folds, and frees time.
_BUDGETS = ((150, 14), (300, 10), (1000, 7), (6000, 10), (float("inf"), 4))
_FEW_ROWS = 1500
_PLAIN = "plain descriptors"
_FOREST_ROWS, _FOREST_COLUMNS = 4000, 300


@dataclass(frozen=True)
class Prepared:
    """All that is settled before the first fit."""

    dataset: Dataset
    feature_sets: FeatureSets
    features: dict[str, Features]
    plan: Plan
    space: Space
    baselines: dict[str, Space]
    comparisons: dict[str, Space]
    budget: int


def prepare(config: Config, dataset: Dataset, searching: bool) -> Prepared:
    settings, kind, rows = config.settings, dataset.inputs.layout.kind, len(dataset.used)
    own = feature_sets(settings, kind, rows, searching)
    sets, comparisons = dict(own), {}
    for label, rival in config.comparisons.items() if settings.report else []:
        theirs = feature_sets(rival, kind, rows, searching)
        known = {repr(parts): key for key, parts in sets.items()}
        labels = [known.get(repr(parts), f"{key} ({label})") for key, parts in theirs.items()]
        sets |= dict(zip(labels, theirs.values(), strict=True))
        comparisons[label] = search_space(rival, dataset, labels, searching)

    features = {}
    for label, parts in sets.items():
        featurizers = [part.build() for part in parts]
        features[label] = compute_features(featurizers, dataset.inputs, settings.pool)
        dataset = dataset.without(features[label].problems)
    features[_PLAIN] = _plain_descriptors([features[label] for label in own], dataset)
    space = search_space(settings, dataset, list(own), searching)
    return Prepared(
        dataset=dataset,
        feature_sets=sets,
        features=features,
        plan=make_plan(dataset, features[_PLAIN], settings.validation, settings.seed),
        space=space,
        baselines=baselines(features[_PLAIN], settings.seed) if settings.report else {},
        comparisons=(space.itemised() if settings.report else {}) | comparisons,
        budget=trial_budget(settings, space, rows, searching),
    )


def without_idle_workers(config: Config, dataset: Dataset, searching: bool) -> Config:
    """A few quick fits are done before workers would have started."""
    settings, kind, rows = config.settings, dataset.inputs.layout.kind, len(dataset.used)
    if searching or settings.report or settings.pool or settings.selector.candidates:
        return config
    (featurizers,) = feature_sets(settings, kind, rows, searching).values()
    if rows > _FEW_ROWS or settings.validation.scheme == "nested_loo":
        return config
    if not all(part.builder().safe for part in featurizers):
        return config
    return replace(config, settings=settings.model_copy(update={"workers": 1}))


def wants_numbers_only(settings: Settings) -> bool:
    return [one.option for one in settings.featurizer.candidates.values()] == ["columns"]


def feature_sets(settings: Settings, kind: Kind, rows: int, searching: bool) -> FeatureSets:
    """Each choice of featurizers by label, once for each combination of their searched values."""
    sets: FeatureSets = {}
    for choice, parts in settings.featurizer.choices(kind, rows).items():
        axes = {}
        for name, part in parts.items():
            if kind not in part.builder().kinds:
                raise InputError(f"featurizer={name} cannot describe a table of kind '{kind}'.")
            for key, values in part.space.items():
                if isinstance(values, Range):
                    raise InputError(
                        f"featurizer.{name}.{key} takes a list of values, not a range."
                    )
                axes[key] = values
        for point in product(*axes.values()):
            values_of = dict(zip(axes, point, strict=True))
            label = " ".join([choice, *(f"{key}={value}" for key, value in values_of.items())])
            sets[label] = tuple(
                _settled(part.fixed({key: values_of[key] for key in part.space}), kind)
                for part in parts.values()
            )
    return sets if searching else dict([next(iter(sets.items()))])


def _settled(featurizer: Component, kind: Kind) -> Component:
    params = featurizer.params | featurizer.build().settled(kind)
    return featurizer.model_copy(update={"params": params})


def search_space(
    settings: Settings, dataset: Dataset, features: list[str], searching: bool
) -> Space:
    kind, rows = dataset.inputs.layout.kind, len(dataset.used)

    def adapted(candidate: Candidate) -> Candidate:
        by_table: dict[str, Any] = {
            "compress_tails": kind not in ("numeric", "binary"),
            "max_missing": 1.0 if dataset.inputs.layout.features else 0.2,
        }
        given = candidate.preprocess.model_dump(exclude_none=True)
        return candidate.model_copy(update={"preprocess": Preprocessing(**by_table | given)})

    selectors = {
        choice: {name: adapted(part) for name, part in parts.items()}
        for choice, parts in settings.selector.choices(kind, rows).items()
    }
    models = {
        name: adapted(parts[name]) for name, parts in settings.model.choices(kind, rows).items()
    }
    trusted = settings.model.rule(kind, rows).trusted
    return Space(features, selectors, models, settings.seed, searching, trusted)


def trial_budget(settings: Settings, space: Space, rows: int, searching: bool) -> int:
    if not searching:
        return 1
    usual = next(trials for most, trials in _BUDGETS if rows <= most)
    if not space.trusts_first:  # models that were not chosen for needing no tuning
        usual *= 2
    return settings.search.trials or max(usual, len(space.defaults()))


def _plain_descriptors(choices: list[Features], dataset: Dataset) -> Features:
    """The first featurizer's descriptors, with the table's own numbers."""
    features = min(choices, key=lambda one: len(one.columns))
    blocks = np.array(list(features.columns.values()))
    own = np.isin(features.names, dataset.inputs.layout.features)
    kept = own | (blocks == blocks[0])
    columns = {name: features.columns[name] for name in features.names[kept]}
    return Features(features.values[:, kept], columns, features.problems)


def baselines(features: Features, seed: int) -> dict[str, Space]:
    """The training mean, and scikit-learn's default forest. It samples a huge table."""
    keep_all = Preprocessing(max_constant=1, max_correlation=1, compress_tails=False)
    rows, columns = features.values.shape
    forest = {
        "max_samples": _FOREST_ROWS / rows if rows > _FOREST_ROWS else None,
        "max_features": min(_FOREST_COLUMNS / columns, 1.0),
    }
    return {
        label: Space(
            [_PLAIN],
            {"none": {}},
            {option: Candidate(group="model", option=option, params=params, preprocess=keep_all)},
            seed,
        )
        for label, option, params in (
            ("mean", "mean", {}),
            ("random forest", "random_forest", forest),
        )
    }
