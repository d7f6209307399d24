"""The leave-one-out error of a subset, from the columns themselves, and the list of the best."""

from typing import NamedTuple

import numpy as np

from qspr.learn.compiler import compiled

DEPENDENT = 1e-10
"""A column this close to the span of the others adds nothing."""
TIE = 1e-9


class Path(NamedTuple):
    """The columns chosen so far. Neighbouring subsets share most of this work."""

    chosen: np.ndarray
    built: np.ndarray
    """The columns that `basis`, `residuals` and `leverages` are up to date for, then −1."""
    basis: np.ndarray
    residuals: np.ndarray
    leverages: np.ndarray


class Leaders(NamedTuple):
    press: np.ndarray
    subsets: np.ndarray
    limit: np.ndarray
    """One number, shared by all threads: a PRESS that enough subsets are known to reach."""


def new_path(y: np.ndarray, size: int) -> Path:
    residuals, leverages = np.tile(y, (size + 1, 1)), np.full((size + 1, len(y)), 1 / len(y))
    built = np.full(size + 1, -1)
    return Path(np.zeros(size, np.int64), built, np.zeros((size, len(y))), residuals, leverages)


@compiled
def orthogonalise(vector: np.ndarray, basis: np.ndarray, count: int) -> float:
    """Take the first `count` rows of `basis` out of `vector`, and return the length left."""
    length = 1.0
    for _ in range(2):  # a second pass is needed, and is enough, where most of it cancelled
        for row in range(count):
            overlap = 0.0
            for i in range(len(vector)):
                overlap += basis[row, i] * vector[i]
            for i in range(len(vector)):
                vector[i] -= overlap * basis[row, i]
        length = 0.0
        for i in range(len(vector)):
            length += vector[i] * vector[i]
        if length > 1e-4:
            break
    return np.sqrt(length)


@compiled
def build(columns: np.ndarray, path: Path, count: int) -> bool:
    """Fit the first `count` chosen columns. False if they are dependent."""
    chosen, built, basis, residuals, leverages = path
    for depth in range(count):
        if built[depth] == chosen[depth]:
            continue
        built[depth] = built[depth + 1] = -1
        for i in range(basis.shape[1]):
            basis[depth, i] = columns[chosen[depth], i]
        length = orthogonalise(basis[depth], basis, depth)
        if length < DEPENDENT:
            return False
        overlap = 0.0
        for i in range(basis.shape[1]):
            basis[depth, i] *= 1 / length
            overlap += basis[depth, i] * residuals[depth, i]
        for i in range(basis.shape[1]):
            residuals[depth + 1, i] = residuals[depth, i] - overlap * basis[depth, i]
            leverages[depth + 1, i] = leverages[depth, i] + basis[depth, i] ** 2
        built[depth] = chosen[depth]
    return True


@compiled
def consider(columns: np.ndarray, path: Path, leaders: Leaders) -> None:
    """Score the chosen subset, and rank it if it is among the best."""
    size = len(path.chosen)
    if not build(columns, path, size):
        return
    press, pinned = 0.0, 0
    for i in range(columns.shape[1]):
        freedom = 1 - path.leverages[size, i]
        press += (path.residuals[size, i] / freedom) ** 2
        pinned += freedom < 1e-10
    # Without a row of leverage 1 the fit is undetermined, so there is no leave-one-out score.
    if pinned == 0 and press <= leaders.limit[0]:
        rank(leaders, press, path.chosen)


@compiled
def rank(leaders: Leaders, press: float, chosen: np.ndarray) -> None:
    """Insert a subset. Ties go to the earlier columns, whichever thread met them first."""
    scores, subsets, limit = leaders
    subset = np.empty_like(chosen)
    for column in chosen:
        smaller = 0
        for other in chosen:
            smaller += other < column
        subset[smaller] = column
    place = len(scores)
    for other in range(len(scores) - 1, -1, -1):
        k = 0
        while k < len(subset) and subset[k] == subsets[other, k]:
            k += 1
        if k == len(subset):
            return
        tied = abs(press - scores[other]) <= TIE * press + 1e-24
        if subset[k] < subsets[other, k] if tied else press < scores[other]:
            place = other
    for other in range(len(scores) - 1, place - 1, -1):
        scores[other] = press if other == place else scores[other - 1]
        for k in range(len(subset)):
            subsets[other, k] = subset[k] if other == place else subsets[other - 1, k]
    limit[0] = min(limit[0], scores[-1] * (1 + 2 * TIE) + 1e-24)
