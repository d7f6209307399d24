"""Tables and helpers that many tests share."""

import contextlib
import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

from qspr.cli import main
from qspr.data.sources import bundled_file

ROOT = Path(__file__).parents[1]
FILES = ROOT / "tests" / "files"
QUICK = ["model=ridge", "search.trials=3", "report=false", "workers=1"]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def table(self):
        assert self.status == 0, self.err
        return pd.read_csv(io.StringIO(self.out), dtype=str, keep_default_na=False)


def run(*words):
    """The command line, in this process."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(word) for word in words])
    return Result(status, out.getvalue(), err.getvalue())


def refusal(*words):
    result = run(*words)
    assert result.status == 2, result
    return result.err


def shared(path):
    """A file of other people's data, which only some machines have."""
    file = ROOT.parent / "shared" / "data" / path
    if not file.exists():
        pytest.skip(f"needs {path}, which is not part of the repository")
    return file


def bundled(name):
    return pd.read_csv(bundled_file(name))


def peroxides():
    return bundled("peroxides.csv")[["name", "smiles", "sadt_c"]]


def synthetic(rows=60, columns=4, noise=0.1, seed=0):
    """y = 3·x0 − 2·x1 + noise."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")
    return frame.assign(y=3 * frame.x0 - 2 * frame.x1 + noise * random.normal(size=rows))
