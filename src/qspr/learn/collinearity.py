"""Finding the columns that earlier columns explain, without being fooled by a wide table.

With more columns than rows, every late column is some mix of earlier ones. That says nothing
about the descriptors, so a relation counts only if it has far fewer terms than there are rows.
"""

import numpy as np

EXACT = 1e-11
"""A relative residual below this is rounding error."""
_SPARSE_TERMS = 10
_NEAR_TERMS = 2
_BLOCK = 256
_HUGE = 5000  # columns, past which only the shortest relations are worth their time


def explained_columns(data: np.ndarray, first: int, tolerance: float) -> dict[int, list[int]]:
    """For each column from `first` on that is explained, the earlier columns that explain it.

    A near relation has one or two terms and 1 − R² below `tolerance`. It cannot be allowed more:
    on a short range, any smooth function is nearly a sum of a few powers.
    """
    centred = data - data.mean(axis=0)
    norms = np.linalg.norm(centred, axis=0)
    constant = norms <= EXACT * np.linalg.norm(data, axis=0)
    unit = np.where(constant, 0, centred / np.where(constant, 1, norms))
    most_terms = len(np.unique(data, axis=0)) // 2
    if len(unit) > unit.shape[1]:
        unit = np.linalg.qr(unit).R  # the same geometry in fewer rows

    found = _in_span(unit, most_terms)
    steps = min(_SPARSE_TERMS if unit.shape[1] <= _HUGE else _NEAR_TERMS, most_terms)
    for start in range(first, unit.shape[1], _BLOCK):
        block = np.arange(start, min(start + _BLOCK, unit.shape[1]))
        barred = [column for column in found if column <= block[-1]]
        found = _by_pursuit(unit[:, : block[-1] + 1], block, barred, steps, tolerance) | found
    return {column: terms for column, terms in sorted(found.items()) if column >= first}


def _in_span(unit: np.ndarray, most_terms: int) -> dict[int, list[int]]:
    """Exact relations of any length with the first `most_terms` independent columns."""
    basis, found = np.empty((len(unit), 0)), {}
    kept: list[int] = []
    for column, values in enumerate(unit.T):
        rest = values - basis @ (values @ basis)
        rest -= basis @ (rest @ basis)  # twice is enough to keep it orthogonal
        if (length := np.linalg.norm(rest)) < EXACT:
            found[column] = _needed(unit, column, kept)
        elif len(kept) < most_terms:
            basis = np.column_stack([basis, rest / length])
            kept.append(column)
    return found


def _by_pursuit(
    unit: np.ndarray, block: np.ndarray, barred: list[int], steps: int, tolerance: float
) -> dict[int, list[int]]:
    """Short relations with any earlier columns: matching pursuit, for a whole block at once."""
    allowed = np.arange(unit.shape[1]) < block[:, None]
    allowed[:, barred] = False
    rest = unit[:, block].T.copy()
    bases: list[np.ndarray] = []
    picks: list[np.ndarray] = []
    found: dict[int, list[int]] = {}
    left = np.ones(allowed.shape)  # how much of each column lies outside those picked
    for step in range(1, steps + 1):
        gain = np.where(allowed & (left > 1e-14), (rest @ unit) ** 2 / np.maximum(left, 1e-14), 0)
        picks.append(gain.argmax(axis=1))
        direction = unit.T[picks[-1]]
        for basis in bases * 2:
            direction -= basis * np.vecdot(basis, direction)[:, None]
        length = np.linalg.norm(direction, axis=1, keepdims=True)
        useful = (gain.max(axis=1, keepdims=True) > 0) & (length > EXACT)
        bases.append(np.where(useful, direction / np.maximum(length, EXACT), 0))
        rest -= bases[-1] * np.vecdot(bases[-1], rest)[:, None]
        left -= (bases[-1] @ unit) ** 2
        limit = max(tolerance, EXACT**2) if step <= _NEAR_TERMS else EXACT**2
        for row in np.flatnonzero(np.vecdot(rest, rest) < limit):
            if (column := int(block[row])) not in found:
                found[column] = _needed(unit, column, sorted({int(pick[row]) for pick in picks}))
    return found


def _needed(unit: np.ndarray, column: int, terms: list[int]) -> list[int]:
    weights = np.linalg.lstsq(unit[:, terms], unit[:, column])[0]
    return [term for term, weight in zip(terms, weights, strict=True) if abs(weight) > 1e-6]
