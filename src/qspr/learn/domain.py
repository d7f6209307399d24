"""The applicability domain: whether a row is like those that a model was trained on."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from qspr.learn.columns import is_count
from qspr.learn.preprocess import Preprocessor

_NEIGHBOURS = 3
_QUANTILE = 0.97
_RANGE_MARGIN = 0.25
_MOST_COLUMNS, _SAMPLE_ROWS, _BLOCK_ROWS = 400, 2000, 250


class Profile(NamedTuple):
    """Rows as the domain sees them."""

    features: np.ndarray
    keys: list[str]
    traits: list[frozenset[str]]
    gauges: np.ndarray
    """Plain quantities, such as size, which must each stay near their training range."""


class Domain:
    """A row is inside when it has near neighbours, no new trait or gap, and gauges in range."""

    def fit(self, rows: Profile, names: np.ndarray) -> Self:
        self.columns = _spread_out(rows.features, names)
        self.scaler = Preprocessor(max_constant=1, max_correlation=1, compress_tails=True)
        features = rows.features[:, self.columns]
        self.points = self.scaler.fit(features, names=names[self.columns]).transform(features)
        self.keys = rows.keys
        self.traits = sorted(frozenset().union(*rows.traits))
        low, high = np.fmin.reduce(rows.gauges), np.fmax.reduce(rows.gauges)
        self.low, self.high = (
            low - _RANGE_MARGIN * (high - low),
            high + _RANGE_MARGIN * (high - low),
        )
        self.may_be_missing = np.isnan(features).any(axis=0)
        # Among distinct rows only: replicates would shrink the usual distance to nothing.
        self.distinct = np.flatnonzero(~pd.Series(map(bytes, self.points)).duplicated())
        sample = self.distinct[:: len(self.distinct) // _SAMPLE_ROWS + 1]
        distances = self._neighbours(self.points[sample], _NEIGHBOURS + 1)[0][:, 1:]
        self.radius = float(np.quantile(distances.mean(axis=1), _QUANTILE))
        return self

    def locate(self, rows: Profile) -> tuple[np.ndarray, np.ndarray]:
        """Whether each row is inside, and the position of its nearest training row."""
        points = self.scaler.transform(rows.features[:, self.columns])
        distances, neighbours = self._neighbours(points, _NEIGHBOURS)
        near = (distances.mean(axis=1) <= self.radius) | (distances[:, 0] < 1e-3 * self.radius)
        known = frozenset(self.traits)
        familiar = np.array([traits <= known for traits in rows.traits])
        strays = ((rows.gauges < self.low) | (rows.gauges > self.high)).any(axis=1)
        new_gaps = (np.isnan(rows.features[:, self.columns]) & ~self.may_be_missing).any(axis=1)
        nearest = self.distinct[neighbours[:, 0]]
        if len(set(self.keys)) == len(self.keys):  # stereoisomers may tie; prefer the same one
            positions = {key: position for position, key in enumerate(self.keys)}
            nearest = np.array([*map(positions.get, rows.keys, nearest)])
        return near & familiar & ~strays & ~new_gaps, nearest

    def _neighbours(self, points: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The distances to the nearest distinct training rows, and their positions among those."""
        known, count = self.points[self.distinct].astype(float), min(count, len(self.distinct))
        lengths, found = np.vecdot(known, known), []
        for block in np.array_split(points.astype(float), len(points) // _BLOCK_ROWS + 1):
            squared = np.vecdot(block, block)[:, None] + lengths - 2 * block @ known.T
            nearest = np.argpartition(squared, range(count), axis=1)[:, :count].copy()
            found.append((np.sqrt(np.take_along_axis(squared, nearest, axis=1).clip(0)), nearest))
        distances, positions = map(np.vstack, zip(*found, strict=True))
        return distances, positions


def _spread_out(features: np.ndarray, names: np.ndarray) -> np.ndarray:
    """A few hundred descriptors measure distance as well as thousands. Counts do if none vary."""
    varying = np.flatnonzero(
        (np.fmin.reduce(features) < np.fmax.reduce(features)) & ~is_count(names)
    )
    if not len(varying):
        return np.arange(len(names))
    return np.unique(varying[np.linspace(0, len(varying) - 1, _MOST_COLUMNS).astype(int)])
