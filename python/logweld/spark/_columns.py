"""Log lines as typed columns."""

from collections.abc import Iterable, Iterator
from typing import Any, Unpack

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from logweld._lines import EpochUnit, LogParser
from logweld._options import LogOptions
from logweld._outcomes import OptionError
from logweld.spark._session import with_zone


def to_columns(
    logs: DataFrame,
    schema: str,
    *,
    column: str = "value",
    epoch_unit: EpochUnit | None = None,
    reject_column: str = "reject",
    **options: Unpack[LogOptions],
) -> DataFrame:
    """Replace the lines in `column` with the columns of `schema`, which is DDL, and `reject`. Other columns stay.

    Every row stays. `reject` is null for a good line. For a bad one it has `reason`, `offset`, `detail` and the line's
    `text`, and the new columns are null.
    """
    if not isinstance(schema, str) or not schema.strip():
        raise OptionError("`schema`: needs DDL, such as 'user_id string'; LogParser.infer_schema finds it for a sample")
    parser = LogParser(**with_zone(options, logs.sparkSession))

    def parse(lines: Any) -> Any:
        # Spark's strings keep a file's bytes, whatever their encoding.
        lines = lines.cast(pa.binary())
        table = pa.table(parser.to_columns(lines, schema, epoch_unit=epoch_unit, reject_column=reject_column))
        return table.drop_columns(reject_column).append_column(reject_column, _with_text(table[reject_column], lines))

    place = _find_lines(logs, column)
    kept = [field for i, field in enumerate(logs.schema) if i != place]
    spark_types = pa.schema(map(_in_microseconds, parse(pa.array([], pa.string())).schema))
    added = from_arrow_schema(spark_types)
    if clashes := {field.name.lower() for field in kept} & {name.lower() for name in added.names}:
        raise OptionError(f"`schema`: the DataFrame already has {sorted(clashes)}; rename or drop those columns")
    result = StructType([*kept, *added])

    def convert(batches: Iterable[Any]) -> Iterator[Any]:
        for batch in batches:
            columns = batch.columns
            columns += parse(columns.pop(place)).cast(spark_types).columns
            yield from pa.table(columns, names=result.names).to_batches()

    return logs.mapInArrow(convert, result)


def _find_lines(logs: DataFrame, column: str) -> int:
    places = [i for i, name in enumerate(logs.columns) if name.lower() == column.lower()]
    if len(places) != 1 or logs.schema[places[0]].dataType.typeName() not in ("string", "binary"):
        raise OptionError(f"`column`: {column!r} must name one string or binary column of {logs.schema.simpleString()}")
    return places[0]


def _in_microseconds(field: Any) -> Any:
    """Spark takes no other timestamps."""
    kind = field.type
    if pa.types.is_timestamp(kind):
        kind = pa.timestamp("us", "UTC")
    elif pa.types.is_struct(kind):
        kind = pa.struct(map(_in_microseconds, kind))
    elif pa.types.is_map(kind):
        kind = pa.map_(kind.key_field, _in_microseconds(kind.item_field))
    elif pa.types.is_list(kind):
        kind = pa.list_(_in_microseconds(kind.value_field))
    return field.with_type(kind)


def _with_text(rejects: Any, lines: Any) -> Any:
    rejects = rejects.combine_chunks()
    is_good = rejects.is_null()
    text = pc.if_else(is_good, None, lines).view(pa.string())
    return pa.StructArray.from_arrays([*rejects.flatten(), text], ["reason", "offset", "detail", "text"], mask=is_good)
