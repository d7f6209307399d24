"""The loops that numpy cannot do. Import this late: numba is slow to load.

They take the bonds of atom i as `neighbours[starts[i]:starts[i + 1]]`. Callers allocate the
arrays, which keeps the time to compile short.
"""

import numpy as np
from numba import njit

compiled = njit(cache=True, error_model="numpy")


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
    ranks: np.ndarray,
    guesses: np.ndarray,
    steps: np.ndarray,
    work: np.ndarray,
    below: np.ndarray,
) -> None:
    """Move each guess, by ever smaller steps, to the eigenvalue that has `ranks` others below it.

    Each column is one search in a sparse symmetric matrix. By Sylvester's law, eliminating the
    shifted matrix leaves as many negative pivots as there are eigenvalues below the shift. Rows of
    `work` hold the diagonal and then the other `entries`; a row (target, left, right, pivot) of
    `updates` is one operation of the elimination. The last row of the matrix is not shifted.
    """
    size, columns = diagonals.shape
    for step in steps:
        for row in range(size):
            shifted = 1.0 if row < size - 1 else 0.0
            for column in range(columns):
                work[row, column] = diagonals[row, column] - shifted * guesses[column]
        for row in range(len(entries)):
            for column in range(columns):
                work[size + row, column] = entries[row]
        for update in range(len(updates)):
            target, left = work[updates[update, 0]], work[updates[update, 1]]
            right, pivot = work[updates[update, 2]], work[updates[update, 3]]
            for column in range(columns):
                target[column] -= left[column] * right[column] / pivot[column]
        for row in range(size):
            for column in range(columns):
                below[column] += work[row, column] < 0
        for column in range(columns):
            guesses[column] += -step if below[column] > ranks[column] else step
            below[column] = 0
