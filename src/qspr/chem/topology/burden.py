"""Burden's matrix (J. Chem. Inf. Comput. Sci. 1989, 29, 225), as Dragon fills it."""

import numpy as np

UNBONDED = 0.001


def bond_entries(orders: np.ndarray, terminal: np.ndarray) -> np.ndarray:
    return np.sqrt(orders) + 0.1 * terminal
