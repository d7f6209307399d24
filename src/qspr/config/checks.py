"""Turning a composed tree into Settings, or into a message that names the faulty key."""

import re
from typing import Any

from pydantic import ValidationError

from qspr.config.candidates import RESERVED, Selection
from qspr.errors import InputError, unknown
from qspr.settings import Settings


def validated(tree: dict[str, Any], selections: dict[str, Selection]) -> Settings:
    plain = {key: value for key, value in tree.items() if key not in ("preprocess", "compare")}
    for group, selection in selections.items():
        candidates = {
            name: _candidate(group, option, tree[group][name], tree["preprocess"])
            for name, option in selection.options.items()
        }
        plain[group] = {"rules": selection.rules, "candidates": candidates}
    try:
        return Settings.model_validate(plain)
    except ValidationError as error:
        fault = error.errors()[0]
        parts = [str(part) for part in fault["loc"] if part != "candidates"]
        key = ".".join(parts[parts.index("preprocess") :] if "preprocess" in parts else parts)
        raise bad_value(key, fault["input"], fault["msg"]) from None


def bad_value(key: str, value: object, complaint: str) -> InputError:
    """Where a library's complaint quotes the valid words, offer the nearest of them."""
    valid = [word for word in re.findall(r"'([\w-]+)'", complaint) if word != value]
    valid = [word for word in valid if word != key.split(".")[-1]]
    if isinstance(value, str) and valid:
        return unknown(key, value, valid)
    return InputError(f"{key}={value} is not valid: {complaint}")


def _candidate(
    group: str, option: str, node: dict[str, Any], preprocess: dict[str, Any]
) -> dict[str, Any]:
    if "_target_" not in node:
        raise InputError(f"conf/{group}/{option}.yaml needs a _target_: the class to build.")
    return {
        "group": group,
        "option": option,
        "target": node["_target_"],
        "params": {key: value for key, value in node.items() if key not in RESERVED},
        "space": node.get("space") or {},
        "itemise": node.get("itemise", False),
        "preprocess": preprocess | node.get("preprocess", {}),
    }
