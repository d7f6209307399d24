import subprocess
import sys

import pytest
import yaml

from qspr.components import Range
from qspr.config import compose
from qspr.paths import GROUPS, options
from support import refusal, run

EVERY_OPTION = [f"{group}={name}" for group in GROUPS for name in options(group)]


@pytest.mark.parametrize("choice", EVERY_OPTION)
def test_every_option_composes_and_builds_within_its_own_space(choice):
    settings = compose([choice]).settings
    for group in (settings.featurizer, settings.selector, settings.model):
        for candidate in group.candidates.values():
            assert isinstance(candidate.build(), candidate.builder())
            inside = all(candidate.params[key] in space for key, space in candidate.space.items())
            assert inside or choice.startswith("experiment")  # which may narrow a space


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["modle=svr"], "Did you mean 'model'"),
        (["model=pls,svm"], "Did you mean 'svr'"),
        (["featurizer=rdkit+morgen"], "Did you mean 'morgan'"),
        (["experiment=peroxide"], "Did you mean 'peroxide_sadt'"),
        (["search.trails=3"], "Did you mean 'search.trials'"),
        (["trials=3"], "Did you mean 'search.trials'"),
        (["validation=nestd"], "Did you mean 'nested'"),
        (["validation.splitter=scafold"], "Did you mean 'scaffold'"),
        (["model=svr", "model.epsilom=1"], "Did you mean 'model.epsilon'"),
        (["model=mlp", "model.activation=sigmiod"], "Did you mean 'sigmoid'"),
        (["model=polynomial", "model.kernel=polynomal"], "Did you mean 'polynomial'"),
        (["model=ridge", "model.alpha=-1"], "model.ridge.alpha=-1 is not valid"),
        (["search.trials=many"], "search.trials=many is not valid"),
        (["preprocess.max_correlation=2"], "preprocess.max_correlation=2 is not valid"),
        (["seed=1,2"], "takes one value"),
        (["dataset.target=Tg (K)"], "--target"),
        (["--targte", "y"], "Did you mean '--target'"),
        (["missing.csv", "--target", "y"], "Cannot read missing.csv: No such file"),
        ([], "Name a table"),
    ],
)
def test_a_mistake_is_named_before_any_work(words, hint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert hint in refusal("sweep", *words)
    assert list(tmp_path.iterdir()) == []


def test_a_given_value_is_pinned_and_a_sweep_of_values_is_searched():
    overrides = ["model=svr,pls", "model.C=3", "model.svr.width=tag(log,interval(1,4))"]
    models = compose([*overrides, "model.n_components=2,3"]).settings.model.candidates
    assert (models["svr"].params["C"], "C" in models["svr"].space) == (3, False)
    assert models["svr"].space["width"] == Range(low=1.0, high=4.0, log=True)
    assert models["pls"].space == {"n_components": [2, 3]}


def test_the_users_preprocessing_outranks_a_models():
    def threshold(*overrides):
        model = compose(["model=gpr", *overrides]).settings.model.candidates["gpr"]
        return model.preprocess.max_correlation

    assert (threshold(), threshold("preprocess.max_correlation=0.9")) == (1, 0.9)


def test_the_printed_config_keeps_arguments_as_typed():
    printed = run("sweep", "a b.csv", "--target", "${T} (K)", "--ignore", "NO", "seed=4", "--cfg")
    config = yaml.safe_load(printed.out)
    assert config["seed"] == 4
    assert [config["dataset"][key] for key in ("path", "target", "ignore")] == [
        "a b.csv",
        "${T} (K)",
        ["NO"],
    ]


def test_a_workspace_replaces_a_packaged_option(workspace):
    (workspace / "conf/model").mkdir(parents=True)
    (workspace / "conf/model/ridge.yaml").write_text("_target_: sklearn.linear_model.Lasso")
    assert (
        type(compose(["model=ridge"]).settings.model.candidates["ridge"].build()).__name__
        == "Lasso"
    )


def test_help_lists_the_groups_without_importing_the_science():
    script = "import sys, qspr.cli; qspr.cli.main(['--help']); print(*sys.modules)"
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    *overview, modules = out.splitlines()
    assert all(any(line.startswith(f"  {group} ") for line in overview) for group in GROUPS)
    assert not {"numpy", "hydra", "pydantic"} & set(modules.split())
