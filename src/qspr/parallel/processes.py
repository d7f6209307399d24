"""Workers on this machine."""

import faulthandler
import gc
import os
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from tempfile import NamedTemporaryFile
from typing import Any, TypeVar

import joblib
import loky

from qspr.errors import WorkerLost
from qspr.parallel.worker import ENVIRONMENT, become_worker

Result = TypeVar("Result")


class Processes:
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
                    1, initializer=_start_worker, initargs=(os.getpid(),), env=ENVIRONMENT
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


_pools: dict[object, Processes] = {}


def started(count: int | None) -> Processes:
    """Workers are kept for the next call, unless the workspace or the environment has changed."""
    size = count or loky.cpu_count(only_physical_cores=True)
    own = sorted(item for item in os.environ.items() if item[0].startswith("QSPR_"))
    if (key := repr([size, Path.cwd(), own])) not in _pools:
        while _pools:
            _pools.popitem()[1].release(abort=True)
        _pools[key] = Processes(size)
    return _pools[key]


def _start_worker(parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    become_worker()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    faulthandler.disable()
    gc.set_threshold(100_000)  # collecting often slows imports by a fifth
    threading.Thread(target=end_with_parent, daemon=True).start()
