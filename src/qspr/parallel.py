"""The one ordered map that runs all parallel work."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config
from threadpoolctl import ThreadpoolController

Result = TypeVar("Result")


def ordered_map(
    function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]], workers: int | None
) -> Iterator[Result]:
    """`function(*task)` for each task, in order, on `workers` processes (None: one per core).

    Every task gets one native thread, so results do not depend on the number of workers.
    """
    if workers == 1 or len(tasks) < 2:
        for task in tasks:
            with _native_threads().limit(limits=1):
                result = function(*task)
            yield result
        return
    with parallel_config("loky", inner_max_num_threads=1):
        pool = Parallel(
            workers or cpu_count(only_physical_cores=True),
            return_as="generator",
            batch_size=1,
            pre_dispatch="all",
        )
    yield from pool(delayed(function)(*task) for task in tasks)


@cache
def _native_threads() -> ThreadpoolController:
    import sklearn.utils  # noqa: F401 (loads the BLAS and OpenMP libraries that are to be capped)

    return ThreadpoolController()
