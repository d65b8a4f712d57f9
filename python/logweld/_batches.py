"""What goes into a batch call, and what comes out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from logweld import _native
from logweld._options import Text
from logweld._outcomes import Counters


class ArrowArray(Protocol):
    def __arrow_c_array__(self, requested_schema: Any = None) -> object: ...


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Rows: TypeAlias = ArrowArray | ArrowStream | Iterable[Text | None] | Text
"""An Arrow column of strings or bytes, a list of lines, or one text that holds them all."""


class BatchSource:
    """An Arrow stream, which pyarrow, Polars, pandas and DuckDB take as it is."""

    _schema: _native.Schema

    def __iter__(self) -> Iterator[_native.Batch]:
        raise NotImplementedError

    def __arrow_c_schema__(self) -> object:
        return self._schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._schema.export_stream(iter(self))

    def to_pylist(self) -> list[dict[str, Any]]:
        """Return a dict for each row. It needs no Arrow library."""
        return [row for batch in self for row in batch.to_pylist()]


@dataclass(frozen=True, eq=False, repr=False)
class Batches(BatchSource):
    """One row for each row that went in, in order, as an Arrow stream that can be read any number of times.

    The last column is `reject`. It is null for a good row. For a bad one it has `reason`, `offset` and `detail`, and
    the other columns are null. A null or blank row has the reason "blank".
    """

    _schema: _native.Schema
    _batches: list[_native.Batch]
    counters: Counters
    unmatched_columns: list[str]
    """The columns and members that no row had. They are usually misspelt."""

    def __iter__(self) -> Iterator[_native.Batch]:
        return iter(self._batches)

    def __repr__(self) -> str:
        return f"<logweld.Batches of {self.counters.lines} rows, {self.counters.rejected} rejected>"
