"""Golbraikh and Tropsha's criteria for a predictive model (J. Mol. Graph. Model. 2002)."""

from typing import NamedTuple

import numpy as np


class Criterion(NamedTuple):
    condition: str
    value: float
    met: bool


def golbraikh_tropsha(measured: np.ndarray, predicted: np.ndarray, q2: float) -> list[Criterion]:
    """Here r² is a squared correlation, and k and r₀² are of lines through the origin.

    Where either direction of the line may pass, the better is given.
    """
    with np.errstate(all="ignore"):
        r2 = np.corrcoef(measured, predicted)[0, 1] ** 2
        pairs = (measured, predicted), (predicted, measured)
        slopes = [y @ x / (x @ x) for y, x in pairs]
        fits = [
            1 - np.mean((y - k * x) ** 2) / y.var() for (y, x), k in zip(pairs, slopes, strict=True)
        ]
        loss, gap = (r2 - max(fits)) / r2, abs(fits[0] - fits[1])
    slope = min(slopes, key=lambda k: abs(k - 1))
    return [
        Criterion("Cross-validated Q² > 0.5", q2, bool(q2 > 0.5)),
        Criterion("r² > 0.6", r2, bool(r2 > 0.6)),
        Criterion("(r² − r₀²)/r² < 0.1", loss, bool(loss < 0.1)),
        Criterion("0.85 ≤ k ≤ 1.15", slope, bool(0.85 <= slope <= 1.15)),
        Criterion("|r₀² − r′₀²| < 0.3", gap, bool(gap < 0.3)),
    ]
