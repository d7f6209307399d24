"""Every featurizer, selector and model, the report and the explanations, at three sizes.

Run: python benchmarks/breadth.py [WORD], for the cases that have WORD in their name. A cell is the
command line's seconds / the same call's in a warm Python / the command line's peak MB. A size is
left out where the one before took over four seconds in Python.
"""

import contextlib
import io
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import tables
from timing import QSPR, whole_process

import qspr
from qspr.paths import options

SIZES, TOO_SLOW = (100, 1000, 10_000), 4
HOLDOUT = ["validation=holdout", "report=false"]
TABLE_OF = {
    "backbone": tables.polymers,
    "columns": tables.numbers,
    "elements": tables.binaries,
    "xtb": lambda rows: tables.molecules(rows, links=2),
    "dft": lambda rows: tables.molecules(rows, links=1),
}


def named(group: str) -> list[str]:
    return [f"{group}={name}" for name in options(group) if name not in ("auto", "none", "mean")]


CASES = {
    name: ("featurize", TABLE_OF.get(name.split("=")[1], tables.molecules), [name])
    for name in named("featurizer")
}
CASES |= {
    name: ("train", tables.numbers, [name, "model=pls", *HOLDOUT]) for name in named("selector")
}
CASES |= {name: ("train", tables.numbers, [name, *HOLDOUT]) for name in named("model")}
CASES["ridge with report"] = ("train", tables.numbers, ["model=ridge", HOLDOUT[0], "explain=false"])
CASES["ridge with explanations"] = ("train", tables.numbers, ["model=ridge", HOLDOUT[0]])


def in_python(command: str, table: Path, overrides: list[str], cache: str) -> float:
    os.environ["QSPR_CACHE_DIR"] = cache
    started = time.perf_counter()
    with contextlib.redirect_stderr(io.StringIO()):
        getattr(qspr, command)(table, overrides=[*overrides, "dataset.target=y"])
    return time.perf_counter() - started


with TemporaryDirectory() as scratch, contextlib.chdir(scratch):
    tables.numbers(50).to_csv("warm.csv", index=False)
    in_python("train", Path("warm.csv"), [], "cache")
    print(f"| | {' | '.join(f'{rows:,} rows' for rows in SIZES)} |\n|---|---|---|---|")
    for number, (name, (command, make, overrides)) in enumerate(CASES.items()):
        if not all(word in name for word in sys.argv[1:]):
            continue
        cells, warm = [], 0.0
        for rows in SIZES:
            if warm > TOO_SLOW:
                cells.append("")
                continue
            make(rows).to_csv(table := Path(scratch, f"{number}-{rows}.csv"), index=False)
            output = ["-o", "out.parquet"] * (command == "featurize")
            words = [*QSPR, command, table, "--target=y", *output, *overrides]
            cost = whole_process(words, table.with_suffix(""))
            warm = in_python(command, table, overrides, str(table.with_suffix(".cache")))
            cells.append(f"{cost.wall:.1f} / {warm:.1f} / {cost.megabytes:.0f}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
