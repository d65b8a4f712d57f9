"""The column functions and to_columns, on a real Spark."""

import json
import re
from decimal import Decimal

import pytest
from pyspark.sql import Row
from pyspark.sql import functions as sql

import logweld.spark

SHORT = {"layout": "t:time,p:json", "separator": "|"}


@pytest.fixture
def lines(spark, tmp_path):
    def read(*texts):
        (tmp_path / "lines").write_bytes(
            b"\n".join(text if isinstance(text, bytes) else text.encode() for text in texts)
        )
        return spark.read.text(str(tmp_path / "lines"))

    return read


def test_netease_rows_equal_the_hadoop_jobs(lines, netease, setting):
    text, options, records = netease
    setting("spark.sql.files.maxPartitionBytes", len(text) // 3)
    logs = lines(text)
    assert logs.rdd.getNumPartitions() >= 3
    layout = options["layout"]
    assert [
        json.loads(row.json) for row in logs.select(logweld.spark.to_json("value", layout=layout)).collect()
    ] == records

    schema = logweld.LogParser(**options).infer_schema(text).replace("timestamp", "bigint")
    rows = [row.asDict(True) for row in logweld.spark.to_columns(logs, schema, layout=layout).collect()]
    assert [{name: value for name, value in row.items() if value is not None} for row in rows] == records


def test_a_files_own_bytes_are_decoded(lines):
    logs, options = lines("億|{a:1}".encode("GBK")), {"layout": "e,p:json", "separator": "|", "encoding": "GBK"}
    assert logs.select(logweld.spark.to_json("value", **options)).first().json == '{"e":"億","a":1}'
    assert logweld.spark.to_columns(logs, "e string", **options).first().e == "億"


def test_a_bad_line_is_null_and_has_a_reason(lines):
    logs = lines('1970-01-01 08:00:01|{"a":"😀"}', "", b"1970-01-01 08:00:01|\xff", "x|{}", "null")
    line = sql.when(logs.value != "null", logs.value)
    columns = logweld.spark.to_json(line, **SHORT), logweld.spark.reject(line, **SHORT)
    assert logs.select(*columns, logweld.spark.to_json(line, zone="UTC", **SHORT).alias("utc")).collect() == [
        Row(json='{"t":1000,"a":"😀"}', reject=None, utc='{"t":28801000,"a":"😀"}'),
        *((None, reason, None) for reason in ("blank", "bad_encoding", "bad_time", "blank")),
    ]


def test_the_other_functions(spark):
    rows = [(" a |b.c|", "0001-01-01 08:05:43", '{"a":1}', "x|4111 1111"), ('"a', "2018-02-30 00:00:00", "[]", "x|*")]
    frame = spark.createDataFrame([*rows, (None,) * 4], "line string, clock string, object string, row string")
    made = frame.coalesce(1).select(
        logweld.spark.split("line", "|", quote='"'),
        sql.unix_millis(logweld.spark.parse_time("clock")),
        logweld.spark.merge("object", sql.lit('{"a":2,"b":1.10}'), on_conflict="header"),
        logweld.spark.extract_card(frame.row.cast("binary"), "|", card=1),
    )
    assert made.collect() == [(["a", "b.c", ""], -62135596800000, '{"a":1,"b":1.10}', "41111111"), *[(None,) * 4] * 2]


@pytest.mark.parametrize(("zone", "millis"), [("GMT+08:00", 0), ("Z", 8 * 3600_000), ("UTC+1", 7 * 3600_000)])
def test_the_zone_is_the_sessions_as_spark_reads_it(spark, setting, zone, millis):
    setting("spark.sql.session.timeZone", zone)
    text = sql.lit("1970-01-01 08:00:00")
    both = (sql.unix_millis(each) for each in (logweld.spark.parse_time(text), text.cast("timestamp")))
    assert spark.range(1, numPartitions=1).select(*both).collect() == [(millis, millis)]


@pytest.mark.parametrize("large", [False, True])
def test_typed_columns_keep_the_others_and_the_bad_lines(lines, setting, large):
    setting("spark.sql.execution.arrow.useLargeVarTypes", large)
    good = '2018-05-29 17:03:20.586|{"items":[{"price":"1.10","at":"2018-05-29T00:00:00Z"}],"tags":{"a":1},"a.b":7}'
    logs = lines(good, b"\xff", '2018-05-29 17:03:20|{"a.b":1.5}').select(
        sql.length("value").alias("size"), sql.col("value").alias("Line"), sql.array(sql.lit("kept")).alias("other")
    )
    schema = "t timestamp, items array<struct<price:decimal(5,2),at:timestamp>>, tags map<string,int>, `a.b` int"
    made = logweld.spark.to_columns(logs, schema, column="line", **SHORT)
    assert made.columns == ["size", "other", "t", "items", "tags", "a.b", "reject"]
    parts = "other, unix_millis(t), items[0].price, unix_millis(items[0].at), tags, `a.b`, reject.reason"
    assert made.selectExpr(*parts.split(", "), "cast(reject.text as binary)").collect() == [
        (["kept"], 1527584600586, Decimal("1.10"), 1527552000000, {"a": 1}, 7, None, None),
        (["kept"], *[None] * 5, "bad_encoding", b"\xff"),
        (["kept"], *[None] * 5, "bad_type", b'2018-05-29 17:03:20|{"a.b":1.5}'),
    ]


def test_rows_stay_together_when_a_batch_outgrows_ours(spark):
    line = sql.format_string('{"n":%d,"pad":"%s"}', "id", sql.repeat(sql.lit("x"), 20_000))
    logs = spark.range(1500, numPartitions=1).withColumn("value", line)
    made = logweld.spark.to_columns(logs, "n bigint, pad string", layout="p:json")
    assert made.where("id = n and length(pad) = 20000").count() == 1500
    assert logs.where(logweld.spark.to_json("value", layout="p:json") == sql.col("value")).count() == 1500


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda logs: logweld.spark.to_json("value", zone="Mars"), "`zone`"),
        (lambda logs: logweld.spark.to_columns(logs, "a what"), "`schema`"),
        (lambda logs: logweld.spark.to_columns(logs, ""), "infer_schema"),
        (lambda logs: logweld.spark.to_columns(logs, "ID int"), r"already has \['id'\]"),
        (lambda logs: logweld.spark.to_columns(logs, "a int", column="id"), "`column`"),
    ],
)
def test_a_mistake_is_refused_before_any_job(spark, call, message):
    with pytest.raises(logweld.OptionError, match=message):
        call(spark.range(1).withColumn("value", sql.lit("")))


def test_the_manuals_example_prints_what_it_says(spark, root, server, capsys):
    code, printed = re.search(
        r"```python\n(.*?)```\n\n```text\n(.*?)```", (root / "docs/spark.md").read_text(), re.S
    ).groups()
    exec(code.replace("examples/", f"{root}/examples/").replace("redis://localhost", server.url), {"spark": spark})
    assert capsys.readouterr().out.strip() == printed.strip()
    assert server.db.zcard("spending:rank") == 3
