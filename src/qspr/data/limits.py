"""How large a table may be. Past these limits it is refused before any work."""

from qspr.errors import InputError

MAX_BYTES = 1_000_000_000
MAX_ROWS, MAX_TRAINING_ROWS = 1_000_000, 100_000
MAX_COLUMNS = 20_000


def refuse_above(limit: int, count: int, things: str, source: object) -> None:
    if count > limit:
        raise InputError(f"{source} has {count:,} {things}, and the limit is {limit:,}.")
