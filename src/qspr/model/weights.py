"""Fitted objects in skops's format, which builds only the types that it is told to trust."""

import sys
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from qspr.components import Recipe
from qspr.errors import InputError

_TRUSTED_MODULES = ("qspr.learn.", "sklearn.", "xgboost.", "lightgbm.")
_TRUSTED_TYPES = ("collections.OrderedDict", "scipy.sparse._csr.csr_matrix")
_SHIMS = [f"sklearn.externals.array_api_compat.{name}" for name in ("torch", "dask")]


def write_weights(weights: dict[str, Any], file: Path) -> None:
    _skops().dump(weights, file)


def read_weights(file: Path, recipe: Recipe) -> dict[str, Any]:
    # A component that this installation's own YAML names is trusted, with its package.
    parts = (*recipe.selectors, recipe.model)
    modules = (*_TRUSTED_MODULES, *(f"{p.builder().__module__.split('.')[0]}." for p in parts))
    types = _skops().get_untrusted_types(file=file)
    for name in types:
        known = name.startswith(modules) and isinstance(resolve_name(name), type)
        if not known and name not in _TRUSTED_TYPES:
            raise InputError(f"{file} holds an object of type {name}, which qspr will not load.")
    return dict(_skops().load(file, trusted=types))


def _skops() -> ModuleType:
    """skops imports all of scikit-learn, whose shims would spend seconds on importing torch."""
    hidden: dict[str, Any] = {name: None for name in _SHIMS if name not in sys.modules}
    sys.modules.update(hidden)
    try:
        import skops.io
    finally:
        for name in hidden:
            del sys.modules[name]
    return skops.io
