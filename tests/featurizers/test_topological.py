import numpy as np
import pandas as pd
import pytest
from rdkit import Chem
from rdkit.Chem import GraphDescriptors

from qspr.errors import InputError
from qspr.featurizers.topological import Topological
from support import shared

ALL = Topological()
C60 = (
    "c12c3c4c5c1c1c6c7c2c2c8c3c3c9c4c4c%10c5c5c1c1c6c6c%11c7c2c2c7c8c3c3c8c9c4c4c9c%10c5c5c1c1c6"
    "c6c%11c2c2c7c3c3c8c4c4c9c5c1c1c6c2c3c41"
)
ODD = ["[Na+].CC(=O)[O-]", "[Na+].[Cl-]", "C", "[He]", "[H][H]", "C[Si](C)(C)O[Si](C)(C)C", C60]
ODD += [
    "CC[Pb](CC)(CC)CC",
    "[Fe+2].c1cc[cH-]c1.c1cc[cH-]c1",
    "[U]",
    "C12C3C4C1C5C2C3C45",
    "C" * 200,
]
USUAL = ["CC(=O)Oc1ccccc1C(=O)O", "Cn1cnc2c1c(=O)n(C)c(=O)n2C", "CC(C)(C)OOC(=O)c1ccc(Cl)cc1"]
USUAL += ["O=[N+]([O-])c1ccc(S(N)(=O)=O)cc1", "C1CC2CCC1C2", "FC(F)(F)C#N", "c1ccc2ccccc2c1"]


def described(smiles):
    return pd.Series(ALL.compute(smiles), ALL.meanings())


def test_every_column_that_carries_alvadescs_name_has_its_values():
    reference = pd.read_csv(shared("reference/alvadesc.csv"), na_values=["na"])
    ours = pd.DataFrame([described(smiles) for smiles in reference.smiles])
    named = reference[reference.columns.intersection(ours.columns)]
    agreement = (abs(ours[named.columns] - named) <= 0.00055 + 0.0001 * abs(named)).mean()
    assert agreement[agreement < 0.95].to_dict() == {}
    varying = named.columns[named.nunique() > 1]
    assert len(varying) >= 1300
    papers = ["ChiA_B(e)", "SpMax_EA(bo)", "SpMax_B(s)", "SM02_EA(dm)", "B02[O-O]", "DLS_01"]
    assert set(papers) <= set(varying)


@pytest.mark.parametrize("smiles", USUAL)
def test_graph_indices_agree_with_rdkit_and_numpy(smiles):
    molecule, ours = Chem.MolFromSmiles(smiles), described(smiles)
    assert ours["X1"] == pytest.approx(GraphDescriptors.Chi1(molecule))
    assert ours["Wi_D"] == Chem.GetDistanceMatrix(molecule).sum() / 2
    assert ours["SpMax_A"] == pytest.approx(
        np.linalg.eigvalsh(Chem.GetAdjacencyMatrix(molecule))[-1]
    )


@pytest.mark.parametrize("smiles", USUAL + ODD)
def test_atom_order_changes_nothing_and_no_value_is_a_sentinel(smiles):
    usual = described(smiles)
    for other in Chem.MolToRandomSmilesVect(Chem.MolFromSmiles(smiles), 2, randomSeed=1):
        close = np.isclose(described(other), usual, rtol=1e-5, atol=1e-5, equal_nan=True)
        assert list(usual.index[~close]) == []
    assert not np.isinf(usual).any()
    assert Chem.MolFromSmiles(smiles).GetNumAtoms() > 12 or not (usual.abs() > 1e6).any()


def test_single_descriptors_come_from_their_families_alone():
    few = Topological(descriptors=["DLS_01", "ChiA_B(e)"])
    assert few.needed == ["matrices", "properties"]
    assert few.compute(USUAL[0]).tolist() == described(USUAL[0])[few.descriptors].tolist()
    assert all(ALL.meanings().values())
    with pytest.raises(InputError, match="Did you mean 'DLS_01'"):
        Topological(descriptors=["DLS01"])
