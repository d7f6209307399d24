"""The groups whose options compete in one study: featurizers, selectors and models."""

import inspect
from typing import Any, NamedTuple

import yaml

from qspr.components import resolve_target
from qspr.config.overrides import Override, Sweep
from qspr.errors import InputError, unknown
from qspr.paths import option_file

COMPETING = ("featurizer", "selector", "model")
RESERVED = ("_target_", "space", "preprocess", "itemise")


class Selection(NamedTuple):
    rules: list[dict[str, Any]]
    options: dict[str, str]
    """The option behind each name. `NAME:option` uses one option again under another name."""


def select(group: str, value: Any) -> Selection:
    """Read a choice such as `auto`, `pls,svr` or `rdkit+morgan`."""
    items = value.space if isinstance(value, Sweep) else value
    choices = items if isinstance(items, list) else str(items).split(",")
    rules: list[dict[str, Any]] = [{"use": [str(choice).strip() for choice in choices]}]
    if rules[0]["use"] == ["auto"]:
        rules = yaml.safe_load(option_file(group, "auto").read_bytes())["rules"]

    options: dict[str, str] = {}
    for rule in rules:
        joined = [[part.split(":") for part in choice.split("+")] for choice in rule["use"]]
        if group == "model" and any(len(parts) > 1 for parts in joined):
            raise InputError("Models cannot be joined with +. A comma lets them compete.")
        options |= {part[0]: part[-1] for parts in joined for part in parts}
        rule["use"] = list(dict.fromkeys("+".join(part[0] for part in one) for one in joined))
    for option in options.values():
        option_file(group, option)
    if "auto" in options:
        raise InputError(f"{group}=auto stands alone. To add to it, list each {group} by name.")
    options.pop("none", None)
    return Selection(rules, options)


def apply_to_candidates(nodes: dict[str, Any], selection: Selection, override: Override) -> None:
    """`model.svr.C=1` sets one candidate's parameter, and `model.C=1` that of each which has it."""
    group, first, *rest = override.key.split(".")
    if first in selection.options and rest:
        addressed, path = {first: nodes[first]}, rest
    else:
        addressed, path = nodes, [first, *rest]
    parameter = path[-1] if path[0] == "space" else path[0]
    takers = [node for node in addressed.values() if parameter in _parameters(node)]
    if override.adds and not takers:
        takers = list(addressed.values())
    if not takers or len(path) != 1 + (path[0] == "space"):
        named = len(nodes) > 1 or path == rest
        keys = [
            f"{group}.{name}.{key}" if named else f"{group}.{key}"
            for name, node in addressed.items()
            for key in _parameters(node)
        ]
        raise unknown("key", override.key, keys)

    for node in takers:
        space = node.setdefault("space", {})
        if isinstance(override.value, Sweep):
            space[parameter] = override.value.space
        elif path[0] == "space":
            space[parameter] = override.value
        else:
            node[parameter] = override.value
            space.pop(parameter, None)  # a value that the user gives is not searched


def _parameters(node: dict[str, Any]) -> list[str]:
    signature = inspect.signature(resolve_target(node["_target_"])).parameters.values()
    named = [one.name for one in signature if one.kind != one.VAR_KEYWORD]
    return [key for key in dict.fromkeys([*node, *named]) if key not in RESERVED]
