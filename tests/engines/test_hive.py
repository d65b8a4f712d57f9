"""The functions in an embedded Hive. Its queries run on Tez, whose tasks get their plan through Kryo."""

import json
import subprocess

import pytest

from sql_cases import CLASSES, DEFINITIONS, LINES, MISTAKES, OPTIONS, QUERY, ROWS

EVENTS = "SELECT t, a FROM events"
PLAN = f"EXPLAIN VECTORIZATION EXPRESSION {QUERY}"


@pytest.fixture(scope="module")
def results(engine, jar):
    """By statement. Starting Hive is slow, so one session runs them all."""
    hive = engine("hive", "HiveSession.java")
    folder = hive.folder
    (folder / "jars").mkdir()
    (folder / "lines").mkdir()
    (folder / "lines/part").write_bytes(b"\n".join(LINES))
    hive.configure(
        "hive-site.xml",
        {
            "javax.jdo.option.ConnectionURL": "jdbc:derby:memory:metastore;create=true",
            "datanucleus.schema.autoCreateAll": "true",
            "hive.metastore.schema.verification": "false",
            "hive.metastore.warehouse.dir": folder / "warehouse",
            "hive.exec.scratchdir": folder / "scratch",
            "hive.user.install.directory": folder / "jars",
            "hive.jar.directory": folder / "jars",
            "hive.in.test": "true",
            "hive.local.time.zone": "Asia/Shanghai",
            "hive.fetch.task.conversion": "none",
            "hive.stats.autogather": "false",
            "tez.local.mode": "true",
            "tez.local.mode.without.network": "true",
            "tez.ignore.lib.uris": "true",
            "tez.runtime.optimize.local.fetch": "true",
        },
    )
    setup = [
        *DEFINITIONS,
        f"CREATE EXTERNAL TABLE lines (line STRING) LOCATION '{folder}/lines'",
        f"INSERT OVERWRITE DIRECTORY '{folder}/events' SELECT logweld_to_json(line, {OPTIONS}) FROM lines"
        f" WHERE logweld_reject(line, {OPTIONS}) IS NULL",
        f"CREATE EXTERNAL TABLE events (t BIGINT, a STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'"
        f" LOCATION '{folder}/events'",
    ]
    statements = [*setup, QUERY, PLAN, EVENTS, *(f"EXPLAIN SELECT {call} FROM lines" for call in MISTAKES)]
    statements += [f"DESCRIBE FUNCTION EXTENDED logweld_{name}" for name in CLASSES]
    (folder / "statements.json").write_text(json.dumps(statements))
    run = subprocess.run(hive.command("HiveSession", jar), cwd=folder, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    answers = dict(zip(statements, json.loads((folder / "results.json").read_bytes()), strict=True))
    assert [answers[each] for each in setup] == [[]] * len(setup)
    return answers


def test_each_function_on_strings_and_bytes(results):
    assert "Tez" in "".join(results[PLAN])
    assert results[QUERY] == ["\t".join("NULL" if value is None else value for value in row) for row in ROWS]


def test_the_json_serde_reads_the_output(results):
    assert results[EVENTS] == ["1000\t😀"]


@pytest.mark.parametrize("call", MISTAKES)
def test_a_mistake_fails_at_planning(results, call):
    assert MISTAKES[call] in results[f"EXPLAIN SELECT {call} FROM lines"]["error"]


@pytest.mark.parametrize("name", CLASSES)
def test_each_function_describes_itself(results, name):
    summary, *more = results[f"DESCRIBE FUNCTION EXTENDED logweld_{name}"]
    assert summary.startswith(f"logweld_{name}(") and " - " in summary
    assert any(line.startswith(f"Example: SELECT logweld_{name}(") for line in more)
