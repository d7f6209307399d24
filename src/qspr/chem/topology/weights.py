"""Properties of the elements, as arrays indexed by atomic number. NaN where none is tabulated."""

import csv
from pathlib import Path

import numpy as np
from rdkit import Chem

HYDROGEN, CARBON, NITROGEN, OXYGEN = 1, 6, 7, 8
HALOGENS = (9, 17, 35, 53)

WEIGHTS = {
    "m": "mass",
    "v": "van der Waals volume",
    "e": "Sanderson electronegativity",
    "p": "polarizability",
    "i": "ionization potential",
    "s": "intrinsic state",
}
"""The atom weights by Dragon's letters. All but the last depend on the element alone."""

NUMBERS = np.arange(119)
_TABLE = Chem.GetPeriodicTable()
SYMBOLS = [_TABLE.GetElementSymbol(z) for z in NUMBERS.tolist()]
MASS = np.round([_TABLE.GetAtomicWeight(z) or np.nan for z in NUMBERS.tolist()], 2)
COVALENT_RADIUS = np.array([_TABLE.GetRcovalent(z) or np.nan for z in NUMBERS.tolist()])
OUTER_ELECTRONS = np.array([_TABLE.GetNOuterElecs(z) for z in NUMBERS.tolist()], float)
PERIOD = 1.0 + np.searchsorted([2, 10, 18, 36, 54, 86], NUMBERS)


def _tabulated(*names: str) -> np.ndarray:
    lines = Path(__file__).with_name("elements.csv").read_text(encoding="utf-8").splitlines()
    columns = np.full((len(names), len(NUMBERS)), np.nan)
    for row in csv.DictReader(line for line in lines if not line.startswith("#")):
        columns[:, int(row["number"])] = [float(row[name] or "nan") for name in names]
    return columns


RADIUS, *_ELECTRONIC = _tabulated("radius", "electronegativity", "polarizability", "ionization")
_UNSCALED = np.array([MASS, np.round(4 / 3 * np.pi * RADIUS**3, 2), *_ELECTRONIC])
RELATIVE = np.round(_UNSCALED / _UNSCALED[:, [CARBON]], 4)
"""The weights m, v, e, p and i in rows, divided by carbon's."""
HYDROGEN_WEIGHTS = np.append(RELATIVE[:, HYDROGEN], 1.0)
