"""ε-SVR by sequential minimal optimisation (Fan, Chen and Lin 2005), on a ready kernel."""

import numpy as np

from qspr.learn.compiler import compiled
from qspr.learn.fitness.folds import Folds, Gram

_STEPS_PER_ROW = 200


def squared_distances(gram: Gram) -> np.ndarray:
    """In units of the mean squared distance between rows, which is twice the columns' number."""
    lengths = gram.products.diagonal(axis1=1, axis2=2)
    return (lengths[:, None] + lengths[:, :, None] - 2 * gram.products) / (2 * gram.mask.sum())


def svr_r2(
    folds: Folds,
    distances: np.ndarray,
    C: float,
    epsilon: float,
    width: float,
    tolerance: float = 1e-3,
) -> float:
    press = 0.0
    for kernel, y, known in zip(
        np.exp(distances / -(width**2)), folds.y, folds.training, strict=True
    ):
        press += _test_error(kernel, y, known, float(C), float(epsilon), tolerance)
    return 1 - press / folds.total


@compiled
def _test_error(
    kernel: np.ndarray, y: np.ndarray, known: int, C: float, epsilon: float, tolerance: float
) -> float:
    """Each step raises one row's dual weight and lowers another's by as much."""
    weights, errors = np.zeros(known), -y
    cheapest = dearest = 0.0
    for _ in range(_STEPS_PER_ROW * known):
        up, cheapest = 0, np.inf
        for i in range(known):
            slope = errors[i] + (epsilon if weights[i] >= 0 else -epsilon)
            if weights[i] < C and slope < cheapest:
                up, cheapest = i, slope
        down, dearest, best_gain, step = 0, -np.inf, 0.0, 0.0
        for i in range(known):
            if weights[i] > -C:
                slope = errors[i] + (epsilon if weights[i] > 0 else -epsilon)
                dearest, gap = max(dearest, slope), slope - cheapest
                curvature = max(2 - 2 * kernel[up, i], 1e-12)
                if gap > 0 and gap * gap > best_gain * curvature:
                    down, best_gain, step = i, gap * gap / curvature, gap / curvature
        if dearest - cheapest < tolerance:
            break
        # The slope changes where a weight passes zero, so a step stops there.
        step = min(step, C - weights[up] if weights[up] >= 0 else -weights[up])
        step = min(step, weights[down] if weights[down] > 0 else C + weights[down])
        weights[up] += step
        weights[down] -= step
        for i in range(len(errors)):
            errors[i] += step * (kernel[up, i] - kernel[down, i])
    press = 0.0
    for i in range(known, len(errors)):
        press += (errors[i] - (cheapest + dearest) / 2) ** 2
    return press
