"""Overrides, from the command line in Hydra's grammar or from a YAML file, as keys and values."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import IntervalSweep, QuotedString
from hydra.errors import HydraException
from omegaconf import OmegaConf

from qspr.errors import InputError

_WHOLE = ("compare", "show.published", "show.columns")  # mappings that are one value


class Sweep(NamedTuple):
    """Values to search among: a list of them, or a range's `low`, `high` and `log`."""

    space: list[Any] | dict[str, Any]


class Override(NamedTuple):
    key: str
    value: Any
    adds: bool = False
    """Written `+key=value`: the key need not exist yet."""
    typed: bool = False
    """Given on the command line, not in a file."""


def parse_override(text: str) -> Override:
    try:
        parsed = OverridesParser.create().parse_override(text)
    except HydraException as error:
        raise InputError(
            f"Cannot read the override '{text}'. Write KEY=VALUE. Paths and column names are "
            "safer as arguments, such as --target 'Tg (K)'."
        ) from error
    if parsed.is_delete():
        raise InputError(f"'{text}': keys cannot be deleted. Set the key to null instead.")
    value: Any = parsed.value()
    if isinstance(value, IntervalSweep):
        value = Sweep({"low": value.start, "high": value.end, "log": "log" in value.tags})
    elif parsed.is_sweep_override():
        items = parsed.sweep_iterator()
        value = Sweep([item.text if isinstance(item, QuotedString) else item for item in items])
    adds = parsed.is_add() or parsed.is_force_add()
    return Override(parsed.key_or_group, value, adds, typed=True)


def file_overrides(file: Path) -> list[Override]:
    """A YAML mapping of overrides, with dotted or nested keys. A null changes nothing."""
    try:
        content = OmegaConf.to_container(OmegaConf.load(file))
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"Cannot read {file}: {error}") from error
    if not isinstance(content, dict):
        raise InputError(f"{file} must hold KEY: VALUE lines.")
    return list(mapping_overrides(content))


def mapping_overrides(mapping: Mapping[Any, Any], prefix: str = "") -> Iterator[Override]:
    for name, value in mapping.items():
        key = f"{prefix}{name}"
        if key.startswith("+"):
            yield Override(key[1:], value, adds=True)
        elif (
            isinstance(value, Mapping)
            and key not in _WHOLE
            and not re.search(r"\.space\.|\.bonds$", key)
        ):
            yield from mapping_overrides(value, f"{key}.")
        elif value is not None:
            yield Override(key, value)
