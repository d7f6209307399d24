"""The default sweep on the public tables: its error, intervals, domain, time and memory.

Run: python benchmarks/accuracy.py [SEED ...]. Seed 0, the peers' split, is also timed, with an
empty descriptor cache and the report. The default is 0 to 5.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from public import TABLES, split_table
from timing import QSPR, judge, whole_process

GOALS = dict(zip(TABLES, [0.45, 0.90, 0.57, 28], strict=True))
SECONDS = {"esol": 180, "lipophilicity": 600}


def tested(name: str, seed: int, scratch: Path) -> pd.DataFrame:
    command = [*QSPR, "sweep", split_table(name, seed, scratch), "--target=y", f"--out={seed}"]
    cost = whole_process([*command, f"report={seed == 0}"], scratch / name)
    rows = pd.read_csv(scratch / name / str(seed) / "predictions.csv").query("role == 'test'")
    rmse = np.sqrt(np.mean((rows.prediction - rows.y) ** 2))
    if seed == 0:
        judge(f"{name}, RMSE", rmse, most=GOALS[name])
        judge(f"{name}, seconds", cost.wall, most=SECONDS.get(name, 180))
        judge(f"{name}, MB", cost.megabytes, most=4000)
    relative, covered = (rows.prediction - rows.y) / rmse, rows.y.between(rows.lower, rows.upper)
    return rows.assign(table=name, seed=seed, rmse=rmse, relative=relative, covered=covered)


with TemporaryDirectory() as folder:
    seeds = [int(seed) for seed in sys.argv[1:]] or range(6)
    rows = pd.concat(tested(name, seed, Path(folder)) for seed in seeds for name in TABLES)
print(rows.pivot_table("rmse", "table", "seed").round(3))
print("Mean of the other splits:", rows.query("seed != 0").groupby("table").rmse.mean().to_dict())
judge("Coverage", rows.covered.mean(), least=0.93, most=0.97)
outside, inside = rows.groupby(rows.in_domain.astype(bool)).relative.apply(
    lambda e: np.sqrt(np.mean(e**2))
)
print(
    f"{1 - rows.in_domain.mean():.1%} are out of domain, with {outside / inside:.2f} times the RMSE"
)
