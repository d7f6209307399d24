"""The extreme eigenvalues of Burden matrices with hydrogens (Pearlman and Smith's BCUT, 1998).

With its hydrogens a chain's matrix has up to thousands of rows, but only 16 eigenvalues are wanted.
Bisection finds them in linear time, because the matrix is sparse once the constant between unbonded
atoms is moved into a border: a last row of ones, whose elimination adds the constant back.
"""

from collections.abc import Iterator

import numpy as np

from qspr.chem.topology import burden
from qspr.chem.topology.graph import Graph
from qspr.chem.topology.weights import HYDROGEN_WEIGHTS, WEIGHTS

_EACH_END = 8
# Irrational, which keeps every guess off the weights themselves. The last is 1e-8 of the range.
_STEPS = np.pi / 2 * 0.5 ** np.arange(1, 28)
_RANKS = np.tile(np.arange(_EACH_END), len(WEIGHTS))
_ROWS = np.tile(np.arange(len(WEIGHTS)).repeat(_EACH_END), 2)
_TO_HYDROGEN = burden.bond_entries(np.ones(1), np.ones(1, bool))[0] - burden.UNBONDED
MEANINGS = {
    f"{name}{k}_Bh({letter})": f"{which.format(k)} of the Burden matrix weighted by {weight}"
    for name, which in (("SpMax", "largest eigenvalue {}"), ("SpMin", "minus lowest eigenvalue {}"))
    for letter, weight in WEIGHTS.items()
    for k in range(1, _EACH_END + 1)
}


def compute(graph: Graph) -> np.ndarray:
    from qspr.chem.topology.kernels import bisect_eigenvalues

    n, atoms = graph.n, graph.all_atoms
    # After the heavy atoms comes one row for all the hydrogens, and then the border.
    diagonals = np.empty((n + 2, len(WEIGHTS)))
    diagonals[:n], diagonals[n] = graph.weights.T, HYDROGEN_WEIGHTS
    diagonals -= burden.UNBONDED
    diagonals[-1] = -1 / burden.UNBONDED
    multiples = np.ones(n + 2)
    multiples[n] = atoms - n
    entries, updates = _plan_elimination(graph)

    ranks = np.concatenate([atoms - 1 - _RANKS, _RANKS])
    searches = diagonals.take(_ROWS, axis=1)
    # Gershgorin's bound on the eigenvalues, loosely.
    bound = np.fmax.reduce(diagonals, axis=None) + 2 * graph.coordination.max() + 3
    values, work = np.zeros(len(ranks)), np.empty((n + 3 + len(entries), len(ranks)))
    # The border's own negative eigenvalue lies below all the others.
    bisect_eigenvalues(
        searches, entries, updates, multiples, ranks + 1.0, bound * _STEPS, values, work
    )
    values[(ranks < 0) | (ranks >= atoms)] = 0
    values[np.isnan(searches.sum(axis=0))] = np.nan
    largest, lowest = values.reshape(2, -1)
    return np.concatenate([np.maximum(largest, 0), -lowest])


def _plan_elimination(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """The entries that follow the diagonal, and the operations that eliminate the matrix.

    Hydrogens go first, then the atoms with the fewest neighbours, which keeps the fill-in small.
    """
    n, terminal = graph.n, graph.coordination == 1
    hydrogen, corner, border = n, n + 1, n + 2
    entries, updates = [1.0] * n, []

    def place(entry: float) -> int:
        entries.append(entry)
        return border + len(entries) - 1

    one, bond = place(1), place(_TO_HYDROGEN)
    updates += [corner, place(graph.all_atoms - n), one, hydrogen]
    counts = graph.hydrogens.tolist()
    bundles = {count: place(count * _TO_HYDROGEN) for count in set(counts)}
    for atom, count in enumerate(counts):
        if count:
            updates += atom, bundles[count], bond, hydrogen
            updates += border + atom, bundles[count], one, hydrogen

    bonds = burden.bond_entries(graph.orders, terminal[graph.first] | terminal[graph.second])
    places: list[dict[int, int]] = [{} for _ in range(n)]
    for a, b, entry in zip(
        graph.first.tolist(), graph.second.tolist(), bonds.tolist(), strict=True
    ):
        places[a][b] = places[b][a] = place(entry - burden.UNBONDED)
    for pivot in _fewest_neighbours_first(places):
        edge, others = border + pivot, places[pivot].items()
        updates += corner, edge, edge, pivot
        for a, left in others:
            del places[a][pivot]
            updates += a, left, left, pivot, border + a, left, edge, pivot
            for b, right in others:
                if b < a:
                    if b not in places[a]:
                        places[a][b] = places[b][a] = place(0)
                    updates += places[a][b], left, right, pivot
    return np.array(entries), np.array(updates, np.uint32).reshape(-1, 4)


def _fewest_neighbours_first(neighbours: list[dict[int, int]]) -> Iterator[int]:
    """Each atom once, by its neighbours at the time that the next is asked for."""
    waiting, most = list(reversed(range(len(neighbours)))), 1
    while waiting:
        postponed = []
        for atom in waiting:
            if len(neighbours[atom]) > most:
                postponed.append(atom)
            else:
                yield atom
        if most < 2 or len(postponed) == len(waiting):
            most += 1
        waiting = postponed
