"""Numbers from stacks of symmetric matrices, and from their rows of ascending eigenvalues."""

import numpy as np

_DEGENERATE = 1e-5  # a gap this small, relative to the spectrum, leaves the eigenvector undefined


def eigenvalues(matrices: np.ndarray) -> np.ndarray:
    """As `numpy.linalg.eigvalsh` in half the time, and NaN for a matrix that holds a NaN."""
    from scipy.linalg.lapack import dsytrd

    from qspr.chem.topology.kernels import diagonalise

    count, size, _ = matrices.shape
    if size == 1:
        return matrices[:, 0].copy()
    diagonal, beside = np.zeros((2, size, count))
    for k, matrix in enumerate(matrices):
        _, diagonal[:, k], beside[:-1, k], _, _ = dsytrd(matrix.T, lower=True, lwork=16 * size)
    diagonalise(diagonal, beside**2, np.empty((5, count)))
    return np.sort(diagonal.T)


def moments(values: np.ndarray, highest: int) -> np.ndarray:
    """sign(t)·ln(1 + |t|) with t = Σλᵏ, in rows for k = 1 to `highest`."""
    powers = np.empty((highest, *values.shape))
    powers[0] = values
    for k in range(1, highest):
        np.multiply(powers[k - 1], values, out=powers[k])
    sums = powers.sum(axis=2)
    # Odd moments often cancel exactly. Their rounding errors must not pass for values.
    sums[np.abs(sums) < 1e-12 * np.abs(powers).sum(axis=2)] = 0
    return np.sign(sums) * np.log1p(np.abs(sums))


def spread(values: np.ndarray) -> dict[str, np.ndarray]:
    size, largest = values.shape[1], values[:, -1]
    deviation = np.abs(values - values.sum(axis=1, keepdims=True) / size).sum(axis=1)
    return {
        "SpMax": largest,
        "SpMaxA": largest / size,
        "SpDiam": largest - values[:, 0],
        "SpAD": deviation,
        "SpMAD": deviation / size,
    }


SPREAD = {
    "SpMax": "largest eigenvalue",
    "SpMaxA": "largest eigenvalue per row",
    "SpDiam": "range of the eigenvalues",
    "SpAD": "summed absolute deviation of the eigenvalues",
    "SpMAD": "mean absolute deviation of the eigenvalues",
}


def log_hosoya(values: np.ndarray) -> np.ndarray:
    """ln(1 + Σ|coefficients of the characteristic polynomial|).

    Multiplying the polynomial out loses every digit in a long chain. Its values on the unit circle
    are no larger than the sum itself, so their Fourier transform gives the coefficients safely.
    """
    points = values.shape[1] + 1
    circle = np.exp(-2j * np.pi / points * np.arange(points // 2 + 1))
    scales = np.hypot(1, values)
    factors = circle - values.T[:, :, None]
    factors *= 1 / scales.T[:, :, None]
    total = np.abs(np.fft.irfft(factors.prod(axis=0), points)).sum(axis=1)
    return np.logaddexp(0, np.log(total) + np.log(scales).sum(axis=1))


def log_estrada(values: np.ndarray) -> np.ndarray:
    """ln(1 + Σe^λ), without overflow."""
    largest = values[:, -1]
    return np.logaddexp(0, largest + np.log(np.exp(values - largest[:, None]).sum(axis=1)))


def last_eigenvectors(matrices: np.ndarray, values: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The unit eigenvectors of the lowest eigenvalues. NaN where degenerate or not wanted.

    One step of inverse iteration costs a fifth of what all the eigenvectors would.
    """
    count, size = values.shape
    scales = 1 + values[:, -1] - values[:, 0]
    gaps = values[:, 1] - values[:, 0] if size > 1 else scales
    distinct = wanted & (gaps > _DEGENERATE * scales)
    shifted = matrices[distinct]
    diagonals(shifted)[:] -= (values[:, 0] - 1e-14 * scales)[distinct, None]
    # Irregular, so that no symmetry of the molecule makes it orthogonal to the eigenvector.
    start = np.sin(np.arange(1.0, size + 1) ** 2)
    vectors = np.full((count, size), np.nan)
    vectors[distinct] = np.linalg.solve(shifted, start)
    return vectors / np.sqrt((vectors**2).sum(axis=1, keepdims=True))


def diagonals(matrices: np.ndarray) -> np.ndarray:
    """A view that can be written to."""
    return np.einsum("kii->ki", matrices)
