"""The one ordered map that runs all parallel work: on processes here, or on a Dask cluster."""

import faulthandler
import gc
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from functools import cache, partial
from pathlib import Path
from queue import SimpleQueue
from tempfile import NamedTemporaryFile
from typing import Any, Generic, TypeAlias, TypeVar

import joblib
import loky
from threadpoolctl import ThreadpoolController

from qspr.errors import InputError, WorkerLost

Result = TypeVar("Result")
Workers: TypeAlias = int | str | None
"""A number of processes (None: one per core), or a Dask scheduler's address."""

_ENVIRONMENT = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
_ENVIRONMENT["LOKY_MAX_MEMORY_LEAK_SIZE"] = "1e18"  # or it takes a late import for a leak
# glibc would hand each large array back to the system, and fault the next one in page by page.
_ENVIRONMENT |= {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}
_TASKS_ON_CLUSTER = 256
_in_worker = False


class Shared(Generic[Result]):
    """A large argument of many tasks. It travels once, and their function gets its `value`."""

    def __init__(self, value: Result) -> None:
        self.value = value
        self._handles: dict[object, Any] = {}
        self._lock = threading.Lock()

    def handle(self, pool: "_Processes | _Cluster") -> Any:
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
    pool = _cluster(workers) if isinstance(workers, str) else _processes(workers)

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


class _Processes:
    """Each process has an executor of its own, so that a crash costs only the task that it ran."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._executors: dict[int, loky.ProcessPoolExecutor] = {}
        self._idle: SimpleQueue[int] = SimpleQueue()
        for slot in range(size):
            self._idle.put(slot)

    def run(self, function: Callable[..., Result], task: tuple[Any, ...]) -> Result:
        slot = self._idle.get()
        try:
            if slot not in self._executors:
                self._executors[slot] = loky.ProcessPoolExecutor(
                    1, initializer=_start_worker, initargs=(os.getpid(),), env=_ENVIRONMENT
                )
            return self._executors[slot].submit(function, *task).result()
        except loky.process_executor.TerminatedWorkerError as error:
            self._executors.pop(slot, None)
            raise WorkerLost("a worker crashed, or ran out of memory") from error
        finally:
            self._idle.put(slot)

    def share(self, value: object) -> "_Mapped":
        return _Mapped(value)

    def release(self, abort: bool) -> None:
        while abort and self._executors:
            self._executors.popitem()[1].shutdown(kill_workers=True)


class _Mapped:
    """A value in a temporary file. Workers map its arrays, and so share their memory."""

    def __init__(self, value: object) -> None:
        self._file = NamedTemporaryFile(prefix="qspr-", suffix=".joblib")  # noqa: SIM115
        joblib.dump(value, self._file)
        self._file.flush()

    def __reduce__(self) -> tuple[Any, ...]:
        return joblib.load, (self._file.name, "r")


class _Cluster:
    size = _TASKS_ON_CLUSTER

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
            _cluster.cache_clear()


_cluster = cache(_Cluster)
_pools: dict[object, _Processes] = {}


def _processes(count: int | None) -> _Processes:
    """Workers are kept for the next call, unless the workspace or the environment has changed."""
    size = count or loky.cpu_count(only_physical_cores=True)
    own = sorted(item for item in os.environ.items() if item[0].startswith("QSPR_"))
    if (key := repr([size, Path.cwd(), own])) not in _pools:
        while _pools:
            _pools.popitem()[1].release(abort=True)
        _pools[key] = _Processes(size)
    return _pools[key]


def _start_worker(parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    global _in_worker
    _in_worker = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    faulthandler.disable()
    gc.set_threshold(100_000)  # collecting often slows imports by a fifth
    threading.Thread(target=end_with_parent, daemon=True).start()


def _on_cluster(
    function: Callable[..., Result], task: dict[int, Any], places: list[int], *shared: Any
) -> Result:
    global _in_worker
    _in_worker = True
    os.environ.update(_ENVIRONMENT)  # for the libraries that are yet to be loaded
    task = task | dict(zip(places, shared, strict=True))
    with one_thread():
        return function(*(task[at] for at in sorted(task)))


@cache
def _native_threads() -> ThreadpoolController:
    import sklearn.utils  # noqa: F401 (loads the BLAS and OpenMP libraries that are to be capped)

    return ThreadpoolController()
