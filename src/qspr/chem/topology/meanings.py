"""Help with saying what descriptors mean."""


class Extensive(str):
    """The meaning of a descriptor that grows about in proportion to the length of a chain."""


def extensive_if(condition: bool, meaning: str) -> str:
    return Extensive(meaning) if condition else meaning
