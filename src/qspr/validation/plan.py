"""Which rows train and which rows judge, decided before any model is fitted."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

from qspr.chem.similarity import clusters, scaffolds
from qspr.errors import InputError
from qspr.featurizers.compute import Features
from qspr.inputs.dataset import Dataset
from qspr.learn.preprocess import Preprocessor
from qspr.settings import ValidationSettings
from qspr.validation.splits import Fold, holdout, k_folds, merged_groups

MAX_NESTED_ROWS = 1000
MAX_NESTED_ROWS_BESIDE_TEST = 200
_MIN_GROUPS = 4  # so that an inner fold of an outer fold still has two


@dataclass(frozen=True)
class Plan:
    train: np.ndarray
    test: np.ndarray
    outer: list[Fold]
    """The outer folds of nested cross-validation, over the training rows. May be empty."""
    groups: np.ndarray
    inner_count: int
    seed: int
    splitter: str
    own_test: bool
    shared: list[str]
    """Rows of the user's own test set whose duplicates, or group, are among the training rows."""

    def inner(self, rows: np.ndarray) -> list[Fold]:
        return k_folds(rows, self.groups, self.inner_count, self.seed)

    def honest_folds(self) -> dict[str, list[Fold]]:
        folds = {"test": [Fold(self.train, self.test)] * bool(len(self.test)), "nested": self.outer}
        return {kind: some for kind, some in folds.items() if some}

    def folds(self) -> dict[str, list[Fold]]:
        """The folds behind each of a study's scores."""
        optimistic = {"search": self.inner(self.train), "train": [Fold(self.train, self.train)]}
        return self.honest_folds() | optimistic

    def describe(self) -> str:
        parts = []
        if len(self.test):
            whose = "your own test set" if self.own_test else f"a {self.splitter} hold-out"
            parts.append(f"{whose} of {len(self.test)} rows")
        if self.outer:
            folds = f"{len(self.outer)} {self.splitter} folds of {len(self.train)} rows"
            parts.append(f"nested cross-validation on {folds}")
        return ", and ".join(parts)


def make_plan(
    dataset: Dataset, features: Features, settings: ValidationSettings, seed: int
) -> Plan:
    rows, scheme, splitter = dataset.used, settings.scheme, settings.splitter
    if splitter == "auto":
        splitter = "group" if dataset.groups else "random"
    families = np.array(dataset.inputs.families, object)
    groups = np.full(len(dataset.y), -1)
    groups[rows] = merged_groups(list(families[rows]), *_kin(dataset, features, splitter, seed))

    own_test = bool(dataset.is_test[rows].any()) and scheme in ("auto", "holdout")
    if own_test:
        train, test = rows[~dataset.is_test[rows]], rows[dataset.is_test[rows]]
    elif scheme == "holdout" or (scheme == "auto" and len(rows) > MAX_NESTED_ROWS):
        train, test = holdout(rows, groups, settings.test_fraction, seed)
    else:
        train, test = rows, rows[:0]
    if (distinct := len(set(groups[train]))) < _MIN_GROUPS:
        raise InputError(
            f"{dataset.table.source}: the {len(train)} training rows form {distinct} independent "
            f"groups under the {splitter} splitter, and cross-validation needs {_MIN_GROUPS}."
        )
    nested = not len(test) or (scheme == "auto" and len(train) <= MAX_NESTED_ROWS_BESIDE_TEST)
    count = len(train) if scheme == "nested_loo" else settings.folds

    def kinship(row: int) -> set[str]:
        grouped = dataset.groups and own_test and [f"group {dataset.groups[row].casefold()}"]
        return {families[row], *(grouped or [])}

    seen = set().union(*map(kinship, train))
    return Plan(
        train=train,
        test=test,
        outer=k_folds(train, groups, count, seed) if nested else [],
        groups=groups,
        inner_count=settings.inner_folds,
        seed=seed,
        splitter=splitter,
        own_test=own_test,
        shared=[dataset.inputs.labels[row] for row in test if seen & kinship(row)],
    )


def _kin(
    dataset: Dataset, features: Features, splitter: str, seed: int
) -> list[Sequence[Hashable]]:
    """Labellings of the used rows that say which, beyond duplicates, must stay together."""
    kind = dataset.inputs.layout.kind
    rows, has_smiles = dataset.used, kind in ("molecule", "polymer")
    smiles = dataset.inputs.take(rows).keys
    kin: list[Sequence[Hashable]] = []
    systems = [tuple(dict(one.components)) for one in dataset.inputs.take(rows).structures if one]
    if dataset.groups and splitter != "random":
        labels = pd.Series([dataset.groups[row].casefold() for row in rows], rows, object)
        if kind == "mixture":  # a pure component that ends many series would chain them into one
            ends_many = labels.groupby(np.array(smiles)).transform("nunique") > 1
            labels = labels.mask(ends_many & (np.array([*map(len, systems)]) == 1), labels.index)
        kin.append(labels.tolist())
    elif splitter == "group" and kind == "mixture":
        kin.append(systems)
    elif splitter == "group":
        raise InputError("validation.splitter=group needs a column: name it with --group.")
    if splitter == "scaffold":
        if not has_smiles:
            raise InputError("validation.splitter=scaffold needs a column of SMILES.")
        kin.append(scaffolds(smiles))
    if splitter == "cluster" and has_smiles:
        kin.append(clusters(smiles))
    elif splitter == "cluster":
        points = Preprocessor(compress_tails=True).fit_transform(features.values[rows])
        count = max(5, round(np.sqrt(len(rows))))
        kin.append(KMeans(count, random_state=seed).fit_predict(points).tolist())
    return kin
