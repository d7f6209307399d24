"""Shannon's entropy, in bits."""

import numpy as np


def x_log_x(values: np.ndarray) -> np.ndarray:
    """x·log₂x for whole numbers, 0 at 0."""
    return values * np.log2(np.maximum(values, 1))


def entropy(counts: np.ndarray) -> np.ndarray:
    """Of the classes with these sizes, along the last axis. 0 where there are none."""
    total = counts.sum(axis=-1)
    return (x_log_x(total) - x_log_x(counts).sum(axis=-1)) / np.maximum(total, 1)


def row_histograms(values: np.ndarray) -> np.ndarray:
    """How often each whole number from 0 to the largest occurs, in each row."""
    rows, width = len(values), int(values.max()) + 1
    places = values + np.arange(0, rows * width, width)[:, None]
    return np.bincount(places.ravel(), minlength=rows * width).reshape(rows, width)
