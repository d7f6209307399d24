"""One real sweep of a laboratory's file, and all that a user then does with it."""

import contextlib
import json
import re
import sys
from pathlib import Path

import mlflow
import numpy as np
import pandas as pd
import pytest

import qspr
from processes import program, server
from qspr.tracking.store import tracking_uri
from support import FILES, refusal, run

NAME, OUT = "lab-SADT_C", Path("outputs/lab-SADT_C/1")
COMMAND = ["sweep", "lab.csv", "--target", "SADT (°C)", "search.trials=5"]


@pytest.fixture(scope="module", autouse=True)
def printed(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("work space")):
        lines = (FILES / "lab_export.csv").read_bytes().rstrip(b";\r\n")
        Path("lab.csv").write_bytes(
            lines + b"\r\nbad;C1CC;5\r\n<script>odd</script>;CCOOC;900\r\nworse;CCO;<b>\r\n"
        )
        result = run(*COMMAND)
        assert result.status == 0, result.err
        yield result


@pytest.fixture
def summary():
    return json.loads((OUT / "summary.json").read_text())


def test_the_run_says_what_it_understood_and_what_to_do_next(printed):
    assert "'SADT (°C)' from molecules in 'Smiles'" in printed.err
    assert "not valid SMILES" in printed.err
    for expected in ("Honest score", str(OUT / "report.html"), f"qspr predict {NAME}"):
        assert expected in printed.out


def test_the_summary_agrees_with_the_predictions(summary):
    table = pd.read_csv(OUT / "predictions.csv")
    assert list(table)[3:] == [
        "role",
        "prediction",
        "lower",
        "upper",
        "in_domain",
        "nearest",
        "problem",
    ]
    assert summary["rows"] == {"read": 68, "used": 66, "skipped": 2}
    assert table.role.tolist()[-4:] == ["train", "skipped", "train", "skipped"]
    used = table[table.role == "train"]
    measured = used["SADT (°C)"].str.replace(",", ".").str.replace("–", "-").astype(float)
    nested = summary["scores"]["nested"]
    assert nested["rmse"] == pytest.approx(np.sqrt(((measured - used.prediction) ** 2).mean()))
    assert nested["coverage"] == measured.between(used.lower, used.upper).mean()
    assert set(summary["baselines"]) == {"mean", "random forest"}


def test_the_report_is_offline_and_keeps_text_as_text():
    page = (OUT / "report.html").read_text()
    assert all(source.startswith("data:") for source in re.findall(r'(?:src|href)="([^"]*)', page))
    assert "&lt;script&gt;odd" in page
    assert "<script" not in page
    for expected in ("Verdict:", "Baseline: random forest", "Search history", "Rows skipped"):
        assert expected in page


def test_awkward_rows_each_get_an_answer():
    table = run("predict", NAME, FILES / "to_predict.csv").table().set_index("id")
    assert list(table.index) == [f"{number:03}" for number in range(7, 17)]
    assert list(table.index[table.problem != ""]) == ["008", "010"]
    assert list(table.index[table.prediction == ""]) == ["008", "010"]
    assert set(table.loc[["011", "012", "013"], "in_domain"]) == {"False"}
    assert np.ptp(table.loc[["007", "015", "016"], "prediction"].astype(float)) < 1e-9
    assert table.loc["015", "note"] == "'=1+1"


def test_every_way_of_naming_the_model_predicts_alike():
    expected = qspr.load_model(NAME).predict(["OOC(C)(C)C"]).iloc[0]
    assert (expected.in_domain, expected.nearest) == (True, "CC(C)(C)OO")
    for model in (f"models:/{NAME}@champion", f"models:/{NAME}/1", OUT / "model"):
        row = run("predict", model, "--smiles", "CC(C)(C)OO").table().iloc[0]
        assert float(row.prediction) == pytest.approx(expected.prediction)
    assert f"Did you mean '{NAME}'" in refusal("predict", "lab-SADT", "--smiles", "C")
    assert "is the input table" in refusal("predict", NAME, "lab.csv", "-o", "lab.csv")


def test_mlflow_holds_the_run(summary):
    client = mlflow.MlflowClient(tracking_uri())
    parent = client.get_run(summary["run_id"])
    assert parent.info.status == "FINISHED"
    assert parent.data.metrics["nested.rmse"] == summary["scores"]["nested"]["rmse"]
    assert parent.data.params["search.trials"] == "5"
    assert {"data_hash", "versions.rdkit"} <= set(parent.data.tags)
    artifacts = {file.path for file in client.list_artifacts(summary["run_id"])}
    assert {"report.html", "config.yaml", "figures", "model"} <= artifacts
    assert len(client.search_runs([parent.info.experiment_id])) == 1 + 5
    assert "1 champion" in run("runs").out


def test_mlflow_serves_the_champion_in_a_fresh_process(monkeypatch):
    expected = qspr.load_model(NAME).predict("CCOO").prediction[0]
    monkeypatch.setenv("MLFLOW_TRACKING_URI", tracking_uri())
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    serve = [
        "mlflow",
        "models",
        "serve",
        "-m",
        f"models:/{NAME}@champion",
        "--env-manager",
        "local",
    ]
    with server(*serve, "--host", "127.0.0.1") as ask:
        answer = ask("/invocations", {"dataframe_records": [{"smiles": "CCOO"}, {"smiles": "?"}]})
    good, bad = json.loads(answer, parse_constant=pytest.fail)["predictions"]
    assert good["prediction"] == pytest.approx(expected)
    assert (bad["prediction"], bad["problem"]) == (None, "not valid SMILES")


def test_the_ui_shows_the_study(summary):
    with server("qspr", "ui") as ask:
        assert NAME in ask("/api/2.0/mlflow/registered-models/search")
        assert "Verdict" in ask(f"/get-artifact?path=report.html&run_uuid={summary['run_id']}")


def test_repeating_the_command_shows_the_finished_result(printed):
    again = run(*COMMAND, "workers=1")
    assert "already finished" in again.err
    assert again.out == printed.out


def test_a_browser_compares_trials_opens_the_report_and_finds_the_champion(summary):
    playwright = pytest.importorskip("playwright.sync_api", reason="needs qspr[services]")
    chromium = program("chromium")
    client = mlflow.MlflowClient(tracking_uri())
    experiment = client.get_experiment_by_name(NAME).experiment_id
    trials = client.search_runs([experiment], "tags.state = 'complete'")[:3]
    ids = json.dumps([trial.info.run_id for trial in trials], separators=",:")
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with server("qspr", "ui") as ask, playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=[loopback_only])
        page = browser.new_page(viewport={"width": 1500, "height": 1000})
        page.set_default_timeout(60_000)
        page.goto(f'{ask.url}/#/compare-runs?runs={ids}&experiments=["{experiment}"]')
        for text in (trials[0].info.run_name, "search.rmse", "Parallel Coordinates"):
            page.get_by_text(text).first.wait_for(state="attached")
        page.goto(f"{ask.url}/#/experiments/{experiment}/runs/{summary['run_id']}/artifacts")
        page.get_by_text("report.html").first.click()
        page.frame_locator("iframe").get_by_text("Verdict:").wait_for()
        page.goto(f"{ask.url}/#/models/{NAME}")
        page.get_by_text("champion").first.wait_for()
        browser.close()


def test_the_study_displays_in_a_notebook():
    page = qspr.sweep("lab.csv", "SADT (°C)", COMMAND[-1:])._repr_html_()
    assert all(part in page for part in ("Verdict:", "<table", "random forest", "<img"))


def test_the_report_answers_a_referee():
    page = (OUT / "report.html").read_text()
    parts = ["OECD validation", "Golbraikh-Tropsha", "with random seed 0", "What drives the"]
    assert [part for part in parts if part not in page] == []
    assert {"shap", "ale", "pearson", "importance", "learning-curves"} <= {
        file.stem for file in OUT.glob("figures/*.svg")
    }
