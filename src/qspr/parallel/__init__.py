"""The one ordered map that runs all parallel work: on processes here, or on a Dask cluster."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeAlias, TypeVar

from qspr.errors import InputError, WorkerLost
from qspr.parallel.cluster import Cluster, connected
from qspr.parallel.processes import Processes, started
from qspr.parallel.worker import one_thread, time_limit

__all__ = ["InputError", "Shared", "Workers", "one_thread", "ordered_map", "time_limit"]

Result = TypeVar("Result")
Workers: TypeAlias = int | str | None
"""A number of processes (None: one per core), or a Dask scheduler's address."""


class Shared(Generic[Result]):
    """A large argument of many tasks. It travels once, and their function gets its `value`."""

    def __init__(self, value: Result) -> None:
        self.value = value
        self._handles: dict[object, Any] = {}
        self._lock = threading.Lock()

    def handle(self, pool: Processes | Cluster) -> Any:
        with self._lock:
            if pool not in self._handles:
                self._handles[pool] = pool.share(self.value)
            return self._handles[pool]


def ordered_map(
    function: Callable[..., Result],
    tasks: Sequence[tuple[Any, ...]],
    workers: Workers,
    *,
    lost: Callable[..., Result] | None = None,
    isolated: bool = False,
) -> Iterator[Result]:
    """`function(*task)` for each task, in order. `lost(*task)` stands in if its worker dies.

    One worker means this process, unless the tasks must be `isolated`. Every task gets one native
    thread, so results do not depend on the workers.
    """
    if not tasks or (workers == 1 and not isolated):
        for task in tasks:
            with one_thread():
                result = function(*(one.value if isinstance(one, Shared) else one for one in task))
            yield result
        return
    pool = connected(workers) if isinstance(workers, str) else started(workers)

    def attempt(task: tuple[Any, ...]) -> Result:
        try:
            return pool.run(
                function,
                tuple(one.handle(pool) if isinstance(one, Shared) else one for one in task),
            )
        except WorkerLost:
            if lost is None:
                raise
            return lost(*task)

    with ThreadPoolExecutor(pool.size) as threads:
        futures = [threads.submit(attempt, task) for task in tasks]
        try:
            for future in futures:
                yield future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            pool.release(abort=any(future.running() for future in futures))
