"""RDKit's 3D descriptors under Dragon's names (Todeschini and Consonni 2009)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdMolDescriptors

from qspr.chem.topology.weights import WEIGHTS

_BY = {"u": "unweighted"} | {letter: f"weighted by {name}" for letter, name in WEIGHTS.items()}


class Family(NamedTuple):
    calculate: Callable[[Chem.Mol], list[float]]
    meanings: dict[str, str]

    def values(self, structure: Chem.Mol) -> np.ndarray:
        # RDKit's GETAWAY never returns for a salt, and axes need more than a few atoms.
        is_salt = self.calculate is rdMolDescriptors.CalcGETAWAY and "." in Chem.MolToSmiles(
            structure
        )
        if is_salt or structure.GetNumAtoms() < 3:
            return np.full(len(self.meanings), np.nan)
        return np.array(self.calculate(structure))


def _weighted(meanings: dict[str, str], by: dict[str, str] = _BY) -> dict[str, str]:
    """Each name with each weight's letter in place of its {}."""
    return {
        name.format(letter): f"{meaning}, {weight}"
        for letter, weight in by.items()
        for name, meaning in meanings.items()
    }


def _whim() -> dict[str, str]:
    along = {"L": "size", "P": "shape", "G": "symmetry", "E": "accessibility"}
    directional = {
        f"{letter}{axis}{{}}": f"WHIM {quantity} along principal axis {axis}"
        for letter, quantity in along.items()
        for axis in (1, 2, 3)[: 2 if letter == "P" else 3]
    }
    overall = {"T": "length", "A": "area", "G": "symmetry", "K": "shape", "D": "accessibility"}
    meanings = _weighted(directional)
    for letter, quantity in (overall | {"V": "total size"}).items():
        by = {key: _BY[key] for key in ("um" if letter == "G" else _BY)}
        meanings |= _weighted({letter + "{}": f"WHIM overall {quantity}"}, by)
    return meanings


def _getaway() -> dict[str, str]:
    def by_lag(name: str, total: str, meaning: str, first: int) -> dict[str, str]:
        lags = {name.replace("#", str(lag)): f"{meaning} of lag {lag}" for lag in range(first, 9)}
        return lags | {total: f"{meaning} over all lags"}

    influence = by_lag("H#{}", "HT{}", "H autocorrelation", 0)
    influence |= by_lag("HATS#{}", "HATS{}", "leverage-weighted autocorrelation", 0)
    distance = by_lag("R#{}", "RT{}", "R autocorrelation", 1)
    distance |= by_lag("R#{}+", "RT{}+", "largest R autocorrelation", 1)
    return {
        "ITH": "total information content of the leverages",
        "ISH": "standardised information content of the leverages",
        "HIC": "mean information content of the leverages' size",
        "HGM": "geometric mean of the leverages",
        **_weighted(influence),
        "RCON": "Randić-type connectivity of the influence/distance matrix",
        "RARS": "mean row sum of the influence/distance matrix",
        "REIG": "largest eigenvalue of the influence/distance matrix",
        **_weighted(distance),
    }


FAMILIES = {
    "autocorrelation": Family(
        rdMolDescriptors.CalcAUTOCORR3D,
        _weighted(
            {f"TDB{lag:02}{{}}": f"3D autocorrelation of lag {lag}" for lag in range(1, 11)},
            _BY | {"r": "weighted by covalent radius"},
        ),
    ),
    "rdf": Family(
        rdMolDescriptors.CalcRDF,
        _weighted(
            {f"RDF{r:03}{{}}": f"radial distribution at {r / 10} Å" for r in range(10, 160, 5)}
        ),
    ),
    "morse": Family(
        rdMolDescriptors.CalcMORSE,
        _weighted({f"Mor{n:02}{{}}": f"3D-MoRSE signal {n}" for n in range(1, 33)}),
    ),
    "whim": Family(rdMolDescriptors.CalcWHIM, _whim()),
    "getaway": Family(rdMolDescriptors.CalcGETAWAY, _getaway()),
}
