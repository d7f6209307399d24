"""The loops that numpy cannot do. Import this late: numba is slow to load.

They take the bonds of atom i as `neighbours[starts[i]:starts[i + 1]]`. Callers allocate the
arrays, which keeps the time to compile short.
"""

import math

import numpy as np
from numba import njit

compiled = njit(cache=True, error_model="numpy")
_TINY = 1e-60


@compiled
def shortest_paths(
    starts: np.ndarray,
    neighbours: np.ndarray,
    lengths: np.ndarray,
    distances: np.ndarray,
    queue: np.ndarray,
    queued: np.ndarray,
) -> None:
    """Bellman-Ford from each atom, for each row of `lengths`. `distances` come in as infinite.

    Molecules are nearly trees, so few atoms enter the queue twice.
    """
    size = len(queue)
    for scheme in range(len(lengths)):
        for source in range(len(starts) - 1):
            known = distances[scheme, source]
            known[source] = 0
            queue[0], head, tail = source, 0, 1
            while head != tail:
                atom = queue[head]
                head = head + 1 if head + 1 < size else 0
                queued[atom] = False
                for step in range(starts[atom], starts[atom + 1]):
                    other, distance = neighbours[step], known[atom] + lengths[scheme, step]
                    if distance < known[other]:
                        known[other] = distance
                        if not queued[other]:
                            queue[tail], queued[other] = other, True
                            tail = tail + 1 if tail + 1 < size else 0


@compiled
def walk_paths(
    starts: np.ndarray,
    neighbours: np.ndarray,
    factors: np.ndarray,
    products: np.ndarray,
    sums: np.ndarray,
    counts: np.ndarray,
    closures: np.ndarray,
    trail: np.ndarray,
    cursors: np.ndarray,
    visited: np.ndarray,
    budget: int,
) -> bool:
    """Follow every path from both of its ends, depth first. False if there are over `budget`.

    `factors` has a row for each step to a neighbour, then one for starting at each atom. `sums`
    adds up their products by path length, `counts` counts the paths by length and first atom, and
    `closures` counts those that one more bond closes to a ring.
    """
    longest, columns = len(trail) - 1, factors.shape[1]
    for source in range(len(starts) - 1):
        depth, trail[0], cursors[0], visited[source] = 0, source, starts[source], True
        for column in range(columns):
            products[0, column] = factors[len(neighbours) + source, column]
        while depth >= 0:
            atom, step = trail[depth], cursors[depth]
            if step == starts[atom + 1]:
                visited[atom] = False
                depth -= 1
                continue
            cursors[depth] += 1
            other = neighbours[step]
            if other == source:
                closures[depth] += 1
            elif depth < longest and not visited[other]:
                depth += 1
                trail[depth], cursors[depth], visited[other] = other, starts[other], True
                counts[depth, source] += 1
                for column in range(columns):
                    products[depth, column] = products[depth - 1, column] * factors[step, column]
                    sums[depth, column] += products[depth, column]
                budget -= 1
                if budget < 0:
                    return False
    return True


@compiled
def bisect_eigenvalues(
    diagonals: np.ndarray,
    entries: np.ndarray,
    updates: np.ndarray,
    multiples: np.ndarray,
    ranks: np.ndarray,
    steps: np.ndarray,
    guesses: np.ndarray,
    work: np.ndarray,
) -> None:
    """Move each guess, by ever smaller steps, to the eigenvalue that has `ranks` others below it.

    Each column is one search in a sparse symmetric matrix. By Sylvester's law, eliminating the
    shifted matrix leaves as many negative pivots as there are eigenvalues below the shift. Rows of
    `work` hold the diagonal, the other `entries`, and that count. A row (target, left, right,
    pivot) of `updates` is one operation of the elimination. A pivot stands for `multiples` equal
    ones, and the last is not shifted.
    """
    size, columns = diagonals.shape
    count = len(work) - 1
    for step in steps:
        for row in range(size):
            shifted = 1.0 if row < size - 1 else 0.0
            for k in range(columns):
                work[row, k] = diagonals[row, k] - shifted * guesses[k]
        for row in range(len(entries)):
            entry = entries[row]
            for k in range(columns):
                work[size + row, k] = entry
        for update in range(len(updates)):
            target, left = updates[update, 0], updates[update, 1]
            right, pivot = updates[update, 2], updates[update, 3]
            for k in range(columns):
                work[target, k] -= work[left, k] * work[right, k] / work[pivot, k]
        for k in range(columns):
            work[count, k] = 0
        for row in range(size):
            multiple = multiples[row]
            for k in range(columns):
                work[count, k] += multiple if work[row, k] < 0 else 0.0
        for k in range(columns):
            guesses[k] += -step if work[count, k] > ranks[k] else step


@compiled
def diagonalise(diagonal: np.ndarray, squares: np.ndarray, work: np.ndarray) -> None:
    """Turn each column of `diagonal` into the eigenvalues of its tridiagonal matrix.

    `squares` are the squared off-diagonal entries, and a last row of zeros. This is the QL
    iteration of Pal, Walker and Kahan. In LAPACK each of its divisions waits for the one before;
    with many matrices in step, they overlap.
    """
    size, columns = diagonal.shape
    shifts, cosines, sines, gammas, pivots = work[0], work[1], work[2], work[3], work[4]
    for top in range(size - 1):
        for _ in range(100):
            settled = True
            for k in range(columns):
                square, half = squares[top, k], (diagonal[top + 1, k] - diagonal[top, k]) / 2
                if square > 1e-28:
                    settled = False
                root = math.copysign(math.sqrt(half * half + square) + _TINY, half)
                shifts[k] = diagonal[top, k] - square / (half + root)  # Wilkinson's
                cosines[k], sines[k], gammas[k] = 1, 0, diagonal[size - 1, k] - shifts[k]
                pivots[k] = gammas[k] * gammas[k]
            if settled:
                break
            for row in range(size - 2, top - 1, -1):
                for k in range(columns):
                    square = squares[row, k] + _TINY  # so that no matrix ever splits
                    total = pivots[k] + square
                    squares[row + 1, k] = sines[k] * total
                    cosine, sine = pivots[k] / total, square / total
                    gamma = cosine * (diagonal[row, k] - shifts[k]) - sine * gammas[k]
                    diagonal[row + 1, k] = gammas[k] + diagonal[row, k] - gamma
                    pivots[k] = gamma * gamma / cosine if cosine != 0 else cosines[k] * square
                    cosines[k], sines[k], gammas[k] = cosine, sine, gamma
            for k in range(columns):
                squares[top, k], diagonal[top, k] = sines[k] * pivots[k], shifts[k] + gammas[k]
