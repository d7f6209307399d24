"""Synthetic styrene-butadiene rubbers, for a study whose measurements are not available."""

import numpy as np
import pandas as pd

HOMOPOLYMER_TG = {"styrene": 373, "vinyl_1_2": 272, "cis_1_4": 161, "trans_1_4": 175}  # K
ROWS, NOISE_KELVIN, SEED = 96, 1.5, 0


def fox_tg(percentages: np.ndarray) -> np.ndarray:
    """Fox's equation, 1/Tg = Σ wᵢ/Tgᵢ, for weight percentages in the order of HOMOPOLYMER_TG."""
    return np.asarray(100 / (percentages @ np.reciprocal([*HOMOPOLYMER_TG.values()], dtype=float)))


def synthetic_sbr() -> pd.DataFrame:
    """Styrene is 5-45%, vinyl 10-70% of the butadiene, and cis 25-55% of what then remains."""
    random = np.random.default_rng(SEED)
    styrene, vinyl, cis = random.uniform([5, 0.1, 0.25], [45, 0.7, 0.55], (ROWS, 3)).T
    vinyl *= 100 - styrene
    parts = np.round([styrene, vinyl, cis * (100 - styrene - vinyl)], 1).T
    parts = np.column_stack([parts, (100 - parts.sum(axis=1)).round(1)])
    frame = pd.DataFrame(parts, columns=list(HOMOPOLYMER_TG))
    frame.insert(0, "sample", [f"synthetic {number}" for number in range(1, ROWS + 1)])
    return frame.assign(**{"Synthetic Tg (K)": random.normal(fox_tg(parts), NOISE_KELVIN).round(1)})
