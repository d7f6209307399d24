"""Featurizers, selectors and regressors as plain data: what to build, and what to search."""

import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from qspr.errors import InputError
from qspr.paths import option_file

STORED = "stored"


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Component(Frozen):
    """One of a config group's options, with a value for each parameter."""

    group: str
    option: str
    params: dict[str, Any] = {}
    target: str | None = None
    """The class to build. None: whichever the option's YAML names."""

    @field_validator("target")
    @classmethod
    def _never_from_storage(cls, target: str | None, info: ValidationInfo) -> str | None:
        """A saved model names its components by option alone, and so cannot choose what runs."""
        return None if info.context == STORED else target

    def builder(self) -> Any:
        return resolve_target(self.target or _target_of(option_file(self.group, self.option)))

    def build(self) -> Any:
        return self.builder()(**self.params)


class Range(Frozen):
    """Numbers between two bounds: whole ones where both bounds are whole."""

    low: int | float
    high: int | float
    log: bool = False

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.low > self.high or (self.log and self.low <= 0):
            raise ValueError("a range needs low <= high, and low > 0 on a log scale")
        return self

    @property
    def whole(self) -> bool:
        return isinstance(self.low, int) and isinstance(self.high, int)

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int | float) and self.low <= value <= self.high


class Preprocessing(Frozen):
    """What is done to the descriptors and the target inside each fold. See conf/config.yaml."""

    max_missing: float | None = Field(default=0.2, ge=0, le=1)
    max_constant: float = Field(default=0.98, gt=0, le=1)
    max_correlation: float = Field(default=0.98, gt=0, le=1)
    compress_tails: bool | None = None
    scale_target: bool = True


class Candidate(Component):
    """A component whose `space` says which parameters a sweep may vary, and how."""

    space: dict[str, Range | list[Any]] = {}
    preprocess: Preprocessing = Preprocessing()
    itemise: bool = False
    """Whether a report gives the honest score of each point of the space."""

    def fixed(self, values: dict[str, Any]) -> Component:
        return Component(
            group=self.group, option=self.option, target=self.target, params=self.params | values
        )


class Recipe(Frozen):
    """Everything needed to fit one pipeline."""

    features: str
    preprocess: Preprocessing
    selectors: tuple[Component, ...]
    model: Component
    seed: int

    @property
    def front(self) -> str:
        """Equal for recipes that differ only in their regressor."""
        return self.model_dump_json(exclude={"model"})


def resolve_target(target: str) -> Any:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # a workspace may hold its own components
    try:
        return resolve_name(target)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"Cannot import _target_ '{target}': {error}") from error


def _target_of(file: Path) -> str:
    return str(yaml.load(file.read_bytes(), yaml.CSafeLoader)["_target_"])
