"""`qspr train` and `qspr predict` beside QSPRpred and chemprop, as whole processes.

Run: python benchmarks/peers.py QSPRPRED_PYTHON [CHEMPROP], each from an environment of its own.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from public import TABLES, split_table
from timing import QSPR, judge, whole_process

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
QSPRPRED = [sys.argv[1], Path(__file__).resolve().with_name("run_qsprpred.py")]
CPU_SHARES = {"esol": 0.5, "lipophilicity": 0.5}


def chemprop(table: Path, folder: Path) -> str:
    """With its defaults. A tenth of the training rows is its validation set."""
    frame = pd.read_csv(table)
    frame.loc[frame[frame.split == "train"].sample(frac=0.1, random_state=0).index, "split"] = "val"
    frame.to_csv(marked := table.with_suffix(".chemprop.csv"), index=False)
    columns = ["-s", "smiles", "--target-columns", "y", "--splits-column", "split"]
    command = [sys.argv[2], "train", "-i", marked, "-o", ".", *columns, "--num-workers", "0"]
    cost = whole_process(command, folder, **ONE_THREAD)
    predicted = pd.read_csv(folder / "model_0" / "test_predictions.csv").y.to_numpy()
    rmse = np.sqrt(np.mean((predicted - frame.y[frame.split == "test"]) ** 2))
    return f"chemprop {rmse:.3g} in {cost.cpu:.0f} s"


def predicting(scratch: Path) -> None:
    many = pd.read_csv(split_table("lipophilicity", 0, scratch))[["smiles"]]
    many.to_csv(scratch / "many.csv", index=False)
    many[:1].to_csv(scratch / "one.csv", index=False)
    seconds = {
        tool: [
            whole_process([*command, scratch / rows], scratch / f"{tool}-esol").wall
            for rows in ("one.csv", "many.csv")
        ]
        for tool, command in (
            ("qspr", [*QSPR, "predict", "m"]),
            ("qsprpred", [*QSPRPRED, "predict"]),
        )
    }
    ours, theirs = (1000 * (pair[1] - pair[0]) / len(many) for pair in seconds.values())
    print(f"Predicting: {ours:.2f} ms a molecule, and QSPRpred {theirs:.2f} ms")
    judge("Seconds for one molecule", seconds["qspr"][0], most=3)
    judge("Times as fast as QSPRpred per molecule", theirs / ours, least=2)


with TemporaryDirectory() as name:
    scratch = Path(name)
    for dataset in TABLES:
        table, folder = split_table(dataset, 0, scratch), scratch / f"qspr-{dataset}"
        ours = whole_process(
            [*QSPR, "train", table, "--target=y", "--name=m", "report=false"], folder
        )
        rmse = json.loads((folder / "outputs/m/1/summary.json").read_text())["scores"]["test"][
            "rmse"
        ]
        theirs = whole_process(
            [*QSPRPRED, "train", table], scratch / f"qsprpred-{dataset}", **ONE_THREAD
        )
        print(
            f"{dataset}, RMSE and CPU time: qspr {rmse:.3g} in {ours.cpu:.1f} s;",
            f"QSPRpred {float(theirs.output.split()[-1]):.3g} in {theirs.cpu:.1f} s;",
            chemprop(table, scratch / f"chemprop-{dataset}") if sys.argv[2:] else "",
        )
        judge(
            "  Share of QSPRpred's CPU time", ours.cpu / theirs.cpu, most=CPU_SHARES.get(dataset, 1)
        )
    predicting(scratch)
