"""What the benchmarks share."""

import time
from collections.abc import Callable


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
    target = f"at least {least:g}" if least else f"at most {most:g}"
    print(f"{label}: {value:,.4g} ({target}: {'met' if least <= value <= most else 'MISSED'})")
