"""What every kind of structure has in common."""

from typing import NamedTuple


class Structure(NamedTuple):
    key: str
    """The canonical spelling: what featurizers are given, and caches are keyed by."""
    family: str
    """Shared by structures too alike to stand on two sides of a split, such as stereoisomers."""
    traits: frozenset[str]
    """Elements and oddities. One that no training row has puts a row out of domain."""
    size: float
    components: tuple[tuple[str, float], ...] = ()
    """Of a mixture: each one's key and weight fraction."""

    @property
    def parts(self) -> tuple[tuple[str, float], ...]:
        return self.components or ((self.key, 1.0),)
