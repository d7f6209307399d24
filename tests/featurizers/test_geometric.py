import numpy as np
import pandas as pd
from rdkit import Chem
from rdkit.Chem import rdMolDescriptors

from qspr.chem.conformers import lowest_conformer, with_hydrogens
from qspr.chem.force_fields import placed
from qspr.chem.polymers import build_chain
from qspr.featurizers.geometric import Geometric
from support import run


def test_the_names_stand_where_rdkit_documents_them():
    molecule = with_hydrogens(Chem.MolFromSmiles("CCCCCCOc1ccccc1"))
    structure = placed(molecule, lowest_conformer(molecule, "mmff", 0, 10))
    ours = pd.Series(Geometric().compute("CCCCCCOc1ccccc1"), Geometric().meanings())
    assert len(ours) == 80 + 210 + 224 + 114 + 273
    assert ours["H7s"] == rdMolDescriptors.CalcGETAWAY(structure)[131]
    spreads = np.linalg.eigvalsh(np.cov(structure.GetConformer().GetPositions().T, bias=True))
    np.testing.assert_allclose(
        ours[["L3u", "L2u", "L1u", "Tu"]], [*spreads, sum(spreads)], atol=2e-3
    )


def test_the_seed_matters_and_the_spelling_does_not():
    spellings = ["CCCCCCCC(=O)OOC(C)(C)C", "O(OC(C)(C)C)C(=O)CCCCCCC"]
    first, second = (
        lowest_conformer(with_hydrogens(Chem.MolFromSmiles(one)), "mmff", 0, 2) for one in spellings
    )
    np.testing.assert_array_equal(first, second)
    assert not np.allclose(
        Geometric().compute(spellings[0]), Geometric(seed=1).compute(spellings[0])
    )


def test_a_bulky_chain_has_sound_bonds_and_no_clashes():
    chain = with_hydrogens(build_chain(Chem.MolFromSmiles("*CC(*)c1ccc(CCCCCCCCCCCC)cc1"), 10))
    distances = Chem.Get3DDistanceMatrix(placed(chain, lowest_conformer(chain, "mmff", 0, 1)))
    steps = Chem.GetDistanceMatrix(chain)
    assert distances[steps == 1].min() > 1 and distances[steps == 1].max() < 1.7
    assert distances[steps > 3].min() > 1.7


def test_a_structure_that_fails_or_is_slow_costs_only_its_row(workspace):
    smiles = [
        "CCO",
        "[Na+].CC(=O)[O-]",
        "C[U](C)(C)(C)(C)(C)(C)C",
        "C" * 600,
        "C[Sn](C)(C)C",
        "[Ar]",
    ]
    pd.DataFrame({"smiles": smiles}).to_csv("in.csv", index=False)
    run("featurize", "in.csv", "featurizer=geometric", "featurizer.time_limit=2", "-o", "out.csv")
    table = pd.read_csv("out.csv")
    assert table.problem.notna().tolist() == [False, False, True, True, False, False]
    assert "limit of 2 s" in table.problem[3]
    assert table.loc[[0, 1, 4], "L1u"].gt(0).all()
