"""Against textbook gas-phase values, and against PySCF at its own defaults."""

from importlib import metadata

import numpy as np
import pandas as pd
import pytest
from pyscf import dft, gto
from rdkit import Chem

from qspr.chem.conformers import with_hydrogens
from qspr.chem.quantum.dft import Dft
from qspr.chem.quantum.engine import CalculationFailed, unpaired_electrons
from qspr.chem.quantum.ladder import climb
from qspr.chem.quantum.xtb import Xtb
from qspr.errors import InputError, RowProblem
from qspr.featurizers.geometric import Geometric
from qspr.featurizers.quantum import DftDescriptors, XtbDescriptors

PEROXIDE = {"O-O": "[OX2][OX2]"}


def described(featurizer, smiles):
    names = [name.split("_", 1)[-1] for name in featurizer.meanings()]
    return pd.Series(featurizer.compute(smiles), names)


@pytest.mark.parametrize("featurizer", [XtbDescriptors(), DftDescriptors(geometry="dft")])
def test_water(featurizer):
    water = described(featurizer, "O")
    assert water["AvgBondLen_H_O"] == pytest.approx(0.958, abs=0.02)
    assert water["dipole"] == pytest.approx(1.85, abs=0.6)  # small bases overshoot
    assert water["AvgBondOrd"] == pytest.approx(1, abs=0.2)
    assert water["qnmax"] == pytest.approx(-2 * water["qpmax"], abs=0.01)
    assert water["gap"] == pytest.approx(2 * water["hardness"]) and water["gap"] > 8
    assert np.isnan(water["AvgCharge_C"])


def test_hydrogen_peroxide_climbs_the_ladder():
    for geometry, tolerance in (("xtb", 0.06), ("dft", 0.06)):
        found = described(Geometric(geometry=geometry, families=["bonds"], bonds=PEROXIDE), "OO")
        assert found["length[O-O]"] == pytest.approx(1.475, abs=tolerance)
        assert found["angle1[O-O]"] == pytest.approx(98, abs=5)
    optimised = described(DftDescriptors(geometry="dft", bonds=PEROXIDE, dissociation=True), "OO")
    assert optimised["dissociation[O-O]"] == pytest.approx(230, rel=0.2)
    assert optimised["total_energy"] < described(DftDescriptors(), "OO")["total_energy"]


def test_the_quick_dft_settings_agree_with_pyscfs_own():
    found = climb(Dft(), "xtb", 0).calculation(with_hydrogens(Chem.MolFromSmiles("O")))
    system = gto.M(atom=list(zip("OHH", found.positions, strict=True)), basis="6-31G", verbose=0)
    plain = dft.KS(system, xc="B3LYP").run()
    assert found.energy == pytest.approx(plain.e_tot, abs=2e-3)
    assert found.homo == pytest.approx(plain.mo_energy[4], abs=2e-3)


def test_charge_and_spin_come_from_the_structure():
    spins = [
        unpaired_electrons(Chem.AddHs(Chem.MolFromSmiles(s))) for s in ("[CH3]", "[O][O]", "[OH-]")
    ]
    assert spins == [1, 2, 0]
    ammonium = described(XtbDescriptors(), "[NH4+]")
    assert ammonium["AvgCharge_N"] + 4 * ammonium["AvgCharge_H"] == pytest.approx(1, abs=1e-6)


def test_a_failure_is_retried_once_and_remembered(monkeypatch):
    attempts = []

    def failing(self, molecule, positions, careful):
        attempts.append(careful)
        raise CalculationFailed("the SCF did not converge")

    monkeypatch.setattr(Xtb, "calculate", failing)
    for _ in range(2):
        with pytest.raises(RowProblem, match="did not converge"):
            XtbDescriptors(seed=77).compute("CO")
    assert attempts == [False, True]


def test_a_molecule_that_falls_apart_gets_no_number():
    with pytest.raises(RowProblem, match=r"fell apart|converge"):
        XtbDescriptors().compute("[NH2+2][NH2+2]")


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    def absent(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", absent)
    with pytest.raises(InputError, match=r"pip install .qspr.quantum"):
        XtbDescriptors().cache_key  # noqa: B018
