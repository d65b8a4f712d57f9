"""What became of the lines, and what can go wrong. The extension makes these too."""

from decimal import Decimal
from typing import NamedTuple


class Counters(NamedTuple):
    """Always `lines == parsed + blank + skipped + rejected`. The last two count lines within `parsed`."""

    lines: int = 0
    parsed: int = 0
    blank: int = 0
    skipped: int = 0
    rejected: int = 0
    repaired: int = 0
    conflicts: int = 0


class Reject(ValueError):
    """A bad line. Its message is safe to log; its `text` may hold a card number."""

    reason: str
    """Such as "bad_time"."""
    offset: int
    """The byte of the line, as UTF-8, at or near which the trouble starts."""
    detail: str
    """The cause, and how to mend it."""
    source: str | None = None
    """The file, if it came from one."""
    line: int | None = None
    """Its number in that file, from 1."""
    text: bytes | None = None
    """The line, if it came from a file. For "unknown_card", the card."""
    rows: int = 1
    """One "unknown_card" stands for all the rows of its card."""
    total: Decimal | None = None
    """For "unknown_card", what those rows come to."""

    def __init__(self, reason: str, offset: int, detail: str) -> None:
        super().__init__(reason, offset, detail)
        self.reason, self.offset, self.detail = reason, offset, detail

    def __str__(self) -> str:
        source = "" if self.source is None else f"{self.source!r}, "
        line = "" if self.line is None else f"line {self.line}: "
        offset = "" if self.reason == "unknown_card" else f" at byte {self.offset}"
        return f"{source}{line}{self.reason}{offset}: {self.detail}"


class OptionError(ValueError):
    """An option is missing, unknown or bad. The message names it."""


class TooManyRejects(ValueError):
    """There were more bad lines than `max_rejects` allows, or no good one."""


class StoreError(RuntimeError):
    """HBase or Redis failed or refused. The call may be repeated: nothing is ever added twice."""


class DataWarning(UserWarning):
    """Bad lines were left out and not kept, or no line had some column."""
