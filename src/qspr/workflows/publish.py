"""Writing a study's results to its folder, to MLflow and to the registry."""

from typing import Any

import numpy as np
import pandas as pd

from qspr.cache import digest
from qspr.config import Config
from qspr.data.write import beside, write_table
from qspr.model.predictor import unpredicted
from qspr.model.storage import save_model
from qspr.report.findings import Findings
from qspr.report.wording import describe_recipe
from qspr.tracking.registry import add_pyfunc_flavour, register
from qspr.tracking.runs import StudyRun
from qspr.workflows.folder import StudyFolder


def publish(
    findings: Findings, config: Config, folder: StudyFolder, run: StudyRun
) -> dict[str, Any]:
    dataset, about, out = findings.dataset, findings.model.description, folder.path
    (out / "config.yaml").write_text(config.to_yaml(), "utf-8")
    write_table(beside(dataset.table.cells, _every_row(findings)), out / "predictions.csv")
    write_table(findings.parity()[["measured", "prediction", "score"]], out / "parity.csv")
    save_model(findings.model, out / "model")
    add_pyfunc_flavour(out / "model", about.versions)
    if config.settings.report:
        from qspr.report.page import write_report

        write_report(findings, out)

    summary = findings.summary()
    rmse = findings.outcome.winner.rmse
    # A score from other columns or another kind of split, perhaps a leaky one, is no rival.
    contest = digest(about.data_hash, about.layout.columns, findings.plan.splitter)
    version, champion = register(run, about.name, out / "model", contest, rmse)
    run.log(
        metrics={
            **findings.scores,
            "baseline": summary["baselines"],
            "compare": summary["comparisons"],
        },
        tags={
            "verdict": summary["verdict"],
            "winner": describe_recipe(about.recipe),
            "version": version,
        },
    )
    run.log_files([path for path in out.glob("[!.]*") if path.name != "model"])
    registered = {"model_uri": f"models:/{about.name}/{version}", "champion": champion}
    return registered | {"run_id": run.id} | summary


def _every_row(findings: Findings) -> pd.DataFrame:
    predictions, plan = findings.outcome.predictions, findings.plan
    frame = unpredicted(findings.dataset.problems)
    role = np.full(len(frame), "skipped")
    role[plan.train], role[plan.test] = "train", "test"
    for kind in ("nested" if plan.outer else "search", "test"):
        if kind in predictions:
            frame.loc[predictions[kind].index] = predictions[kind]
    frame.insert(0, "role", role)
    return frame
