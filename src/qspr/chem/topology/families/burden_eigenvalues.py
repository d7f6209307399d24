"""The extreme eigenvalues of Burden matrices with hydrogens (Pearlman and Smith's BCUT, 1998).

With its hydrogens a chain has thousands of rows, of which only 16 eigenvalues are wanted. The
matrix is sparse but for a constant, so bisection finds them in linear time.
"""

import numpy as np

from qspr.chem.topology import burden
from qspr.chem.topology.graph import Graph
from qspr.chem.topology.weights import HYDROGEN_WEIGHTS, WEIGHTS

_EACH_END = 8
_HALVINGS = 30
MEANINGS = {
    f"{name}{k}_Bh({letter})": f"{which.format(k)} of the Burden matrix weighted by {weight}"
    for name, which in (("SpMax", "largest eigenvalue {}"), ("SpMin", "minus lowest eigenvalue {}"))
    for letter, weight in WEIGHTS.items()
    for k in range(1, _EACH_END + 1)
}


def compute(graph: Graph) -> np.ndarray:
    from qspr.chem.topology.kernels import bisect_eigenvalues

    size, ends = graph.all_atoms, np.arange(_EACH_END)
    carriers = np.repeat(np.arange(graph.n), graph.hydrogens)
    # The constant goes into a border row: eliminating it adds UNBONDED to every entry.
    diagonals = np.empty((size + 1, len(WEIGHTS)))
    diagonals[: graph.n] = graph.weights.T - burden.UNBONDED
    diagonals[graph.n : size] = HYDROGEN_WEIGHTS - burden.UNBONDED
    diagonals[size] = -1 / burden.UNBONDED
    terminal = np.append(graph.degrees + graph.hydrogens == 1, np.ones(len(carriers), bool))
    first = np.append(graph.first, carriers)
    second = np.append(graph.second, np.arange(graph.n, size))
    orders = np.append(graph.orders, np.ones(len(carriers)))
    bonds = burden.bond_entries(orders, terminal[first] | terminal[second]) - burden.UNBONDED
    entries, updates = _plan_elimination(size, first.tolist(), second.tolist(), bonds)

    ranks = np.tile([size - 1 - ends, ends], len(WEIGHTS)).ravel()
    searches = np.tile(diagonals.repeat(_EACH_END, axis=1), 2)
    # Gershgorin's bound, times a number that keeps every guess off the weights themselves.
    bound = np.nanmax(diagonals[:size]) + 2 * (graph.degrees + graph.hydrogens).max() + 1
    steps = bound * np.pi / 2 * 0.5 ** np.arange(1, _HALVINGS + 1)
    values, below = np.zeros(len(ranks)), np.zeros(len(ranks), int)
    work = np.empty((size + 1 + len(entries), len(ranks)))
    # The border's own negative eigenvalue lies below all the others.
    bisect_eigenvalues(searches, entries, updates, ranks + 1, values, steps, work, below)

    values[(ranks < 0) | (ranks >= size)] = 0
    values[np.isnan(searches.sum(axis=0))] = np.nan
    largest, lowest = values.reshape(2, -1)
    return np.concatenate([np.maximum(largest, 0), -lowest])


def _plan_elimination(
    size: int, first: list[int], second: list[int], bonds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The off-diagonal entries of the bordered matrix, and the operations that eliminate it.

    Places 0 to `size` hold the diagonal, the next `size` the border, and the rest bonds and
    fill-in. Atoms with the fewest neighbours go first, which keeps the fill-in small.
    """
    border, free = size + 1, 2 * size + 1
    places: list[dict[int, int]] = [{} for _ in range(size)]
    for a, b in zip(first, second, strict=True):
        places[a][b] = places[b][a] = free
        free += 1
    updates: list[int] = []
    waiting, most = list(range(size))[::-1], 1
    while waiting:
        postponed = []
        for pivot in waiting:
            if len(places[pivot]) > most:
                postponed.append(pivot)
                continue
            edge, others = border + pivot, places[pivot]
            updates += size, edge, edge, pivot
            for a, left in others.items():
                del places[a][pivot]
                updates += a, left, left, pivot, border + a, left, edge, pivot
                for b, right in others.items():
                    if b < a:
                        if b not in places[a]:
                            places[a][b] = places[b][a] = free
                            free += 1
                        updates += places[a][b], left, right, pivot
        waiting, most = postponed, most + (most < 2 or len(postponed) == len(waiting))
    fill_in = np.zeros(free - 2 * size - 1 - len(bonds))
    return np.concatenate([np.ones(size), bonds, fill_in]), np.array(updates).reshape(-1, 4)
