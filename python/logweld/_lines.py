"""The five classes. Their one-line calls are the extension's own, which spares each line a Python frame."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, Unpack

from logweld import _native
from logweld._batches import Batches, Rows
from logweld._options import CardOptions, LogOptions, MergeOptions, SplitOptions, Text, TimeOptions, to_pairs

EpochUnit = Literal["s", "ms", "us", "ns"]


class _Configured:
    """Pickles and prints as its options."""

    def __init__(self, options: Mapping[str, object]) -> None:
        super().__init__(to_pairs(options))  # type: ignore[call-arg]  # the next base is the extension's
        self._options = options

    def __reduce__(self) -> tuple[Any, ...]:
        make: Any = type(self)
        return partial(make, **self._options), ()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._options.items())})"


class LogParser(_Configured, _native.LogParser):
    """Turns `time<sep>event<sep>{json}` into one JSON object, or into typed columns. Threads may share it.

    A time field needs `zone`, as for TimeParser. A bad option raises OptionError.
    """

    def __init__(self, **options: Unpack[LogOptions]) -> None:
        super().__init__(options)

    def parse(self, line: Text) -> dict[str, Any]:
        """Return the merged object as `json.loads` reads it, or raise Reject."""
        record: dict[str, Any] = json.loads(self.to_json(line))
        return record

    def to_json_batch(self, lines: Rows) -> Batches:
        """Return the columns `json` and `reject`."""
        return Batches(*self._to_json(lines))

    def to_columns(
        self,
        lines: Rows,
        schema: str | None = None,
        *,
        epoch_unit: EpochUnit | None = None,
        reject_column: str = "reject",
    ) -> Batches:
        """Return the columns of `schema`, and then the rejects.

        `schema` is Hive or Spark DDL, such as "time_log timestamp, user_id string"; by default, what fits these lines.
        `epoch_unit` says what a number in a timestamp column counts.
        """
        columns = to_pairs({"schema": schema, "epoch_unit": epoch_unit, "reject_column": reject_column})
        return Batches(*self._to_columns(lines, columns))

    def infer_schema(self, lines: Rows) -> str:
        """Return the DDL that all the good lines fit."""
        return self._infer_schema(lines)


class Splitter(_Configured, _native.Splitter):
    """Splits a line at a literal separator, and keeps empty fields. Threads may share it."""

    def __init__(self, separator: Text, **options: Unpack[SplitOptions]) -> None:
        super().__init__({"separator": separator, **options})

    def split_batch(self, lines: Rows) -> Batches:
        """Return the columns `fields` and `reject`."""
        return Batches(*self._split(lines))


class TimeParser(_Configured, _native.TimeParser):
    """Reads a written time. Threads may share it.

    It needs `zone`, unless `time_format` is an epoch or a pattern with an offset.
    """

    def __init__(self, **options: Unpack[TimeOptions]) -> None:
        super().__init__(options)

    def parse_batch(self, texts: Rows) -> Batches:
        """Return the columns `time`, a timestamp in milliseconds, and `reject`."""
        return Batches(*self._parse(texts))


class JsonMerger(_Configured, _native.JsonMerger):
    """Merges two JSON objects, whose keys, strings and numbers keep their bytes. Threads may share it."""

    def __init__(self, **options: Unpack[MergeOptions]) -> None:
        super().__init__(options)

    def merge_batch(self, first: Rows, second: Rows) -> Batches:
        """Return the columns `json` and `reject`, for two columns of one length."""
        return Batches(*self._merge(first, second))


class CardExtractor(_Configured, _native.CardExtractor):
    """Takes the card number from a transaction row. Threads may share it."""

    def __init__(self, separator: Text, **options: Unpack[CardOptions]) -> None:
        super().__init__({"separator": separator, **options})

    def extract_batch(self, rows: Rows) -> Batches:
        """Return the columns `card` and `reject`."""
        return Batches(*self._extract(rows))
