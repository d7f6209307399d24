"""Hydra composes the groups' files. Overrides are then applied, with every key checked."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import hydra
import yaml
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from qspr.config.candidates import COMPETING, Selection, apply_to_candidates, select
from qspr.config.checks import validated
from qspr.config.overrides import (
    Override,
    Sweep,
    file_overrides,
    mapping_overrides,
    parse_override,
)
from qspr.config.rehearsal import rehearse
from qspr.errors import InputError, unknown
from qspr.paths import RESOURCES, option_file
from qspr.settings import Settings

_SINGLE = ("dataset", "search", "validation")
_BRANCHES = (*_SINGLE, "preprocess", "show")
Tree = dict[str, Any]


@dataclass(frozen=True)
class Config:
    settings: Settings
    tree: Tree
    """The composed configuration as the user would write it."""
    stem: str | None
    """The chosen dataset's name."""
    comparisons: dict[str, Settings]

    def to_yaml(self) -> str:
        return yaml.safe_dump(self.tree, sort_keys=False, allow_unicode=True)


def compose(overrides: Sequence[str | Override], literals: Mapping[str, Any] = {}) -> Config:
    """`literals` are keys set by ordinary arguments. Their values are never interpreted."""
    given = [parse_override(one) if isinstance(one, str) else one for one in overrides]
    given = _with_experiment(given)
    literals = {key: value for key, value in literals.items() if value is not None}
    tree, settings = _compose(given, literals)
    rehearse(settings)
    # A comparison with another model must not be given the parameters typed for this one.
    replaceable = [one._replace(typed=False) for one in given]
    comparisons = {
        str(label): _compose([*replaceable, *mapping_overrides(changes)], literals)[1]
        for label, changes in (tree["compare"] or {}).items()
    }
    stem = next((one.value for one in reversed(given) if one.key == "dataset"), None)
    return Config(settings, tree, stem, comparisons)


def _with_experiment(given: list[Override]) -> list[Override]:
    """An experiment's overrides come first, so that the user's own outrank them."""
    names = [str(one.value) for one in given if one.key == "experiment"]
    rest = [one for one in given if one.key != "experiment"]
    if not names:
        return rest
    own = [Override("name", names[-1]), *file_overrides(option_file("experiment", names[-1]))]
    return [*own, *rest]


def _compose(given: list[Override], literals: Tree) -> tuple[Tree, Settings]:
    given = _without_superseded(given)
    chosen = {one.key: one.value for one in given if one.key in (*_SINGLE, *COMPETING)}
    defaults = {"featurizer": "auto", "selector": "none", "model": "auto"}
    selections = {group: select(group, chosen.get(group, defaults[group])) for group in COMPETING}
    tree = _hydra_tree({group: chosen[group] for group in _SINGLE if group in chosen}, selections)

    for override in given:
        group = override.key.split(".")[0]
        if override.key in chosen:
            continue
        if group in COMPETING:
            apply_to_candidates(tree[group], selections[group], override)
            continue
        _set(tree, override)
        if group == "preprocess":  # what the user says outranks what a model's YAML prefers
            for model in tree["model"].values():
                model.get("preprocess", {}).pop(override.key.split(".")[-1], None)
    try:
        resolved: Any = OmegaConf.to_container(OmegaConf.create(tree), resolve=True)
    except OmegaConfBaseException as error:
        raise InputError(f"The configuration does not resolve: {error}") from error
    _apply_literals(resolved, literals)
    return resolved, validated(resolved, selections)


def _without_superseded(given: list[Override]) -> list[Override]:
    """Choosing a group a second time drops what was set in it beside the first choice.

    So `experiment=X model=svr` works though X sets a parameter of its own model.
    """
    for group in (*_SINGLE, *COMPETING):
        choices = [position for position, one in enumerate(given) if one.key == group]
        if len(choices) > 1:
            given = [
                one
                for position, one in enumerate(given)
                if position >= choices[-1] or one.typed or one.key.split(".")[0] != group
            ]
    return given


def _hydra_tree(single: Tree, selections: dict[str, Selection]) -> Tree:
    for group, option in single.items():
        if isinstance(option, Sweep | list):
            raise InputError(f"Choose one {group}. Only {', '.join(COMPETING)} take a list.")
    picks = [(group, group, str(option)) for group, option in single.items()]
    picks += [
        (group, f"{group}.{name}", option)
        for group, selection in selections.items()
        for name, option in selection.options.items()
    ]
    workspace = QuotedString(f"file://{Path.cwd()}", Quote.single).with_quotes()
    overrides = [f"hydra.searchpath=[{workspace}]", *(_pick(*pick) for pick in picks)]
    with _own_hydra(), hydra.initialize_config_dir(str(RESOURCES / "conf"), version_base="1.3"):
        try:
            tree: Any = OmegaConf.to_container(hydra.compose("config", overrides))
        except (HydraException, yaml.YAMLError) as error:
            raise InputError(f"The configuration does not compose: {error}") from error
    return {group: {} for group in COMPETING} | tree


def _pick(group: str, package: str, option: str) -> str:
    """The override that composes an option. A workspace's are under conf/ on the search path."""
    if option_file(group, option).parents[2] != RESOURCES:
        return f"+conf/{group}@{package}='{option}'"
    return f"{group}={option}" if package == group else f"+{group}@{package}={option}"


@contextmanager
def _own_hydra() -> Iterator[None]:
    """Hydra is global, and our caller may be a Hydra application."""
    state = GlobalHydra.instance()
    theirs, state.hydra = state.hydra, None
    try:
        yield
    finally:
        GlobalHydra.instance().hydra = theirs


def _set(tree: Tree, override: Override) -> None:
    *parents, last = override.key.split(".")
    node: Any = tree
    for parent in parents:
        node = node.get(parent) if isinstance(node, dict) else None
    if not isinstance(node, dict) or last not in node or (node is tree and last in _BRANCHES):
        raise unknown("key", override.key, ["experiment", *_SINGLE, *COMPETING, *_keys(tree)])
    value = override.value
    if isinstance(node[last], list):
        items = value.space if isinstance(value, Sweep) else value
        value = items if isinstance(items, list) else [] if items is None else [items]
    elif isinstance(value, Sweep):
        raise InputError(f"{override.key} takes one value. Run the command once for each.")
    node[last] = value


def _keys(tree: Tree) -> list[str]:
    return [
        key
        for name, node in tree.items()
        if name not in COMPETING
        for key in ([f"{name}.{inner}" for inner in node] if isinstance(node, dict) else [name])
    ]


def _apply_literals(tree: Tree, literals: Tree) -> None:
    dataset = tree["dataset"]
    if literals.get("dataset.target", dataset["target"]) != dataset["target"] and dataset["target"]:
        dataset["unit"] = None  # it was the unit of the dataset's usual target
        if "dataset.path" in literals:
            dataset.update(structure=[], features=[], ignore=[])
    for key, value in literals.items():
        _set(tree, Override(key, value))
    if dataset["path"]:
        dataset.update(bundled=None, synthetic=None, url=None, sha256=None, credit=None)
