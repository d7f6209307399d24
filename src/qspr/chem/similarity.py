"""Sets of related molecules, to pick rows by, or to test a model on new chemistry."""

from collections.abc import Sequence

import numpy as np
from rdkit import Chem, DataStructs, rdBase
from rdkit.Chem import rdFingerprintGenerator
from rdkit.Chem.Scaffolds import MurckoScaffold
from rdkit.SimDivFilters import rdSimDivPickers

from qspr.errors import InputError

_CLUSTER_DISTANCE = 0.65


def scaffolds(smiles: Sequence[str]) -> list[str]:
    """Bemis-Murcko scaffolds. Molecules without a ring share the empty one."""
    return [MurckoScaffold.MurckoScaffoldSmiles(text) for text in smiles]


def matches(smiles: Sequence[str], smarts: str) -> list[bool]:
    with rdBase.BlockLogs():
        if (pattern := Chem.MolFromSmarts(smarts)) is None:
            raise InputError(f"'{smarts}' is not a valid SMARTS pattern.")
    return [Chem.MolFromSmiles(text).HasSubstructMatch(pattern) for text in smiles]


def clusters(smiles: Sequence[str]) -> list[int]:
    """Sphere exclusion on Morgan fingerprints: each molecule joins its most similar leader."""
    generator = rdFingerprintGenerator.GetMorganGenerator(radius=2)
    prints = [generator.GetFingerprint(Chem.MolFromSmiles(text)) for text in smiles]
    picks = rdSimDivPickers.LeaderPicker().LazyBitVectorPick(prints, len(prints), _CLUSTER_DISTANCE)
    leaders = [prints[pick] for pick in picks]
    return [int(np.argmax(DataStructs.BulkTanimotoSimilarity(one, leaders))) for one in prints]
