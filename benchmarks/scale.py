"""The default sweep and prediction at the usual size and at ten times it, on synthetic molecules.

Run: python benchmarks/scale.py [small|predict|large]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import tables
from timing import QSPR, Cost, judge, whole_process


def on_molecules(rows: int, folder: Path, *words: str) -> Cost:
    tables.molecules(rows).to_csv(table := folder.parent / f"{rows}.csv", index=False)
    cost = whole_process([*QSPR, *(word or table for word in words)], folder)
    print(
        f"{' '.join(words)}, {rows:,} rows: {cost.wall:.1f} s, {cost.megabytes:.0f} MB", flush=True
    )
    return cost


def sweep(rows: int, folder: Path, *overrides: str) -> Cost:
    return on_molecules(rows, folder, "sweep", "", "--target=y", "--name=m", *overrides)


def small(scratch: Path) -> None:
    judge("Seconds for 100 rows", sweep(100, scratch / "hundred").wall, most=60)
    whole = sweep(1000, scratch / "whole").wall
    judge("Seconds for 1,000 rows", whole, most=180)
    two, one = (sweep(1000, scratch / f"{n}", f"workers={n}", "explain=false").wall for n in (2, 1))
    judge("Share of the explanations", 1 - two / whole, most=0.25)
    judge("Two workers against one", one / two, least=1.7)
    tables.numbers(50, 4).to_csv(tiny := scratch / "tiny.csv", index=False)
    quick = [
        "model=ridge",
        "report=false",
        "validation=holdout",
        "validation.inner_folds=2",
        "workers=1",
    ]
    few, many = (
        whole_process(
            [*QSPR, "sweep", tiny, "--target=y", *quick, f"search.trials={n}"], scratch / f"t{n}"
        )
        for n in (10, 210)
    )
    judge(
        "Milliseconds for a trial, its two tiny fits included", (many.wall - few.wall) * 5, most=50
    )


def predict(scratch: Path) -> None:
    on_molecules(1000, scratch / "predict", "train", "", "--target=y", "--name=m", "report=false")
    for rows in (10_000, 100_000):
        cost = on_molecules(rows, scratch / "predict", "predict", "m", "", "-o", "out.csv")
    judge("MB to predict 100,000", cost.megabytes, most=2000)


def large(scratch: Path) -> None:
    judge("MB to sweep 40,000", sweep(40_000, scratch / "large").megabytes, most=8000)


with TemporaryDirectory() as folder:
    for part in (small, predict, large):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part(Path(folder))
