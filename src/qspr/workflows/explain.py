"""Explaining the winner, and the comparisons that are to stand beside it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from qspr.chem.structure import Structure
from qspr.console import progress
from qspr.errors import unknown
from qspr.featurizers.compute import compute_features
from qspr.learn import effects
from qspr.learn.factors import Factors
from qspr.learn.pipeline import predict, regressor_of
from qspr.parallel import ordered_map
from qspr.report.explanation import Explanation, judged_on_test
from qspr.report.findings import Findings, Fitted
from qspr.search.bench import Bench
from qspr.search.curves import learning_curve
from qspr.workflows.prepare import FeatureSets

_SHOWN, _SAMPLE_ROWS, _JUDGING_ROWS, _SHAP_ROWS = 8, 300, 100, 40
_MOST_COMPONENTS = 30


@dataclass(frozen=True)
class _Subject:
    """A fitted pipeline as a function of what a chemist would vary."""

    pipeline: Pipeline
    mixing: np.ndarray | None
    """For mixtures, whose first columns are then fractions: each component's descriptors."""

    def __call__(self, X: np.ndarray) -> np.ndarray:
        if self.mixing is not None:
            shares, numbers = np.hsplit(X, [len(self.mixing)])
            descriptors = shares @ np.nan_to_num(self.mixing)
            descriptors[shares @ np.isnan(self.mixing) > 0] = np.nan
            X = np.hstack([descriptors, numbers])
        return predict(self.pipeline, X)


def explain(findings: Findings, bench: Bench, featurizers: FeatureSets) -> dict[str, Explanation]:
    models = {findings.label: findings.trained}
    for label in findings.settings.show.explain:
        if label not in findings.comparisons:
            raise unknown("comparison in show.explain", label, findings.comparisons)
        models[label] = findings.fitted(findings.comparisons[label].recipe)
    plan, random = findings.plan, np.random.default_rng(findings.plan.seed)
    sample = random.permutation(plan.train)[:_SAMPLE_ROWS]
    judging = (random.permutation(plan.test) if judged_on_test(plan) else sample)[:_JUDGING_ROWS]
    tasks = []
    for label, fitted in models.items():
        subject, table, parts = _subject(findings, fitted, featurizers, np.append(sample, judging))
        known, judged = table.iloc[: len(sample)], table.iloc[len(sample) :]
        relevance = _relevance(fitted, known, findings.dataset.y[sample])
        factors = Factors.of(known.to_numpy(), relevance, parts)
        y, with_shap = findings.dataset.y[judging], label == findings.label
        tasks.append((subject, known, judged.to_numpy(), y, factors, plan.seed, with_shap))
    explanations = {}
    with progress("Explaining", len(models), "models") as bar:
        found = ordered_map(_effects, tasks, bench.workers)
        for fields, (label, fitted) in zip(found, models.items(), strict=True):
            curve = learning_curve(fitted.recipe, bench, plan)
            explanations[label] = Explanation(**fields, curve=curve)
            bar.update()
    return explanations


def _subject(
    findings: Findings, fitted: Fitted, featurizers: FeatureSets, rows: np.ndarray
) -> tuple[_Subject, pd.DataFrame, np.ndarray]:
    """The model, its inputs in these rows with the gaps filled, and which of them are parts."""
    inputs, mixing = findings.dataset.inputs.take(rows), None
    layout, shares = inputs.layout, inputs.shares()
    table = pd.DataFrame(fitted.features.values[rows], rows, fitted.features.names)
    parts = table.columns.get_indexer(layout.composition)
    if layout.kind == "mixture" and 1 < shares.shape[1] <= _MOST_COMPONENTS:
        pure: list[Structure | None] = [Structure(key, key, frozenset(), 0) for key in shares]
        components = replace(inputs.take(np.zeros(len(pure), int)), structures=pure)
        built = [part.build() for part in featurizers[fitted.recipe.features]]
        described = compute_features(built, components, findings.settings.pool)
        mixing = described.values[:, : table.shape[1] - len(layout.features)].astype(float)
        table = pd.concat([shares.set_axis(rows), table[list(layout.features)]], axis=1)
        parts = np.arange(len(pure))
    table = table.where(table.abs() < 1e30)
    return _Subject(fitted.pipeline, mixing), table.fillna(table.median()).fillna(0), parts


def _relevance(fitted: Fitted, table: pd.DataFrame, y: np.ndarray) -> np.ndarray:
    """A first guess at which columns matter: the regressor's own, or else their correlation."""
    regressor, X = regressor_of(fitted.pipeline), table.to_numpy(float)
    own = getattr(regressor, "feature_importances_", getattr(regressor, "coef_", ()))
    used = table.columns.get_indexer(fitted.input_names)
    correlation = abs((y - y.mean()) @ X) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), np.inf)
    if (used < 0).any():
        return np.asarray(correlation)
    relevance = np.zeros(X.shape[1])
    relevance[used] = abs(np.ravel(own)) if np.size(own) == len(used) else correlation[used]
    return relevance


def _effects(
    model: _Subject,
    known: pd.DataFrame,
    judged: np.ndarray,
    y: np.ndarray,
    factors: Factors,
    seed: int,
    with_shap: bool,
) -> dict[str, Any]:
    rises = effects.permutation_importance(model, judged, y, factors, seed)
    top = np.argsort(-rises, kind="stable")[:_SHOWN]
    factors, X = factors.only(top), known.to_numpy()
    names, shap = list(known.columns[factors.columns]), None
    curves = (effects.accumulated_local_effects(model, X, factors, at) for at in range(len(top)))
    if with_shap:
        values = effects.shap_values(model, X[:_SHAP_ROWS], X[::-1], factors, seed).values
        shap = pd.DataFrame(values, known.index[:_SHAP_ROWS], [*names, "all other inputs"])
        shap = shap.iloc[:, : len(names) + (len(names) < np.sum(np.ptp(X, axis=0) > 0))]
    return {
        "importance": pd.Series(rises[top], names),
        "followers": {
            name: len(one.followers) for name, one in zip(names, factors.members, strict=True)
        },
        "values": known[names],
        "effects": {
            name: pd.Series(curve[1], curve[0]) for name, curve in zip(names, curves, strict=True)
        },
        "shap": shap,
    }
