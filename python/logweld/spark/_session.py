"""What the parts of logweld.spark need from Spark, in every version."""

from typing import TypeAlias, TypeVar

from pyspark.sql import Column, SparkSession, functions

from logweld._options import LogOptions, TimeOptions

ColumnOrName: TypeAlias = Column | str
_Options = TypeVar("_Options", LogOptions, TimeOptions)


def with_zone(options: _Options, spark: SparkSession) -> _Options:
    if options.get("zone") is None:
        options["zone"] = spark.conf.get("spark.sql.session.timeZone")
    return options


def as_column(column: ColumnOrName) -> Column:
    return functions.col(column) if isinstance(column, str) else column
