"""Column functions. Each gives null for a bad row, and raises OptionError at once for a bad option."""

from collections.abc import Callable
from typing import Any, Unpack

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import Column, SparkSession, functions

from logweld._batches import Batches
from logweld._lines import CardExtractor, JsonMerger, LogParser, Splitter, TimeParser
from logweld._options import CardOptions, LogOptions, MergeOptions, SplitOptions, Text, TimeOptions
from logweld.spark._session import ColumnOrName, as_column, with_zone


def to_json(line: ColumnOrName, **options: Unpack[LogOptions]) -> Column:
    """The line's merged object, as the string `json`."""
    parser = LogParser(**with_zone(options, SparkSession.active()))
    return _apply(lambda lines: _values(parser.to_json_batch(lines)), "string", line).alias("json")


def reject(line: ColumnOrName, **options: Unpack[LogOptions]) -> Column:
    """Why `to_json` gives null, such as "bad_time" or "blank", as the string `reject`. Null for a good line."""
    parser = LogParser(**with_zone(options, SparkSession.active()))

    def reasons(lines: Any) -> Any:
        return pc.struct_field(pa.table(parser.to_json_batch(lines))["reject"], "reason")

    return _apply(reasons, "string", line).alias("reject")


def split(line: ColumnOrName, separator: Text, **options: Unpack[SplitOptions]) -> Column:
    """The line's fields, as the array `fields`. The separator is literal text."""
    splitter = Splitter(separator, **options)
    return _apply(lambda lines: _values(splitter.split_batch(lines)), "array<string>", line).alias("fields")


def parse_time(text: ColumnOrName, **options: Unpack[TimeOptions]) -> Column:
    """The instant, as the timestamp `time`."""
    parser = TimeParser(**with_zone(options, SparkSession.active()))
    # A timestamp that passed through pandas would be limited to its years.
    millis = _apply(lambda texts: _values(parser.parse_batch(texts)).cast(pa.int64()), "bigint", text)
    return functions.timestamp_millis(millis).alias("time")


def merge(first: ColumnOrName, second: ColumnOrName, **options: Unpack[MergeOptions]) -> Column:
    """Two JSON objects as one, as the string `json`."""
    merger = JsonMerger(**options)
    return _apply(lambda *both: _values(merger.merge_batch(*both)), "string", first, second).alias("json")


def extract_card(row: ColumnOrName, separator: Text, **options: Unpack[CardOptions]) -> Column:
    """The card's letters and digits, as the string `card`."""
    extractor = CardExtractor(separator, **options)
    return _apply(lambda rows: _values(extractor.extract_batch(rows)), "string", row).alias("card")


def _values(batches: Batches) -> Any:
    return pa.table(batches).column(0)


def _apply(convert: Callable[..., Any], result_type: str, *columns: ColumnOrName) -> Column:
    """`convert` takes a batch of each column, and returns a chunked array."""

    def on_arrow(*arrays: pa.Array) -> pa.Array:
        values = convert(*arrays)
        return values.chunk(0) if values.num_chunks == 1 else values.combine_chunks()

    def on_pandas(*series: pd.Series) -> pd.Series:
        return _FinishedSeries(pd.arrays.ArrowExtensionArray(on_arrow(*(each.tolist() for each in series))))

    spark: Any = functions
    # arrow_udf came with Spark 4.1.
    if hasattr(spark, "arrow_udf"):
        udf = spark.arrow_udf(on_arrow, result_type)
    else:
        udf = spark.pandas_udf(on_pandas, result_type)
    # Spark's strings need not be UTF-8, and pandas would fail the task on one that is not.
    result: Column = udf(*(as_column(each).cast("binary") for each in columns))
    return result


class _FinishedSeries(pd.Series):  # type: ignore[misc]
    """Spark would rebuild each row's list in Python before it takes the Arrow array that this already holds."""

    def apply(self, *_conversion: Any, **_options: Any) -> Any:
        return self
