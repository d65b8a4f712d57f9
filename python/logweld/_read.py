"""Log files as a stream of Arrow batches."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Unpack

from logweld import _native
from logweld._batches import BatchSource
from logweld._files import Paths, count_threads, find_files
from logweld._ledger import Ledger, MaxRejects, Rejects, warn
from logweld._lines import EpochUnit
from logweld._options import LogOptions, to_pairs
from logweld._outcomes import Counters


class Reader(BatchSource):
    """The good lines of some files, in order, as an Arrow stream or an iterable of batches. `read` makes one.

    Each use reads the files anew, in bounded memory.
    """

    counters: Counters
    """Of the latest use, as far as it has come."""
    unmatched_columns: list[str]
    """The columns and members that no line had, once a use has ended."""

    def __init__(
        self, files: _native.Files, plan: _native.ReadPlan, new_ledger: Callable[[], Ledger], threads: int
    ) -> None:
        self._files, self._plan, self._new_ledger, self._threads = files, plan, new_ledger, threads
        self._schema = plan.schema
        self._is_spent = False
        self.counters = Counters()
        self.unmatched_columns = []

    @property
    def ddl(self) -> str:
        """The schema that was given or inferred."""
        return self._plan.ddl

    def __iter__(self) -> Iterator[_native.Batch]:
        if self._is_spent:
            raise ValueError("a pipe can be read only once; keep the batches in a table to use them again")
        self._is_spent = not self._files.can_be_read_again()
        ledger = self._new_ledger()
        with ledger.open([self._files]) as sink:
            reading = _native.Reading(self._plan, sink, self._threads)
            try:
                while (batch := reading.next()) is not None:
                    self.counters = reading.counters()
                    yield batch
                self.counters, self.unmatched_columns = reading.counters(), reading.unmatched_columns()
            finally:
                # A traceback would keep it, and its threads, alive.
                del reading
        ledger.settle(self.counters)
        if self.unmatched_columns and self.counters.parsed:
            warn(f"no line had {', '.join(map(repr, self.unmatched_columns))}; check the spelling in `schema`")

    def __repr__(self) -> str:
        return f"<logweld.Reader of {self.ddl!r}>"


def read(
    paths: Paths,
    schema: str | None = None,
    *,
    epoch_unit: EpochUnit | None = None,
    rejects: Rejects = None,
    max_rejects: MaxRejects = None,
    threads: int | None = None,
    **options: Unpack[LogOptions],
) -> Reader:
    """Stream log files as typed Arrow columns: `pyarrow.table(logweld.read("logs/", zone="UTC"))`.

    paths: Files and folders. A folder is read in name order, without names that start with "_" or ".". Those that
        end in .gz or .zst are unpacked.
    schema: Hive or Spark DDL. By default the files are read once now, to find what fits all their lines.
    epoch_unit: What a number in a timestamp column counts.
    rejects: A file that keeps the bad lines as JSON, or a function that is given each Reject.
    max_rejects: A count, or a percentage such as "0.5%". Past it, reading raises TooManyRejects. Default: 0; with
        `rejects`, 100 or 1%, whichever is more.
    threads: Default: one for each core, up to 8.
    """
    new_ledger = partial(Ledger, rejects, max_rejects)
    new_ledger()  # A bad limit is refused before the files are read.
    thread_count = count_threads(threads)
    files = find_files(paths)
    plan = _native.ReadPlan(files, to_pairs(options), to_pairs({"schema": schema, "epoch_unit": epoch_unit}))
    return Reader(files, plan, new_ledger, thread_count)
