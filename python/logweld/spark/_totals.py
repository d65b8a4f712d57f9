"""The first step of a ranking: each card's total."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby, pairwise
from typing import Any, NamedTuple, Unpack

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, SparkSession, functions
from pyspark.sql.pandas.types import from_arrow_schema

from logweld import _native
from logweld._files import Paths, list_paths
from logweld._options import SpendingOptions, to_pairs
from logweld.spark._plan import FileKey, FilePlan, Planner, key_of

# A task hands over its totals once it has this many, which bounds its memory.
_MOST_CARDS = 1_000_000


class _Split(NamedTuple):
    uri: str
    start: int
    length: int


def card_totals(spark: SparkSession, paths: Paths, **options: Unpack[SpendingOptions]) -> DataFrame:
    """Add up files of card rows, as `logweld.rank` does, into `card`, `total`, `rows` and `reject`.

    There is a row for each card, whose `reject` is null. There is also one for each distinct bad line, with no card or
    total, whose `reject` has `reason`, `offset`, `detail`, `text` and `source`.
    """
    pairs = to_pairs(options)
    scale = _native.check_spending(pairs)
    lines = spark.read.text(list_paths(paths), recursiveFileLookup=True)
    planner = Planner(spark, pairs)
    plans = {key_of(uri): planner.plan(uri) for uri in lines.inputFiles()}
    if not plans:
        raise FileNotFoundError(f"{list_paths(paths)} has no files, apart from names that start with _ or a dot")
    parts = lines.select("value", "_metadata.file_path", "_metadata.file_block_start", "_metadata.file_block_length")
    return (
        parts.mapInArrow(partial(_add_up, plans, scale), from_arrow_schema(_schema(scale)))
        .groupBy("card", "reject")
        .agg(functions.sum("total").alias("total"), functions.sum("rows").alias("rows"))
        .select("card", "total", "rows", "reject")
    )


def _schema(scale: int) -> Any:
    cause = [("reason", pa.string()), ("offset", pa.int64()), ("detail", pa.string())]
    reject = pa.struct([*cause, ("text", pa.string()), ("source", pa.string())])
    return pa.schema({"card": pa.string(), "total": pa.decimal128(38, scale), "rows": pa.int64(), "reject": reject})


def _add_up(plans: dict[FileKey, FilePlan], scale: int, batches: Iterable[Any]) -> Iterator[Any]:
    schema = _schema(scale)
    totals = _native.CardTotals(scale)
    for split, runs in groupby(_cut_at_splits(batches), lambda run: run[0]):
        plan = plans[key_of(split.uri)]
        for lines in _without_ends((lines for _, lines in runs), *plan.skipped_in(split.start, split.length)):
            if rejects := totals.add_rows(plan.options, lines):
                yield _rows_of_rejects(rejects, split.uri, schema)
            if len(totals) >= _MOST_CARDS:
                yield _rows_of_totals(totals, schema)
                totals = _native.CardTotals(scale)
    yield _rows_of_totals(totals, schema)


def _cut_at_splits(batches: Iterable[Any]) -> Iterator[tuple[_Split, Any]]:
    """A task may have several splits, and so may one batch."""
    for batch in filter(len, batches):
        lines, *place = batch.columns
        other_file, other_start = (pc.not_equal(column[1:], column[:-1]) for column in place[:2])
        starts = [0, *(last + 1 for last in pc.indices_nonzero(pc.or_(other_file, other_start)).to_pylist())]
        for start, end in pairwise([*starts, len(batch)]):
            yield _Split(*(column[start].as_py() for column in place)), lines[start:end]


def _without_ends(arrays: Iterable[Any], first: int, last: int) -> Iterator[Any]:
    held = None
    for array in arrays:
        lines = pa.concat_arrays([held, array[first:]]) if held else array[first:]
        first = max(0, first - len(array))
        ready = max(0, len(lines) - last)
        held = lines[ready:]
        yield lines[:ready]


def _rows_of_totals(totals: _native.CardTotals, schema: Any) -> Any:
    cards = pa.record_batch(totals.to_batch())
    return pa.record_batch([*cards.columns, pa.nulls(len(cards), schema.field("reject").type)], schema=schema)


def _rows_of_rejects(rejects: list[tuple[str, int, str, bytes]], source: str, schema: Any) -> Any:
    *cause, text = map(pa.array, zip(*rejects, strict=True))
    count = len(rejects)
    members = [*cause, text.view(pa.string()), pa.repeat(source, count)]
    reject = pa.StructArray.from_arrays(members, fields=list(schema.field("reject").type))
    no_card, no_total = (pa.nulls(count, kind) for kind in schema.types[:2])
    return pa.record_batch([no_card, no_total, pa.repeat(1, count), reject], schema=schema)
