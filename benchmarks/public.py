"""The four public tables, split as the peers' figures are. They must be in QSPR_DATA_DIR."""

from pathlib import Path

import numpy as np
import pandas as pd

from qspr.data.sources import open_table
from qspr.workflows.request import configure

TABLES = ("esol", "freesolv", "lipophilicity", "polymer_tg")


def split_table(name: str, seed: int, folder: Path) -> Path:
    """smiles, y and split. The first four fifths of the seeded permutation train."""
    settings = configure([f"dataset={name}"]).settings.dataset
    cells = open_table(settings).cells
    smiles = next(header for header in cells if header.lower().startswith("smiles"))
    split = np.full(len(cells), "train")
    split[np.random.default_rng(seed).permutation(len(cells))[int(0.8 * len(cells)) :]] = "test"
    structures = cells[smiles].str.strip().str.replace(r"\[(Ce|Th)\]", "*", regex=True)
    file = folder / f"{name}-{seed}.csv"
    frame = pd.DataFrame({"smiles": structures, "y": cells[settings.target], "split": split})
    frame.to_csv(file, index=False)
    return file
