"""The columns that an explanation varies, and what else must change when one of them does."""

from typing import NamedTuple, Self

import numpy as np

_NARROW = 30  # columns, up to which each is a factor of its own
_LEADERS, _ALIKE = 16, 0.85


class Factor(NamedTuple):
    column: int
    followers: np.ndarray
    """Columns that correlate with it so closely that they cannot stay put when it moves."""
    slopes: np.ndarray


class Factors(NamedTuple):
    members: list[Factor]
    parts: np.ndarray
    """The columns of a composition. As one rises, the others shrink in proportion."""

    @classmethod
    def of(cls, X: np.ndarray, relevance: np.ndarray, parts: np.ndarray) -> Self:
        """Of a wide table, the most relevant columns that are unlike one another."""
        spread, none = X.std(axis=0, dtype=float), np.empty(0, int)
        free = spread > 0
        if X.shape[1] <= _NARROW or len(parts):
            order = np.argsort(-relevance, kind="stable")[:_NARROW]
            return cls([Factor(column, none, none) for column in order if free[column]], parts)
        standard = (X - X.mean(axis=0, dtype=float)) / np.where(free, spread, 1)
        members: list[Factor] = []
        while len(members) < _LEADERS and (relevance * free).any():
            leader = int(np.argmax(relevance * free))
            r = standard[:, leader] @ standard / len(X)
            free[leader] = False
            followers = np.flatnonzero(free & (abs(r) > _ALIKE))
            free[followers] = False
            members.append(Factor(leader, followers, (r * spread)[followers] / spread[leader]))
        return cls(members, parts)

    @property
    def columns(self) -> list[int]:
        return [factor.column for factor in self.members]

    def only(self, positions: np.ndarray | list[int]) -> "Factors":
        return Factors([self.members[position] for position in positions], self.parts)

    def moved(self, X: np.ndarray, values: np.ndarray) -> np.ndarray:
        """The rows with each factor at its column of `values`."""
        rows = X.copy()
        for (column, followers, slopes), new in zip(self.members, values.T, strict=True):
            rows[:, followers] += np.outer(new - X[:, column], slopes)
            rows[:, column] = new
        if not np.isin(self.columns, self.parts).any():
            return rows
        total, rest = X[:, self.parts].sum(axis=1), np.setdiff1d(self.parts, self.columns)
        room = total - rows[:, np.intersect1d(self.parts, self.columns)].sum(axis=1)
        rows[:, rest] = _scaled(X[:, rest], room.clip(0))
        rows[:, self.parts] = _scaled(rows[:, self.parts], total)
        return rows


def _scaled(shares: np.ndarray, sums: np.ndarray) -> np.ndarray:
    """A row that has none of these parts takes them in their average proportions."""
    shares = np.where(shares.any(axis=1, keepdims=True), shares, shares.mean(axis=0) + 1e-12)
    return np.asarray(shares / shares.sum(axis=1, keepdims=True) * sums[:, None])
