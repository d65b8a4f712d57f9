#!/usr/bin/env python3
"""Time Spark's built-in functions and logweld from a text file to the noop sink, on local[1].

    spark.py JAR ROUNDS [TASK SHAPE LOG_FILE]...

The tasks json and columns use logweld.spark. binary and string give JSON from that type, through the jar's function.
For each task it checks that both give the same values, which also warms the JVM, and prints their best seconds.
"""

import contextlib
import itertools
import os
import sys
import tempfile
import time

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

import logweld.spark
from schemas import SCHEMAS


def with_built_ins(logs: DataFrame, task: str, shape: str) -> DataFrame:
    parts = logs.select(sql.split("value", "\u1111", 3).alias("parts"))
    clock, event, payload = (sql.col("parts")[i] for i in range(3))
    millis = sql.unix_millis(clock.cast("timestamp"))
    if task == "columns":
        members = sql.from_json(payload, SCHEMAS[shape]).alias("payload")
        header = millis.alias("time_log"), event.alias("active_name")
        return parts.select(*header, members).select("time_log", "active_name", "payload.*")
    # Decoding no member is its quickest way to validate.
    is_valid = sql.from_json(payload, "_corrupt_record string")["_corrupt_record"].isNull()
    pieces = sql.lit('{"time_log":'), millis.cast("string"), sql.lit(',"active_name":"'), event, sql.lit('",')
    return parts.select(sql.when(is_valid, sql.concat(*pieces, sql.substring(payload, 2, 2**31 - 1))).alias("json"))


def with_logweld(logs: DataFrame, task: str, shape: str) -> DataFrame:
    if task in ("binary", "string"):
        return logs.selectExpr(f"logweld_to_json(CAST(value AS {task})) AS json")
    if task == "json":
        return logs.select(logweld.spark.to_json("value"))
    return logweld.spark.to_columns(logs, f"time_log bigint, active_name string, {SCHEMAS[shape]}")


def digest(frame: DataFrame) -> object:
    return frame.drop("reject").select(sql.count("*"), sql.bit_xor(sql.xxhash64("*"))).first()


def seconds(frame: DataFrame) -> float:
    start = time.perf_counter()
    frame.write.format("noop").mode("overwrite").save()
    return time.perf_counter() - start


def main() -> None:
    jar, rounds, *tasks = sys.argv[1:]
    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.session.timeZone": "Asia/Shanghai",
    }
    builder = SparkSession.builder.master("local[1]").config(map={**settings}).enableHiveSupport()
    # Hive keeps its catalogue in the working folder.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), builder.getOrCreate() as spark:
        spark.sql(f"ADD JAR {jar}")
        spark.sql("CREATE TEMPORARY FUNCTION logweld_to_json AS 'logweld.hive.ToJson'")
        for task, shape, source in itertools.batched(tasks, 3, strict=True):
            frames = [make(spark.read.text(source), task, shape) for make in (with_built_ins, with_logweld)]
            if digest(frames[0]) != digest(frames[1]):
                sys.exit(f"the outputs differ on {source}")
            times = [[seconds(frame) for frame in frames] for _ in range(int(rounds))]
            print(*map(min, zip(*times, strict=True)))


if __name__ == "__main__":
    main()
