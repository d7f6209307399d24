import mlflow
import pandas as pd
import pytest

import qspr
from qspr.search import bench
from qspr.tracking.store import tracking_uri
from support import synthetic

PLAIN = ["report=false", "validation=holdout"]


def trials_of(study):
    runs = mlflow.MlflowClient(tracking_uri())
    parent = runs.get_run(study.summary["run_id"])
    children = runs.search_runs(
        [parent.info.experiment_id], f"tags.mlflow.parentRunId = '{parent.info.run_id}'"
    )
    rows = [
        {"status": run.info.status, **run.data.tags, **run.data.params, **run.data.metrics}
        for run in children
    ]
    return (
        pd.DataFrame(rows)
        .sort_index(axis=1)
        .drop(columns="mlflow.parentRunId")
        .sort_values("mlflow.runName", ignore_index=True)
    )


@pytest.mark.parametrize("sampler", ["tpe", "gp", "random"])
def test_the_number_of_workers_changes_nothing(workspace, sampler):
    overrides = [f"search={sampler}", "model=svr,ridge", "search.trials=10", *PLAIN]
    one, two = (
        qspr.sweep(synthetic(), "y", [*overrides, f"workers={n}"], out=str(n)) for n in (1, 2)
    )
    assert one.summary["run_id"] != two.summary["run_id"]
    assert one.scores == two.scores
    pd.testing.assert_frame_equal(trials_of(one), trials_of(two))


def test_models_compete_with_their_own_parameters_and_weak_trials_are_pruned(workspace):
    study = qspr.sweep(
        synthetic(), "y", ["model=tree,ridge", "search.trials=16", "workers=1", *PLAIN]
    )
    trials = trials_of(study)
    assert len(trials) == study.summary["trials"] == 16
    assert study.summary["params"]["model"] == "ridge"
    assert (trials["ridge.alpha"].notna() == (trials.model == "ridge")).all()
    assert trials.query("state == 'pruned'").folds.between(2, 4).sum() > 0
    assert (
        trials["search.rmse"].min() == study.scores["search"]["rmse"] == pytest.approx(0.1, rel=0.3)
    )


@pytest.mark.parametrize(
    "fault", ["raise RuntimeError('no luck')", "return X[:, 0] * float('nan')"]
)
def test_a_failing_model_from_the_workspace_costs_only_its_trial(workspace, fault):
    module = f"faulty_{len(fault)}"
    (workspace / "conf/model").mkdir(parents=True)
    (workspace / "conf/model/faulty.yaml").write_text(f"_target_: {module}.Faulty")
    (workspace / f"{module}.py").write_text(
        "from sklearn.dummy import DummyRegressor\n"
        f"class Faulty(DummyRegressor):\n    def predict(self, X):\n        {fault}\n"
    )
    study = qspr.sweep(synthetic(), "y", ["model=faulty,linear", "workers=1", *PLAIN])
    assert trials_of(study).status.tolist() == ["FAILED", "FINISHED"]
    with pytest.raises(qspr.InputError, match="Every trial failed"):
        qspr.sweep(synthetic(), "y", ["model=faulty", "workers=1", *PLAIN])


def test_a_time_budget_ends_the_search(workspace):
    overrides = ["model=ridge", "search.trials=100000", "search.timeout=0.5", "workers=1", *PLAIN]
    assert 1 <= qspr.sweep(synthetic(), "y", overrides).summary["trials"] < 1000


def test_an_interrupted_study_resumes_to_the_same_result_without_repeating_a_fit(
    workspace, monkeypatch
):
    fits, limit, original = [], [None], bench.fit_front

    def counted(*arguments):
        if len(fits) == limit[0]:
            raise KeyboardInterrupt
        fits.append(None)
        return original(*arguments)

    def sweep(out):
        return qspr.sweep(
            synthetic(), "y", ["model=svr", "search.trials=12", "workers=1", *PLAIN], out=out
        )

    monkeypatch.setattr(bench, "fit_front", counted)
    whole, needed = sweep("whole"), len(fits)
    limit[0] = needed + 30
    with pytest.raises(KeyboardInterrupt):
        sweep("resumed")
    limit[0] = None
    resumed = sweep("resumed")
    assert len(fits) == 2 * needed
    assert resumed.scores == whole.scores
    pd.testing.assert_frame_equal(trials_of(resumed), trials_of(whole))


def test_the_default_recipe_yields_only_to_a_clearly_better_trial(workspace):
    overrides = ["search.trials=12", "workers=1", *PLAIN]
    noisy = qspr.sweep(synthetic(noise=3), "y", overrides, name="noisy")
    scores = trials_of(noisy)["search.rmse"]
    assert scores.min() < scores[0] == noisy.scores["search"]["rmse"]
    exact = qspr.sweep(
        synthetic(40, 12, noise=0).eval("y = y + x2 + x3 + x4 + x5 + x6"),
        "y",
        overrides,
        name="exact",
    )
    assert exact.scores["search"]["rmse"] < trials_of(exact)["search.rmse"][0]
