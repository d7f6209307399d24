"""The faults that are the user's to mend, and help with wording them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_DISK_FULL = re.compile("No space left|disk is full|quota exceeded|File too large|disk I/O error")


class InputError(ValueError):
    """The input is at fault, and the message says where and why."""


class RowProblem(ValueError):
    """One row cannot be used. The message becomes its `problem`, and the others go on."""


class WorkerLost(RuntimeError):
    """The process that ran a task crashed, or passed its time limit."""


def machine_fault(error: BaseException | None) -> str | None:
    """A full disk or the like, however deep a library has wrapped it."""
    while error:
        if _DISK_FULL.search(str(error)):
            return "The disk is full. Free some space."
        if isinstance(error, PermissionError | WorkerLost):
            return f"{error}."
        error = error.__cause__ or error.__context__
    return None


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
