"""What laboratories do to a study: kill it, move it, run two at once, fill the disk."""

import json
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import mlflow
import pytest

import qspr
from processes import environment, running, wait_until
from qspr.tracking.store import tracking_uri
from support import QUICK, peroxides, run, synthetic

COUNTED = """
import os, pathlib, time
from sklearn.linear_model import Ridge

class Counted(Ridge):
    def fit(self, X, y):
        with open("fits.log", "a") as log:
            log.write(".")
        while pathlib.Path("hold").exists() and os.path.getsize("fits.log") > 30:
            time.sleep(0.05)
        return super().fit(X, y)

class Crashing(Ridge):
    def fit(self, X, y):
        os.abort()

class Hanging(Ridge):
    def fit(self, X, y):
        time.sleep(600)
"""
SWEEP = ["sweep", "table.csv", "--target=y", "report=false", "validation=holdout"]


@pytest.fixture
def lab(workspace):
    synthetic().to_csv("table.csv", index=False)
    Path("conf/model").mkdir(parents=True)
    Path("lab_models.py").write_text(COUNTED)
    space = "space: {alpha: {low: 0.01, high: 10.0}}"
    for name, rest in (("Counted", space), ("Crashing", ""), ("Hanging", "")):
        Path(f"conf/model/{name.lower()}.yaml").write_text(f"_target_: lab_models.{name}\n{rest}")


def all_runs():
    client = mlflow.MlflowClient(tracking_uri())
    return client.search_runs([one.experiment_id for one in client.search_experiments()])


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_study_resumes_and_repeats_no_finished_fit(lab, blow):
    command = [*SWEEP, "model=counted", "search.trials=10", "search.prune=false", "workers=1"]
    Path("hold").touch()
    with running("qspr", *command) as process:
        wait_until(lambda: Path("fits.log").stat().st_size > 30)
        process.send_signal(blow)
        assert process.wait() in (-signal.SIGKILL, 130)
    Path("hold").unlink()
    other = run(*command, "seed=1")
    assert "Resuming" not in other.err
    assert "RUNNING" not in {one.info.status for one in all_runs()}
    Path("fits.log").write_text("")
    assert "Resuming" in run(*command).err
    assert Path("fits.log").stat().st_size == 10 * 5 + 2 - 30
    assert [one.info.status for one in all_runs()] == ["FINISHED"] * 22


def test_a_fit_that_crashes_or_hangs_costs_one_trial(lab):
    models = ["model=crashing,hanging,linear", "search.fit_limit=1", "validation.inner_folds=2"]
    result = run(*SWEEP, *models, "workers=2")
    assert result.err.count("its worker crashed, or passed search.fit_limit") == 2
    assert "linear on columns" in result.out


def test_two_first_sweeps_at_once_both_succeed(tmp_path):
    synthetic().to_csv(tmp_path / "table.csv", index=False)
    command = ["qspr", *SWEEP, *QUICK]
    with running(*command, cwd=tmp_path) as one, running(*command, "seed=1", cwd=tmp_path) as two:
        assert (one.wait(), two.wait()) == (0, 0)
    summaries = [json.loads(file.read_text()) for file in tmp_path.glob("outputs/*/*/summary.json")]
    assert sorted(one["model_uri"] for one in summaries) == [f"models:/table-y/{n}" for n in (1, 2)]


def test_a_moved_or_copied_workspace_keeps_working(workspace, tmp_path_factory, monkeypatch):
    first = qspr.train(synthetic(), "y", QUICK, name="m")
    expected, run_id = first.model.predict(synthetic()), first.summary["run_id"]
    moved = shutil.copytree(workspace, tmp_path_factory.mktemp("else where") / "100% mine")
    shutil.rmtree(workspace / "mlartifacts")
    monkeypatch.chdir(moved)
    assert qspr.load_model("m").predict(synthetic()).equals(expected)
    files = mlflow.MlflowClient(tracking_uri()).list_artifacts(run_id)
    assert "predictions.csv" in [file.path for file in files]
    assert qspr.train(synthetic(seed=1), "y", QUICK, name="m").model_uri == "models:/m/2"
    assert not qspr.load_model("models:/m/latest").predict(synthetic()).equals(expected)
    assert not (workspace / "mlartifacts").exists()


def test_a_full_disk_gives_a_clear_error_and_leaves_the_champion_whole(workspace):
    peroxides().to_csv("table.csv", index=False)
    command = ["train", "table.csv", "--target=sadt_c", "--name=m", "validation=holdout", *QUICK]
    run(*command)
    before = qspr.load_model("m").predict("CCOO")
    room = Path("mlflow.db").stat().st_size + 300_000  # for the store, but not for the next model
    failed = subprocess.run(
        ["qspr", *command, "model=random_forest", "model.n_estimators=500"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert failed.returncode == 1
    assert "The disk is full" in failed.stderr and "Traceback" not in failed.stderr
    assert qspr.load_model("m").predict("CCOO").equals(before)
    assert run(*command, "model=random_forest", "model.n_estimators=500").status == 0
