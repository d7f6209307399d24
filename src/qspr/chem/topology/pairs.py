"""Counting pairs of atoms by their types and distance."""

import numpy as np


def count_pairs(types: np.ndarray, shells: np.ndarray) -> np.ndarray:
    """For each shell, the unordered pairs between each two rows of 0s and 1s in `types`."""
    counts = types @ shells @ types.T
    np.einsum("kii->ki", counts)[:] /= 2
    return counts
