"""The applicability domain: whether a row is like those that a model was trained on."""

from typing import NamedTuple, Self

import numpy as np
from sklearn.neighbors import NearestNeighbors

from qspr.learn.preprocess import Preprocessor

_NEIGHBOURS = 3
_QUANTILE = 0.97
_RANGE_MARGIN = 0.25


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
        self.scaler = Preprocessor(max_constant=1, max_correlation=1, compress_tails=True)
        self.points = self.scaler.fit(rows.features, names=names).transform(rows.features)
        self.keys = rows.keys
        self.traits = sorted(frozenset().union(*rows.traits))
        low, high = np.fmin.reduce(rows.gauges), np.fmax.reduce(rows.gauges)
        self.low, self.high = (
            low - _RANGE_MARGIN * (high - low),
            high + _RANGE_MARGIN * (high - low),
        )
        self.may_be_missing = np.isnan(rows.features).any(axis=0)
        # Among distinct rows only: replicates would shrink the usual distance to nothing.
        self.distinct = np.sort(np.unique(self.points, axis=0, return_index=True)[1])
        self.radius = float(np.quantile(self._index().kneighbors()[0].mean(axis=1), _QUANTILE))
        return self

    def locate(self, rows: Profile) -> tuple[np.ndarray, np.ndarray]:
        """Whether each row is inside, and the position of its nearest training row."""
        distances, neighbours = self._index().kneighbors(self.scaler.transform(rows.features))
        near = (distances.mean(axis=1) <= self.radius) | (distances[:, 0] < 1e-3 * self.radius)
        known = frozenset(self.traits)
        familiar = np.array([traits <= known for traits in rows.traits])
        strays = ((rows.gauges < self.low) | (rows.gauges > self.high)).any(axis=1)
        new_gaps = (np.isnan(rows.features) & ~self.may_be_missing).any(axis=1)
        nearest = self.distinct[neighbours[:, 0]]
        if len(set(self.keys)) == len(self.keys):  # stereoisomers may tie; prefer the same one
            positions = {key: position for position, key in enumerate(self.keys)}
            nearest = np.array([*map(positions.get, rows.keys, nearest)])
        return near & familiar & ~strays & ~new_gaps, nearest

    def _index(self) -> NearestNeighbors:
        count = min(_NEIGHBOURS, len(self.distinct) - 1)
        return NearestNeighbors(n_neighbors=count, algorithm="brute").fit(
            self.points[self.distinct]
        )
