"""What a chemist is after, and how well a prediction serves it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import ndtr

from qspr.data.numbers import parse_numbers
from qspr.errors import InputError


@dataclass(frozen=True)
class Goal:
    direction: int
    """1 for the maximum, -1 for the minimum, and 0 for `value`."""
    value: float = 0

    @classmethod
    def parse(cls, given: str | float) -> Self:
        text = str(given).strip().casefold()
        if direction := {"max": 1, "maximum": 1, "min": -1, "minimum": -1}.get(text):
            return cls(direction)
        if "," in text or np.isnan(value := parse_numbers([text], {"."}).values[0]):
            raise InputError(f"The goal '{given}' is not min, max or a number such as 215.5.")
        return cls(0, value)

    def loss(self, values: np.ndarray) -> np.ndarray:
        return -self.direction * values if self.direction else abs(values - self.value)

    def expected_improvement(self, predictions: pd.DataFrame, measured: np.ndarray) -> np.ndarray:
        """On the best measurement so far, were each prediction normal within its 95% interval."""
        mean = predictions["prediction"].to_numpy()
        spread = (predictions["upper"] - predictions["lower"]).to_numpy() / (2 * 1.96) + 1e-300
        best = self.loss(measured).min()

        def shortfall(level: float, centre: np.ndarray) -> np.ndarray:
            z = (level - centre) / spread
            return np.asarray(spread * (z * ndtr(z) + np.exp(-z * z / 2) / np.sqrt(2 * np.pi)))

        if self.direction:
            return shortfall(best, self.loss(mean))
        wide, exact, narrow = (shortfall(self.value + step, mean) for step in (best, 0, -best))
        return np.asarray(wide - 2 * exact + narrow).clip(0)
