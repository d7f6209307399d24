"""The two faults that are the user's to mend, and help with wording them."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The input is at fault, and the message says where and why."""


class RowProblem(ValueError):
    """One row cannot be used. The message becomes its `problem`, and the others go on."""


def unknown(what: str, given: str, valid: Iterable[str]) -> InputError:
    """The error for a mistyped name, with the nearest valid one."""
    by_folded = {name.casefold(): name for name in valid}
    nearest = get_close_matches(given.casefold(), by_folded, n=1, cutoff=0.5)
    hint = f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""
    choices = f" Choose from: {listed(by_folded.values(), 20)}." if by_folded else ""
    return InputError(f"Unknown {what} '{given}'.{hint}{choices}")


def listed(items: Iterable[object], most: int = 8) -> str:
    texts = [str(item) for item in items]
    rest = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest
