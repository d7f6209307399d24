"""Yeo and Johnson's power transform of a standardised target, and a safe way back."""

import numpy as np
from scipy.special import boxcox1p, inv_boxcox1p


def warp(y: np.ndarray, power: float) -> np.ndarray:
    return np.sign(y) * boxcox1p(abs(y), np.where(y < 0, 2 - power, power))


def log_slope(y: np.ndarray, power: float) -> np.ndarray:
    return (power - 1) * np.sign(y) * np.log1p(abs(y))


def unwarp(values: np.ndarray, power: float, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The targets, and the slopes there. Beyond the training `ends` it goes straight on."""
    inside = np.clip(values, *warp(ends, power))
    y = np.sign(inside) * inv_boxcox1p(abs(inside), np.where(inside < 0, 2 - power, power))
    slope = np.exp(-log_slope(y, power))
    return y + slope * (values - inside), slope
