"""What every kind of structure has in common."""

from typing import NamedTuple


class Structure(NamedTuple):
    key: str
    """The canonical spelling: what featurizers are given, and caches are keyed by."""
    family: str
    """Shared by structures too alike to stand on two sides of a split, such as stereoisomers."""
    traits: frozenset[str]
    """Elements and oddities. One that no training row has puts a row out of domain."""
    size: int
