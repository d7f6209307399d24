import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit.Chem.Scaffolds.MurckoScaffold import MurckoScaffoldSmiles

from qspr.errors import InputError
from qspr.inputs.dataset import load_dataset
from qspr.validation.splits import holdout, k_folds, merged_groups
from qspr.workflows.prepare import prepare
from qspr.workflows.request import open_request
from support import bundled, peroxides, synthetic


def plan_of(frame, target, *overrides, **arguments):
    config, table = open_request(frame, overrides, target=target, **arguments)
    return prepare(config, load_dataset(table, config.settings.dataset), searching=True).plan


def straddlers(plan, labels):
    folds = [*plan.outer, *plan.inner(plan.train)]
    return {one for train, test in folds for one in set(labels[train]) & set(labels[test])}


@given(
    st.lists(st.integers(0, 12), min_size=4).filter(lambda g: len(set(g)) > 1), st.integers(0, 9)
)
def test_folds_cover_each_row_once_and_divide_no_group(groups, seed):
    groups, rows = np.array(groups), np.arange(len(groups))
    folds = k_folds(rows, groups, 5, seed)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(rows)
    for train, test in [*folds, holdout(rows, groups, 0.2, seed)]:
        assert len(train) and len(test)
        assert not set(groups[train]) & set(groups[test])


def test_groups_merge_through_shared_rows():
    assert merged_groups([*"aabcd"], [*"vwwxy"]).tolist() == [0, 0, 0, 1, 2]


@pytest.mark.parametrize("splitter", ["random", "scaffold", "cluster"])
def test_duplicates_never_straddle_a_split(splitter):
    frame = pd.concat([peroxides(), peroxides().head(20)], ignore_index=True)
    plan = plan_of(frame, "sadt_c", f"validation.splitter={splitter}")
    assert not straddlers(plan, frame.smiles)
    assert bool(straddlers(plan, frame.smiles.map(MurckoScaffoldSmiles))) == (
        splitter != "scaffold"
    )


def test_a_group_column_is_kept_together():
    frame = synthetic().assign(lab=[*"abcdef"] * 10)
    assert not straddlers(plan_of(frame, "y", group="lab"), frame.lab)
    with pytest.raises(InputError, match="--group"):
        plan_of(frame, "y", "validation.splitter=group")


def test_clusters_of_numbers_stay_together():
    frame = synthetic(25).assign(site=[*range(5)] * 5)
    frame[["x0", "x1", "x2", "x3"]] += 50 * np.eye(5)[frame.site, :4]
    assert not straddlers(
        plan_of(frame, "y", "validation.splitter=cluster", ignore=["site"]), frame.site
    )


def test_the_users_split_is_kept_unless_nesting_is_asked_for():
    frame = bundled("peroxides.csv")
    frame.loc[frame.split.eq("test").idxmax(), "smiles"] = "OOC(C)(C)C"
    plan = plan_of(frame, "sadt_c")
    assert plan.test.tolist() == frame.index[frame.split == "test"].tolist()
    assert plan.shared == ["OOC(C)(C)C"]
    nested = plan_of(frame, "sadt_c", "validation=nested_loo")
    assert (len(nested.test), len(nested.outer)) == (0, len(set(nested.groups)))


def test_a_large_table_gets_a_hold_out():
    plan = plan_of(synthetic(1200), "y")
    assert (len(plan.test), plan.outer) == (240, [])
