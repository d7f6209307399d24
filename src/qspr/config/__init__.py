"""Composing a configuration with Hydra, and checking it before any work starts."""

from qspr.config.compose import Config, compose
from qspr.config.overrides import file_overrides

__all__ = ["Config", "compose", "file_overrides"]
