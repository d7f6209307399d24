"""A finished study, as Python and the terminal show it."""

import json
from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd

from qspr.data.write import write_table
from qspr.model.model import Model
from qspr.model.storage import read_model
from qspr.report.wording import number, result_lines, with_unit
from qspr.validation.verdict import HONEST
from qspr.workflows.folder import write_json


@dataclass(frozen=True, repr=False)
class Study:
    out: Path

    def __repr__(self) -> str:
        return "\n".join(result_lines(self.summary))

    def _repr_html_(self) -> str:
        """In a notebook: the verdict, the honest scores beside their baselines, the parity plot."""
        summary, lines = self.summary, result_lines(self.summary)
        models = {self.name: self.scores} | summary["comparisons"] | summary["baselines"]
        rows = {
            (HONEST[kind], label): scores[kind]
            for kind in HONEST
            for label, scores in models.items()
            if kind in scores
        }
        table = pd.DataFrame.from_dict(rows, "index")[["rmse", "mae", "r2"]]
        table.columns = [
            with_unit("RMSE", summary["unit"]),
            with_unit("MAE", summary["unit"]),
            "R²",
        ]
        plot = self.out / "figures" / "parity.svg"
        image = b64encode(plot.read_bytes()).decode() if plot.exists() else None
        paragraphs = "".join(
            f"<p>{escape(line)}</p>" for line in (lines[0], *summary["notes"], lines[-1])
        )
        return (
            paragraphs
            + str(table.to_html(float_format=number))
            + (f'<img src="data:image/svg+xml;base64,{image}" alt="Parity plot">' if image else "")
        )

    @cached_property
    def summary(self) -> dict[str, Any]:
        return dict(json.loads((self.out / "summary.json").read_bytes()))

    @cached_property
    def model(self) -> Model:
        return read_model(self.out / "model")

    @property
    def name(self) -> str:
        return str(self.summary["name"])

    @property
    def scores(self) -> dict[str, dict[str, Any]]:
        return dict(self.summary["scores"])

    @property
    def verdict(self) -> str:
        return str(self.summary["verdict"])

    @property
    def model_uri(self) -> str:
        return str(self.summary["model_uri"])

    @property
    def predictions(self) -> pd.DataFrame:
        return pd.read_csv(self.out / "predictions.csv", keep_default_na=False, na_values=[""])

    @property
    def report(self) -> Path | None:
        file = self.out / "report.html"
        return file if file.exists() else None

    def export_metrics(self, folder: Path) -> None:
        """Rounded scores and the points of a parity plot, for DVC to compare between commits."""
        metrics: dict[str, Any] = {
            kind: {
                key: round(value, 4) for key, value in scores.items() if isinstance(value, float)
            }
            for kind, scores in self.scores.items()
        }
        metrics["compare"] = {
            label: {f"{kind}.rmse": round(one["rmse"], 4) for kind, one in scores.items()}
            for label, scores in self.summary["comparisons"].items()
        }
        write_json(metrics, folder / "metrics.json")
        write_table(pd.read_csv(self.out / "parity.csv").round(3), folder / "parity.csv")
