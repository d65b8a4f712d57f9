#!/usr/bin/env python3
"""Time DuckDB, Polars and logweld from an Arrow array of lines to Arrow batches, on one thread.

    batches.py json|columns LOG_FILE SHAPE ROUNDS

It checks that all give the same values, and prints two lines of their best times in seconds: with each batch released
as it comes, and with the whole table kept.
"""

import os
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

import logweld
from schemas import SCHEMAS

SEPARATOR = "\u1111"
BATCH_ROWS = 122_880  # DuckDB's own row group
CALL_ROWS = 10_000  # Spark's own batch

Engine = Callable[[], Iterable[Any]]


# Each peer makes columns of the `payload` type, or with None merged JSON.
def with_duckdb(lines: Any, payload: Any) -> Engine:
    connection = duckdb.connect(config={"threads": 1})
    connection.register("lines", pa.table({"line": lines}))
    millis = "epoch_ms(parts[1]::TIMESTAMP) - 28800000"
    if payload is None:
        header = f"""'{{"time_log":', {millis}, ',"active_name":', to_json(parts[2]), ','"""
        output = f"CASE WHEN json_valid(parts[3]) THEN concat({header}, substr(parts[3], 2)) END AS json"
    else:
        structure = duckdb_structure(connection.from_arrow(pa.table({"payload": pa.array([], payload)})).types[0])
        output = f"{millis} AS time_log, parts[2] AS active_name, unnest(from_json(parts[3], '{structure}'))"
    query = f"SELECT {output} FROM (SELECT string_split(line, '{SEPARATOR}') AS parts FROM lines)"
    return lambda: connection.sql(query).to_arrow_reader(BATCH_ROWS)


def duckdb_structure(kind: Any) -> str:
    if kind.id == "struct":
        return "{" + ",".join(f'"{name}":{duckdb_structure(child)}' for name, child in kind.children) + "}"
    return f"[{duckdb_structure(kind.children[0][1])}]" if kind.id == "list" else f'"{kind}"'


def with_polars(lines: Any, payload: Any) -> Engine:
    os.environ["POLARS_MAX_THREADS"] = "1"
    import polars as pl

    part = pl.col("line").struct.field
    millis = part("field_0").str.to_datetime("%Y-%m-%d %H:%M:%S%.3f").dt.epoch("ms") - 28_800_000
    query = pl.LazyFrame({"line": pl.Series(lines)}).select(pl.col("line").str.splitn(SEPARATOR, 3))
    if payload is None:
        # Decoding no member is its quickest way to validate.
        is_valid = part("field_2").str.json_decode(pl.Struct({"none": pl.Boolean})).is_not_null()
        header = [pl.lit('{"time_log":'), millis, pl.lit(',"active_name":"'), part("field_1"), pl.lit('",')]
        query = query.select(json=pl.when(is_valid).then(pl.concat_str(*header, part("field_2").str.strip_prefix("{"))))
    else:
        members = part("field_2").str.json_decode(pl.Series(pa.array([], payload)).dtype)
        query = query.select(time_log=millis, active_name=part("field_1"), payload=members).unnest("payload")
    newest = pl.CompatLevel.newest()  # spares it a copy of each string
    return lambda: (
        batch for frame in query.collect_batches() for batch in frame.to_arrow(compat_level=newest).to_batches()
    )


def seconds(engine: Engine, keep: bool) -> float:
    start = time.perf_counter()
    kept = [batch if keep else None for batch in engine()]
    elapsed = time.perf_counter() - start
    del kept
    return elapsed


def with_logweld(lines: Any, convert: Callable[[Any], logweld.Batches]) -> Engine:
    """A call keeps all its output, so it is given a part of the lines at a time, as it is in Spark."""
    parts = [lines.slice(start, CALL_ROWS) for start in range(0, len(lines), CALL_ROWS)]
    return lambda: (pa.record_batch(batch) for part in parts for batch in convert(part))


def main() -> None:
    task, source, shape, rounds = sys.argv[1:]
    pa.set_cpu_count(1)
    lines = pa.array(Path(source).read_text().split("\n")[:-1], pa.large_string())
    parser = logweld.LogParser(zone="Asia/Shanghai")
    schema = f"time_log bigint, active_name string, {SCHEMAS[shape]}"
    ours = with_logweld(lines, parser.to_json_batch if task == "json" else partial(parser.to_columns, schema=schema))
    expected = pa.Table.from_batches(ours()).drop_columns("reject")
    payload = None if task == "json" else pa.struct(list(expected.schema)[2:])
    engines = [with_duckdb(lines, payload), with_polars(lines, payload), ours]
    for peer in engines[:2]:
        if not pa.Table.from_batches(peer()).cast(expected.schema).equals(expected):
            sys.exit(f"the outputs differ on {source}")
    del expected
    for keep in (False, True):
        times = [[seconds(engine, keep) for engine in engines] for _ in range(int(rounds))]
        print(*map(min, zip(*times, strict=True)))


if __name__ == "__main__":
    main()
