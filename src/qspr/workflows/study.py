"""A finished study, as Python and the terminal show it."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from qspr.data.write import write_table
from qspr.model.model import Model
from qspr.model.storage import read_model
from qspr.report.wording import result_lines
from qspr.workflows.folder import write_json


@dataclass(frozen=True, repr=False)
class Study:
    out: Path

    def __repr__(self) -> str:
        return "\n".join(result_lines(self.summary))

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
        metrics = {
            kind: {
                key: round(value, 4) for key, value in scores.items() if isinstance(value, float)
            }
            for kind, scores in self.scores.items()
        }
        write_json(metrics, folder / "metrics.json")
        write_table(pd.read_csv(self.out / "parity.csv").round(3), folder / "parity.csv")
