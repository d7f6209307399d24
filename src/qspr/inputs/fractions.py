"""Finding the columns that are parts of a whole."""

import re

import numpy as np

from qspr.chem.mixtures import SUM_TOLERANCE
from qspr.data.table import Table, folded
from qspr.errors import InputError, listed

_NUMBERED = re.compile(r"(p?smiles|x|w)[ _]?(\d+) ?([(\[].*[)\]])?")
_MOST_COLUMNS = 200


def find_mixture(table: Table, headers: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The columns smiles_1, smiles_2, ... and their fractions x_1, ... or w_1, ..., if any."""
    numbered: dict[str, dict[int, str]] = {"smiles": {}, "x": {}, "w": {}}
    for header in headers:
        if match := _NUMBERED.fullmatch(folded(header)):
            if match[1] == "x" and re.search("w|mass", match[3] or ""):
                raise InputError(f"{table.source}: '{header}' is by weight. Call it w_{match[2]}.")
            numbered[match[1].removeprefix("p")][int(match[2])] = header
    structures, moles, weights = numbered.values()
    if not structures or not (moles or weights):
        return (), ()
    if moles and weights:
        raise InputError(
            f"{table.source} has both mole (x_i) and weight (w_i) fractions. "
            "Set one kind aside with --ignore."
        )
    fractions = moles or weights
    if odd := sorted(structures.keys() ^ fractions.keys()):
        raise InputError(
            f"{table.source}: component {listed(odd)} needs both a smiles_i column and a fraction."
        )
    order = sorted(structures)
    return tuple(map(structures.__getitem__, order)), tuple(map(fractions.__getitem__, order))


def find_composition(table: Table, features: tuple[str, ...]) -> tuple[tuple[str, ...], int]:
    """The longest run of neighbouring columns that sums to 1 or 100 in three rows of four."""
    if not 2 <= len(features) <= _MOST_COLUMNS:
        return (), 1
    values = np.nan_to_num(np.column_stack([table.numbers(name).values for name in features]))
    sums = np.pad(values.cumsum(axis=1), [(0, 0), (1, 0)])
    for length in range(len(features), 1, -1):
        for start in range(len(features) - length + 1):
            parts, row_sums = (
                values[:, start : start + length],
                sums[:, start + length] - sums[:, start],
            )
            total = 100 if row_sums.mean() > 10 else 1
            if np.mean(abs(row_sums / total - 1) <= SUM_TOLERANCE) < 0.75 or parts.min() < 0:
                continue
            # Neither a column of small numbers beside a true composition, nor near-constant
            # columns that happen to come to 100, may pass: each part must steady the sum.
            unsteadiness = np.median(abs(row_sums - total))
            without_ends = (np.median(abs(row_sums - parts[:, end] - total)) for end in (0, -1))
            varied = parts.std(axis=0).max() > 3 * unsteadiness
            if varied and all(other >= unsteadiness - 1e-9 for other in without_ends):
                return features[start : start + length], total
    return (), 1
