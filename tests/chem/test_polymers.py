import pandas as pd
import pytest
from rdkit import Chem

import qspr
from qspr.chem.mixtures import parse_mixture
from qspr.chem.polymers import build_chain, parse_polymer
from qspr.errors import RowProblem
from qspr.featurizers.backbone import Backbone
from support import FILES

SPELLINGS = [
    ["*CCO*", "*COC*", "[*]OCCOCC[*]", "[Ce]OCC[Th]"],
    ["*CO*"],
    ["*C*", "*CC*", "[1*]CCC[2*]"],
    ["*CC(*)c1ccccc1", "[*:1]C(c1ccccc1)C[*:2]", "*CC(c1ccccc1)CC(*)c1ccccc1"],
    ["*CC(c1ccccc1)C(c1ccccc1)C*"],  # head to head
    [r"*C/C=C\C*", r"*/C=C\CC*", r"*CC/C=C\CC/C=C\*"],
    ["*C/C=C/C*", "*CC/C=C/*"],
    [r"*C/C=C/CC/C=C\C*"],
    ["*CC=CC*", "*=CCCC=*"],
    ["*/C=C/*", "*/C=C/C=C/*"],
    [r"*/C=C\*", r"*/C=C\C=C/*"],
    ["*/C=C/c1ccc(*)cc1", "*c1ccc(cc1)/C=C/*"],
    ["*O[C@@H](C)C(*)=O", "*C(=O)O[C@H](*)C"],
    ["*C(=O)O[C@@H](*)C"],
    ["*CC(*)C(=O)[O-].[Na+]", "*CC(C(=O)[O-])CC(*)C(=O)[O-].[Na+].[Na+]"],
]


def test_spellings_of_one_polymer_agree_and_other_polymers_differ():
    keys = [{parse_polymer(text).key for text in spellings} for spellings in SPELLINGS]
    assert [some for some in keys if len(some) > 1] == []
    assert len(set().union(*keys)) == len(SPELLINGS)


@pytest.mark.parametrize(
    ("unit", "count", "chain"),
    [
        ("*CC(*)Cl", 3, "CC(Cl)CC(Cl)CCCl"),
        (r"*C/C=C\C*", 2, r"C/C=C\CC/C=C\C"),
        ("*C/C=C/C*", 2, "C/C=C/CC/C=C/C"),
        (r"*/C=C\*", 4, r"C=C/C=C\C=C/C=C"),
        ("*O[C@@H](C)C(*)=O", 2, "O[C@@H](C)C(=O)O[C@@H](C)C=O"),
        ("*OC[C@](F)(Cl)*", 3, "OC[C@](F)(Cl)OC[C@](F)(Cl)OC[C@](F)(Cl)[H]"),
        ("*c1ccc(*)cc1", 1, "c1ccccc1"),
        ("*C*", None, "C" * 20),
    ],
)
def test_chains_run_head_to_tail_and_are_capped_with_hydrogen(unit, count, chain):
    assert Chem.MolToSmiles(build_chain(Chem.MolFromSmiles(unit), count)) == Chem.CanonSmiles(chain)


@pytest.mark.parametrize("text", ["**", "*C.C*", "*=CC*", "C*(C)C*"])
def test_stars_that_make_no_chain_are_a_problem(text):
    with pytest.raises(RowProblem):
        parse_polymer(text)


def test_a_table_of_repeat_units_gets_descriptors_per_atom():
    rows = qspr.featurize(FILES / "repeat_units.csv", ["featurizer=rdkit", "featurizer.units=4"])
    assert rows.MolWt[:3].nunique() == rows.MolWt[3:5].nunique() == 1
    assert rows.MolWt[3] == pytest.approx(4 * 104.15 + 2.016, abs=0.02)
    assert rows["MolWt/atom"][3] == pytest.approx(rows.MolWt[3] / 32)
    assert [problem[-5:] for problem in rows.problem[5:]] == ["", "has 4", "has 1"]


def test_the_order_and_the_scale_of_fractions_change_nothing():
    rows = qspr.featurize(FILES / "mixtures.csv", ["featurizer=rdkit+morgan"])
    values = rows.select_dtypes("number")
    assert len(values[:3].drop_duplicates()) == len(values[3:5].drop_duplicates()) == 1
    assert rows.problem[5] == "its fractions sum to 0.6, not to 1 or 100"


def test_a_mole_is_of_the_unit_as_typed():
    by_mole = parse_mixture(["*CC*", "*CC(*)Cl"], [0.5, 0.5], by_weight=False)
    assert dict(by_mole.components)["*C*"] == pytest.approx(28.05 / (28.05 + 62.50), abs=1e-4)


def test_molecules_mix_by_weight():
    table = pd.DataFrame({"SMILES 1": ["O"], "w_1": 25, "smiles_2": "CCO", "w_2": 75})
    mixed = qspr.featurize(table, ["featurizer=rdkit"])
    assert mixed.MolWt[0] == pytest.approx(0.25 * 18.015 + 0.75 * 46.069)


def test_backbone_descriptors_by_counting():
    def described(unit):
        return dict(zip(Backbone().meanings(), Backbone().compute(unit), strict=True))

    styrene, phenylene_oxide = described("*CC(*)c1ccccc1"), described("*Oc1ccc(*)cc1")
    names = ["backbone_share", "backbone_rotors", "side_rotors/atom", "side_length", "near_rings"]
    assert [styrene[name] for name in names] == pytest.approx([2 / 8, 1, 1 / 8, 4, 3 / 2])
    assert [phenylene_oxide[name] for name in names] == pytest.approx([5 / 7, 2 / 5, 0, 1, 6 / 5])
    assert (phenylene_oxide["backbone_O"], phenylene_oxide["backbone_aromatic"]) == (0.2, 0.8)
