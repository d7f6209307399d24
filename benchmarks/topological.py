"""The topological featurizer beside Mordred's 2D set, on one thread.

Run: python benchmarks/topological.py PYTHON, where PYTHON has `mordredcommunity` installed.
Lipophilicity.csv (MoleculeNet) must be in QSPR_DATA_DIR.
"""

import os
import subprocess
import sys
import time
from collections import Counter

import numpy as np
import pandas as pd
from rdkit import Chem
from threadpoolctl import threadpool_limits
from timing import cpu_seconds, judge

from qspr.chem.topology.catalogue import FAMILIES
from qspr.chem.topology.graph import Graph
from qspr.featurizers.topological import Topological
from qspr.paths import data_dir

MORDRED = """import sys
from mordred import Calculator, descriptors
from rdkit import Chem
from time import process_time
calculator = Calculator(descriptors, ignore_3D=True)
for _ in range(2):
    started = process_time()
    [calculator(Chem.MolFromSmiles(s)) for s in sys.argv[1:]]
print(process_time() - started)"""
SUBSTITUENTS = ["", "(Cl)", "(OC)", "(C(C)(C)C)", "(C(=O)OCCCC)", "(CCCCCCCCCCCC)"]
CHAINS = [f"CC(c1ccc{group}cc1)" * 10 for group in SUBSTITUENTS]


def compare(label: str, structures: list[str], least: float) -> None:
    """Both sides parse each SMILES, and are timed once after a run that warms them up."""
    one_thread = dict(os.environ, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    command = [sys.argv[1], "-W", "ignore", "-c", MORDRED, *structures]
    theirs = float(subprocess.check_output(command, env=one_thread))
    featurizer = Topological()
    ours = cpu_seconds(lambda: [featurizer.compute(smiles) for smiles in structures], 1)
    scale = 1000 / len(structures)
    print(f"{label}: {ours * scale:.2f} ms each, and Mordred {theirs * scale:.0f} ms")
    judge(f"{label}, times as fast as Mordred", theirs / ours, least=least)


def milliseconds_by_family(structures: list[str]) -> pd.Series:
    """What several families share is charged to the first that needs it."""
    seconds = Counter()
    for molecule in map(Chem.MolFromSmiles, structures):
        started = time.process_time()
        graph = Graph(molecule)
        seconds["(graph)"] += time.process_time() - started
        for name, family in FAMILIES.items():
            started = time.process_time()
            family.compute(graph)
            seconds[name] += time.process_time() - started
    return pd.Series(seconds) * 1000 / len(structures)


drugs = pd.read_csv(data_dir() / "Lipophilicity.csv").smiles.sample(60, random_state=0).tolist()
Topological().compute("CCO")  # loads scipy's BLAS, so that the limit reaches it
with threadpool_limits(1), np.errstate(all="ignore"):
    compare("Drug-like molecules", drugs, least=30)
    compare("10-unit chains", CHAINS, least=20)
    samples = {"drug-like, ms": drugs, "chain, ms": CHAINS}
    print(pd.DataFrame({k: milliseconds_by_family(v) for k, v in samples.items()}).round(2))
