import numpy as np
import pandas as pd
import pytest
from rdkit import Chem
from rdkit.Chem import Descriptors

import qspr
from qspr.featurizers.rdkit_2d import RDKitDescriptors
from support import peroxides, run


@pytest.fixture
def described(workspace, monkeypatch):
    """The molecules that RDKit's descriptors are computed for, starting from an empty cache."""
    monkeypatch.setenv("QSPR_CACHE_DIR", str(workspace / "cache"))
    calls, original = [], RDKitDescriptors.describe

    def counted(self, molecule):
        calls.append(Chem.MolToSmiles(molecule))
        return original(self, molecule)

    monkeypatch.setattr(RDKitDescriptors, "describe", counted)
    return calls


def rdkit_table(*smiles):
    return qspr.featurize(pd.DataFrame({"smiles": smiles}), ["featurizer=rdkit", "workers=1"])


def test_values_are_rdkits_and_a_failed_row_stays():
    table = rdkit_table("c1ccccc1O", "C1CC")
    expected = Descriptors.CalcMolDescriptors(Chem.MolFromSmiles("Oc1ccccc1"))
    np.testing.assert_allclose(table.loc[0, list(expected)].astype(float), list(expected.values()))
    assert table.problem.tolist() == ["", "not valid SMILES"]
    assert table.loc[1, list(expected)].isna().all()


def test_morgan_counts_each_atoms_environments():
    frame = pd.DataFrame({"smiles": ["c1ccccc1"]})
    counts = qspr.featurize(frame, ["featurizer=morgan"]).filter(like="#").iloc[0]
    assert sorted(counts[counts > 0]) == [6, 6, 6]


def test_each_structure_is_computed_once_whatever_its_spelling_or_table(described):
    rdkit_table("CCO", "OCC")
    rdkit_table("C(O)C", "CCN")
    assert described == ["CCO", "CCN"]


def test_a_truncated_cache_is_computed_again(described, workspace):
    before = rdkit_table(*peroxides().smiles)
    (file,) = (workspace / "cache").iterdir()
    file.write_bytes(file.read_bytes()[:9000])
    pd.testing.assert_frame_equal(rdkit_table(*peroxides().smiles), before)


def test_a_descriptor_table_spares_a_colleague_the_work(described, workspace, monkeypatch):
    run(
        "featurize",
        "dataset=peroxides",
        "featurizer=rdkit",
        "workers=1",
        "-o",
        "descriptors/p.parquet",
    )
    expected = rdkit_table(*peroxides().smiles)
    described.clear()
    monkeypatch.setenv("QSPR_CACHE_DIR", str(workspace / "another cache"))
    pd.testing.assert_frame_equal(rdkit_table(*peroxides().smiles), expected)
    assert described == []
