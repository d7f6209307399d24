"""What holds inside a task: one native thread, and a time limit."""

import faulthandler
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from threadpoolctl import ThreadpoolController

ENVIRONMENT = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
ENVIRONMENT["LOKY_MAX_MEMORY_LEAK_SIZE"] = "1e18"  # or it takes a late import for a leak
# glibc would hand each large array back to the system, and fault the next one in page by page.
ENVIRONMENT |= {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}
_in_worker = False


def become_worker() -> None:
    global _in_worker
    _in_worker = True
    os.environ.update(ENVIRONMENT)  # for the libraries that are yet to be loaded


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """End the worker if the block takes longer. Nothing gentler stops native code."""
    if not (_in_worker and seconds):
        yield
        return
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


def one_thread() -> Any:
    return _native_threads().limit(limits=1)


@cache
def _native_threads() -> ThreadpoolController:
    import sklearn.utils  # noqa: F401 (loads the BLAS and OpenMP libraries that are to be capped)

    return ThreadpoolController()
