"""What the benchmarks share."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

QSPR = [sys.executable, "-m", "qspr"]


def cpu_seconds(job: Callable[[], object], repeats: int = 3) -> float:
    """The least CPU time of a few runs, after one that warms compiled code."""
    job()
    times = []
    for _ in range(repeats):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return min(times)


def judge(label: str, value: float, *, least: float = 0, most: float = float("inf")) -> None:
    limits = [f"at least {least:g}"] * bool(least) + [f"at most {most:g}"] * (most < float("inf"))
    target = ", ".join(limits)
    print(
        f"{label}: {value:,.4g} ({target}: {'met' if least <= value <= most else 'MISSED'})",
        flush=True,
    )


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """The peak of all its processes together. Shared pages count once."""
    output: str


def whole_process(command: list, folder: Path, **variables: str) -> Cost:
    """Run a command in `folder`, with a descriptor cache of that folder's own."""
    folder.mkdir(exist_ok=True)
    environment = os.environ | {"QSPR_CACHE_DIR": str(folder / "cache")} | variables
    before, started, peak = sum(os.times()[2:4]), time.perf_counter(), 0
    with (folder / "out.txt").open("w") as out, (folder / "err.txt").open("w") as err:
        process = psutil.Popen(
            [*map(str, command)], cwd=folder, env=environment, stdout=out, stderr=err
        )
        while True:
            try:
                status = process.wait(0.25)
                break
            except psutil.TimeoutExpired:
                with suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(one.memory_full_info().pss for one in family))
    wall, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - before
    if status:
        raise RuntimeError((folder / "err.txt").read_text()[-2000:])
    return Cost(wall, cpu, peak / 1e6, (folder / "out.txt").read_text())
