"""Synthetic tables of any size, for timing alone."""

import numpy as np
import pandas as pd

_LINKS = ["C", "CC", "C(C)", "C(=O)", "C(=O)N", "OC", "N(C)C", "c1ccc(cc1)", "c1ccc(nc1)", "C(O)"]
_LINKS += ["C1CCC(CC1)", "N1CCN(CC1)C", "S(=O)(=O)C", "c1csc(n1)", "C(F)(F)", "c1cc(Cl)c(cc1)"]


def molecules(rows: int, links: int = 6) -> pd.DataFrame:
    """Chains of drug-like pieces, about 24 heavy atoms each, with a nearly additive target."""
    random = np.random.default_rng(0)
    picks = random.integers(len(_LINKS), size=(rows, links))
    sums = random.normal(size=len(_LINKS))[picks].sum(axis=1)
    smiles = ["".join(_LINKS[pick] for pick in row) + "C" for row in picks]
    return pd.DataFrame({"smiles": smiles, "y": random.normal(sums + np.sin(sums), 0.3)})


def polymers(rows: int) -> pd.DataFrame:
    return molecules(rows, links=4).assign(smiles=lambda frame: "*" + frame.smiles + "*")


def numbers(rows: int, columns: int = 30) -> pd.DataFrame:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, columns)).round(4)).add_prefix("x")
    return frame.assign(y=random.normal(3 * frame.x0 - frame.x1 * frame.x2 + np.sin(frame.x3), 0.3))


def binaries(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    sides = {"a": ["Li", "Na", "Mg", "Al", "Ga", "Zn"], "b": ["O", "S", "Cl", "As", "Te", "Br"]}
    return pd.DataFrame(
        {side: random.choice(some, rows) for side, some in sides.items()} | {"y": 0}
    )
