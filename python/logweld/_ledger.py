"""The fate of a run's bad lines."""

import inspect
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from logweld import _native
from logweld._options import Path
from logweld._outcomes import Counters, DataWarning, Reject, TooManyRejects

Rejects: TypeAlias = Path | Callable[[Reject], object] | None
MaxRejects: TypeAlias = int | str | None


class Ledger:
    """Counts one run's rejects, passes them on, and decides whether the run has failed."""

    def __init__(self, rejects: Rejects, max_rejects: MaxRejects) -> None:
        self._rejects = rejects
        self._limit = _native.RejectLimit(None if max_rejects is None else str(max_rejects), rejects is not None)
        self._by_reason: Counter[str] = Counter()
        self._first: Reject | None = None

    @contextmanager
    def open(self, inputs: list[_native.Files]) -> Iterator[_native.RejectSink]:
        path = None if self._rejects is None or callable(self._rejects) else os.fsencode(self._rejects)
        sink = _native.RejectSink(self._receive, path, inputs)
        try:
            yield sink
        except GeneratorExit:
            self._warn_if_lost()
            raise
        finally:
            sink.close()

    def count(self, reject: Reject) -> None:
        self._first = self._first or reject
        self._by_reason[reject.reason] += reject.rows

    def settle(self, counters: Counters) -> None:
        """Raise TooManyRejects if the run has failed."""
        if breach := self._limit.breach(counters.lines, counters.parsed, counters.rejected):
            raise TooManyRejects(f"{breach}; {self._summary()}") from self._first
        self._warn_if_lost()

    def _receive(self, reject: Reject) -> None:
        self.count(reject)
        if callable(self._rejects):
            self._rejects(reject)
        elif self._rejects is None and self._limit.is_hopeless(rejected := self._by_reason.total()):
            breach = self._limit.breach(rejected, 0, rejected)
            raise TooManyRejects(f"{reject}; {breach}, and `rejects` would keep the bad lines and go on") from reject

    def _warn_if_lost(self) -> None:
        if self._first and self._rejects is None:
            warn(self._summary())

    def _summary(self) -> str:
        tally = ", ".join(f"{count} {reason}" for reason, count in self._by_reason.most_common())
        return f"{self._by_reason.total()} rejected ({tally}), such as {self._first}"


def warn(message: str) -> None:
    """Blame the caller's line, since Python shows a warning only once for each."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("logweld", "contextlib"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, DataWarning, stacklevel=level)
