"""The loader that MLflow's pyfunc flavour calls. Saved models name this module: do not move it."""

from pathlib import Path
from typing import Any

import pandas as pd

from qspr.model.storage import read_model


class ServedModel:
    def __init__(self, folder: Path) -> None:
        self.model = read_model(folder)

    def predict(self, rows: Any, params: object = None) -> pd.DataFrame:
        if isinstance(rows, dict):
            rows = pd.DataFrame({name: pd.Series(column) for name, column in rows.items()})
        frame = self.model.predict(rows, workers=1)
        # MLflow's server would write NaN, which is not JSON.
        return (
            frame.astype(object).where(frame.notna(), None)
            if frame.isna().any(axis=None)
            else frame
        )


def _load_pyfunc(path: str) -> ServedModel:
    return ServedModel(Path(path))
