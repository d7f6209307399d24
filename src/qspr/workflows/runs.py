"""The leaderboard of a workspace's studies."""

import pandas as pd

from qspr.tracking.registry import champions
from qspr.tracking.runs import finished_sweeps
from qspr.tracking.store import connect

_COLUMNS = {
    "study": "study",
    "version": "version",
    "verdict": "verdict",
    "test.rmse": "test RMSE",
    "test.r2": "test R²",
    "nested.rmse": "nested RMSE",
    "nested.r2": "nested R²",
    "search.rmse": "search RMSE (optimistic)",
    "winner": "winner",
}


def leaderboard(name: str | None) -> str:
    client = connect()
    sweeps = finished_sweeps(client, name)
    if sweeps.empty:
        return "No study has finished yet."
    reigning = sweeps["study"].map(champions(client)) == sweeps["version"]
    sweeps["version"] += pd.Series(" champion", sweeps.index).where(reigning, "")
    shown = sweeps.sort_values(["study", "search.rmse"]).filter(_COLUMNS).rename(columns=_COLUMNS)
    return str(shown.to_string(index=False, na_rep="", float_format="{:.3g}".format))
