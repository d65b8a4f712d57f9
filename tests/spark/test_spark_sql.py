"""The jar's functions, in Spark with Hive support."""

import json

import pytest

from sql_cases import DEFINITIONS, LINES, MISTAKES, QUERY, ROWS


@pytest.fixture(scope="module", autouse=True)
def functions(spark, jar):
    for statement in [f"ADD JAR {jar}", *DEFINITIONS]:
        spark.sql(statement)


@pytest.fixture
def table(spark, tmp_path):
    def make(text):
        (tmp_path / "lines").write_bytes(text)
        spark.read.text(str(tmp_path / "lines")).toDF("line").createOrReplaceTempView("lines")

    make(b"\n".join(LINES))
    return make


def test_each_function_on_strings_and_bytes(spark, table):
    assert [list(row) for row in spark.sql(QUERY).collect()] == ROWS


def test_netease_rows_equal_the_hadoop_jobs(spark, table, netease):
    text, options, records = netease
    table(text)
    rows = spark.sql(f"SELECT logweld_to_json(line, 'layout', '{options['layout']}') FROM lines").collect()
    assert [json.loads(row[0]) for row in rows] == records


def test_a_session_with_no_zone_of_its_own_uses_the_drivers_on_the_executors(spark, table, setting):
    setting("spark.sql.session.timeZone", None)
    table(b"1970-01-01 05:30:00")
    query = "SELECT logweld_parse_time(line), unix_millis(CAST(line AS TIMESTAMP)) FROM lines"
    assert spark.sql(query).collect() == [(0, 0)]


@pytest.mark.parametrize("call", MISTAKES)
def test_a_mistake_fails_at_planning(spark, table, setting, call):
    # Spark 4.3 leaves our message to the cause of its own.
    setting("spark.sql.pyspark.jvmStacktrace.enabled", True)
    with pytest.raises(Exception, match=MISTAKES[call]):
        spark.sql(f"SELECT {call} FROM lines")
