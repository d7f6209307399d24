"""Workers on a Dask cluster."""

import warnings
from collections.abc import Callable
from copy import copy
from functools import cache, partial
from typing import Any, TypeVar

from qspr.errors import InputError, WorkerLost
from qspr.parallel.worker import become_worker, one_thread

Result = TypeVar("Result")


class Cluster:
    size = 256  # tasks in flight

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError('cluster= needs Dask: pip install "qspr[cluster]"') from error
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at cluster={address}.") from error

    def run(self, function: Callable[..., Result], task: tuple[Any, ...]) -> Result:
        from distributed import Future, KilledWorker

        # Dask would search plain arguments for keys, so only the shared ones are shown to it.
        shared = {at: one for at, one in enumerate(task) if isinstance(one, Future)}
        plain = {at: one for at, one in enumerate(task) if at not in shared}
        try:
            call = partial(_on_cluster, function, plain, list(shared))
            return self._client.submit(call, *shared.values(), pure=False).result()
        except KilledWorker as error:
            raise WorkerLost("a worker crashed, or ran out of memory") from error

    def share(self, value: object) -> Any:
        """As a task's result, which the scheduler can make again if its worker dies."""
        with warnings.catch_warnings(action="ignore"):  # that it is large
            return self._client.submit(partial(copy, value), pure=False)

    def release(self, abort: bool) -> None:
        if abort:
            self._client.close()
            connected.cache_clear()


connected = cache(Cluster)


def _on_cluster(
    function: Callable[..., Result], task: dict[int, Any], places: list[int], *shared: Any
) -> Result:
    become_worker()
    task = task | dict(zip(places, shared, strict=True))
    with one_thread():
        return function(*(task[at] for at in sorted(task)))
