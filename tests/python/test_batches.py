"""Batches, with the libraries that speak Arrow and without any."""

import gc
import subprocess
import sys
import threading
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import logweld

OPTIONS = {"layout": "e,p:json", "separator": "|"}
PARSER = logweld.LogParser(**OPTIONS)
LINES = ['view|{"n":1,"text":"longer than a view holds"}', None, "view|{", 'buy|{"n":2}']
MERGED = ['{"e":"view","n":1,"text":"longer than a view holds"}', None, None, '{"e":"buy","n":2}']

SOURCES = {
    "list": list,
    "generator": iter,
    "pyarrow array": pa.array,
    "pyarrow slice": lambda lines: pa.array(["x", *lines])[1:],
    "pyarrow chunks": lambda lines: pa.chunked_array([lines[:1], [], lines[1:]], pa.large_binary()),
    "pyarrow table": lambda lines: pa.table({"line": lines}),
    "pyarrow reader": lambda lines: pa.table({"line": lines}).to_reader(1),
    "polars series": pl.Series,
    "polars frame": lambda lines: pl.DataFrame({"line": lines}),
    "pandas series": pd.Series,
    "pandas objects": lambda lines: pd.Series(lines, dtype=object),
    "duckdb": lambda lines: duckdb.connect().sql("select unnest(?)", params=[lines]),
}
CONSUMERS = {
    "pyarrow": lambda stream: pa.table(stream)["n"].to_pylist(),
    "polars": lambda stream: pl.DataFrame(stream)["n"].to_list(),
    "pandas": lambda stream: pd.DataFrame.from_arrow(stream)["n"].tolist(),
    "duckdb": lambda stream: [n for (n,) in duckdb.sql("select n from stream").fetchall()],
    "batch by batch": lambda stream: [n for batch in stream for n in pa.record_batch(batch)["n"].to_pylist()],
    "plain": lambda stream: [row["n"] for row in stream.to_pylist()],
}


@pytest.mark.parametrize("source", SOURCES)
def test_each_source_gives_the_same_rows(source):
    batches = PARSER.to_json_batch(SOURCES[source](LINES))
    assert [row["json"] for row in batches.to_pylist()] == MERGED
    assert batches.counters == logweld.Counters(lines=4, parsed=2, blank=1, rejected=1)
    assert PARSER.infer_schema(SOURCES[source](LINES)) == "e string, n bigint, text string"
    assert pa.table(PARSER.to_columns(SOURCES[source](LINES)))["n"].to_pylist() == [1, None, None, 2]


@pytest.mark.parametrize("count", [0, 3, 30_000])
@pytest.mark.parametrize("consumer", CONSUMERS)
def test_each_consumer_reads_batches_and_files_again_and_again(consumer, count):
    Path("log").write_text(lines := "".join(f'{"e" * 200}|{{"n":{n}}}\n' for n in range(count)))
    for stream in (PARSER.to_columns(lines, "e string, n int"), logweld.read("log", "e string, n int", **OPTIONS)):
        assert CONSUMERS[consumer](stream) == CONSUMERS[consumer](stream) == list(range(count))


def test_consumers_share_the_buffers_which_outlive_the_batches():
    batches = PARSER.to_json_batch(LINES)
    first, second = (pa.table(batches)["json"].chunk(0) for _ in range(2))
    del batches
    gc.collect()
    assert first.buffers()[2].address == second.buffers()[2].address
    assert first.to_pylist() == MERGED


def test_the_input_is_released():
    before = pa.total_allocated_bytes()
    batches = PARSER.to_json_batch(pa.array(LINES * 1000))
    with pytest.raises(logweld.OptionError):
        PARSER.to_columns(pa.chunked_array([LINES * 1000]), "n what")
    assert (pa.total_allocated_bytes(), batches.counters.lines) == (before, 4000)


def test_plain_values_of_every_type():
    values = {
        "string": ('"é"', "é"),
        "boolean": ("true", True),
        "tinyint": ("-8", -8),
        "smallint": ("-16", -16),
        "int": ("-32", -32),
        "bigint": (str(-(2**63)), -(2**63)),
        "float": ("0.5", 0.5),
        "double": ("0.1", 0.1),
        "decimal(38,3)": (f"-{'9' * 35}.001", Decimal(f"-{'9' * 35}.001")),
        "date": ('"0001-01-01"', date(1, 1, 1)),
        "timestamp": ('"9999-12-31 23:59:59.999"', datetime(9999, 12, 31, 15, 59, 59, 999000, UTC)),
        "array<array<int>>": ("[[1,null],null,[]]", [[1, None], None, []]),
        "map<string,struct<a:int>>": ('{"k":{"a":1},"l":null}', {"k": {"a": 1}, "l": None}),
    }
    parser = logweld.LogParser(layout="p:json", zone="+08:00")
    for ddl, (text, value) in values.items():
        rows = parser.to_columns(["{}", f'{{"v":{text}}}'] * 9, f"v {ddl}").to_pylist()
        assert rows == [{"v": None, "reject": None}, {"v": value, "reject": None}] * 9


def test_column_options_and_unmatched_columns():
    parser = logweld.LogParser(layout="p:json", zone="UTC")
    batches = parser.to_columns(['{"reject":1}'], "reject timestamp, usr int", epoch_unit="s", reject_column="why")
    assert batches.to_pylist() == [{"reject": datetime.fromtimestamp(1, UTC), "usr": None, "why": None}]
    assert batches.unmatched_columns == ["usr"]


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [
        (pa.array([1]), ValueError, "must be string or binary"),
        (pa.table({"a": ["x"], "b": ["y"]}), ValueError, "has 2 columns"),
        (["a", 1.5], TypeError, "not float"),
        (Path("log"), TypeError, "not iterable"),
    ],
)
def test_what_is_not_text_is_refused(rows, error, message):
    with pytest.raises(error, match=message):
        PARSER.to_json_batch(rows)


def test_a_failing_input_stream_fails_the_call():
    def batches():
        yield pa.record_batch({"line": LINES})
        raise OSError("the disk has gone")

    with pytest.raises(RuntimeError, match="the disk has gone"):
        PARSER.to_json_batch(pa.RecordBatchReader.from_batches(pa.schema({"line": pa.string()}), batches()))


def test_merged_columns_may_be_cut_differently_but_not_differ_in_length():
    firsts, seconds = ([f'{{"{key}":{n}}}' for n in range(3000)] for key in "ab")
    merge = logweld.JsonMerger().merge_batch
    merged = merge([*firsts, "{}", "{}"], pa.chunked_array([seconds[:7], [*seconds[7:], None, "[]"]])).to_pylist()
    assert [row["json"] for row in merged[:-2]] == [f'{{"a":{n},"b":{n}}}' for n in range(3000)]
    assert [row["reject"]["reason"] for row in merged[-2:]] == ["blank", "not_object"]
    for pair in ((firsts, seconds[1:]), (firsts[1:], seconds), ([], seconds)):
        with pytest.raises(ValueError, match="differ in length"):
            merge(*pair)


def test_a_batch_releases_the_gil():
    lines = 'view|{"n":1}\n' * 3_000_000
    started, events = threading.Event(), []

    def convert():
        started.set()
        PARSER.to_json_batch(lines)
        events.append("converted")

    # The thread now keeps the GIL until it gives it up itself.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        (thread := threading.Thread(target=convert)).start()
        started.wait()
        events.append("ran meanwhile")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["ran meanwhile", "converted"]


def test_no_other_package_is_needed():
    script = """if True:
        import sys, logweld
        assert logweld.Splitter("|").split_batch(["a|b"]).to_pylist()[0]["fields"] == ["a", "b"]
        print(*{name.split(".")[0] for name in sys.modules} - sys.stdlib_module_names - {"__main__"})"""
    folder = Path(logweld.__file__).parent.parent
    assert subprocess.check_output([sys.executable, "-S", "-c", script], cwd=folder, text=True) == "logweld\n"
