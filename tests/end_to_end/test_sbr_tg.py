"""The rubber study. Its rows are synthetic, so the rule that made them is the oracle."""

import contextlib

import mlflow
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import qspr
from qspr.data.synthetic import HOMOPOLYMER_TG, fox_tg, synthetic_sbr
from qspr.learn.effects import accumulated_local_effects
from qspr.learn.factors import Factors
from qspr.tracking.store import tracking_uri
from support import refusal, run

PARTS = list(HOMOPOLYMER_TG)


@pytest.fixture(scope="module", autouse=True)
def study(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("sbr")):
        yield qspr.sweep(overrides=["experiment=sbr_tg", "search.trials=3", "workers=1"])


def suggested(*words):
    return run("suggest", "sbr_tg", *words).table().replace("", "nan").apply(_numbers)


def _numbers(column):
    with contextlib.suppress(ValueError):
        return column.astype(float)
    return column


def test_the_rows_follow_foxs_equation():
    rows = synthetic_sbr()
    by_hand = 1 / sum(rows[name] / 100 / tg for name, tg in HOMOPOLYMER_TG.items())
    assert (rows["Synthetic Tg (K)"] - by_hand).std() == pytest.approx(1.5, abs=0.3)
    assert np.allclose(rows[PARTS].sum(axis=1), 100)


def test_nine_models_stand_beside_the_mix_and_the_rules(study):
    summary = study.summary
    assert summary["scores"]["test"]["n"] == 24 and summary["scores"]["test"]["r2"] > 0.9
    assert len(summary["comparisons"]) == 9 and "synthetic" in repr(study)
    assert (
        max(summary["baselines"][rule]["test"]["rmse"] for rule in ("Fox", "Gordon-Taylor")) < 2.3
    )
    runs = mlflow.MlflowClient(tracking_uri()).search_runs(["1"], "tags.kind = 'comparison'")
    assert {one.info.run_name: one.data.metrics["test.r2"] for one in runs} == {
        f"compare: {label}": scores["test"]["r2"]
        for label, scores in summary["comparisons"].items()
    }


@pytest.mark.parametrize("part", range(4))
def test_ale_recovers_the_effects_of_the_rule(study, part):
    def model(X):
        return study.model.predict(pd.DataFrame(X, columns=PARTS)).prediction.to_numpy()

    X = synthetic_sbr()[PARTS].to_numpy()
    factors = Factors.of(X, np.ones(4), np.arange(4))
    ours, true = (accumulated_local_effects(one, X, factors, part)[1] for one in (model, fox_tg))
    assert abs(ours - true).max() < 0.1 * np.ptp(true)


def test_suggestions_reach_the_goal_within_the_bounds():
    found = suggested("--goal", 225, "--bound", "Styrene", 20, 25)
    assert len(found) == 5 and set(found.in_domain) == set(found.reached) == {"True"}
    assert np.allclose(found[PARTS].sum(axis=1), 100) and found.styrene.between(20, 25).all()
    assert np.allclose(found.prediction, 225, atol=0.25)
    assert pd.Series(fox_tg(found[PARTS].to_numpy())).between(found.lower, found.upper).all()
    assert found.cis_1_4.round().nunique() > 2


def test_an_unreachable_goal_is_called_so_with_the_nearest_value():
    assert "unreachable" in run("suggest", "sbr_tg", "--goal", 400).err
    nearest, highest = (suggested("--goal", goal).prediction[0] for goal in (400, "max"))
    assert (
        nearest == pytest.approx(highest)
        and highest > synthetic_sbr()["Synthetic Tg (K)"].max() - 3
    )
    assert "No composition sums" in refusal(
        "suggest", "sbr_tg", "--goal=min", "--bound", "styrene", 99, 100
    )
    assert "not min, max or a number" in refusal("suggest", "sbr_tg", "--goal", "high")


@pytest.mark.parametrize("goal", ["max", "min", "300"])
def test_candidates_are_ranked_by_expected_improvement(study, goal):
    rows = pd.DataFrame(
        [[45, 40, 5, 10], [60, 35, 2, 3], [5, 5, 45, 45], [1, 1, 1, 1]], columns=PARTS
    )
    found = qspr.suggest(study.model, goal, rows, by="improvement")
    assert found.problem.tolist()[-1].startswith("its fractions sum to 4")
    assert found.expected_improvement[:3].is_monotonic_decreasing
    loss = {"max": np.negative, "min": np.positive, "300": lambda y: abs(y - 300)}[goal]
    top, best = found.iloc[0], loss(synthetic_sbr()["Synthetic Tg (K)"]).min()
    draws = stats.norm.ppf(
        np.linspace(0, 1, 20001)[1:-1], top.prediction, (top.upper - top.lower) / 3.92
    )
    assert top.expected_improvement == pytest.approx((best - loss(draws)).clip(0).mean(), rel=0.01)
