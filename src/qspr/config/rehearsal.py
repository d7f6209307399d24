"""Trying each value that the user gave a component, so that a mistyped one stops no study late."""

import warnings

import numpy as np
import yaml

from qspr.components import Candidate, Component, Range
from qspr.config.checks import bad_value
from qspr.paths import option_file
from qspr.settings import Settings

_BRIEFLY: dict[str, dict[str, object]] = {"genetic": {"model": "pls", "generations": 0}}


def rehearse(settings: Settings) -> None:
    for group in (settings.featurizer, settings.selector, settings.model):
        for name, candidate in group.candidates.items():
            for key, value in _unusual_values(candidate):
                try:
                    _try(candidate.fixed(_BRIEFLY.get(candidate.option, {}) | {key: value}))
                except Exception as error:
                    # Other faults may be those of the toy table, and are left to the real one.
                    if key in str(error) or candidate.group == "featurizer":
                        where = f"{candidate.group}.{name}.{key}"
                        raise bad_value(where, value, str(error)) from error


def _unusual_values(candidate: Candidate) -> list[tuple[str, object]]:
    usual = yaml.safe_load(option_file(candidate.group, candidate.option).read_bytes())
    values = [(key, value) for key, value in candidate.params.items() if value != usual.get(key)]
    for key, space in candidate.space.items():
        if not isinstance(space, Range) and space != usual.get("space", {}).get(key):
            values += [(key, value) for value in space]
    return values


def _try(component: Component) -> None:
    built = component.build()
    if component.group != "featurizer":
        toy = np.random.default_rng(0).normal(size=(24, 9))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            built.fit(toy[:, 1:], toy[:, 0] + toy[:, 1])
