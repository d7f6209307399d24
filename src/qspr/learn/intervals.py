"""Conformal prediction intervals."""

import numpy as np

LEVEL_PERCENT = 95
MIN_RESIDUALS = LEVEL_PERCENT // (100 - LEVEL_PERCENT)


def half_width(residuals: np.ndarray) -> float:
    """Half the width of an interval, from out-of-sample residuals. NaN where they are too few."""
    rank = -(-(len(residuals) + 1) * LEVEL_PERCENT // 100)
    return float(np.sort(np.abs(residuals))[rank - 1]) if rank <= len(residuals) else float("nan")
