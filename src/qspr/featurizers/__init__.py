"""Descriptors: named numbers computed from one row, with nothing learned."""

from qspr.featurizers.base import Featurizer, MolecularFeaturizer

__all__ = ["Featurizer", "MolecularFeaturizer"]
