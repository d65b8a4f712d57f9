"""logweld.read."""

import json
import os
import random
import stat
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.dataset
import pytest

import logweld
from servers import wait_until

OPTIONS = {"layout": "e,p:json", "separator": "|"}


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def test_a_folder_is_read_in_order_with_the_schema_of_all_its_files():
    write("logs/b", 'buy|{"n":2.5,"late":true}')
    write("logs/a", '\ufeffview|{"n":1}\r\n\r\n')
    write("logs/_SUCCESS", "not a log")
    reader = logweld.read(Path("logs"), **OPTIONS)
    assert reader.ddl == "e string, n double, late boolean"
    assert reader.to_pylist() == [{"e": "view", "n": 1, "late": None}, {"e": "buy", "n": 2.5, "late": True}]
    assert reader.counters == logweld.Counters(lines=3, parsed=2, blank=1)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("columns", [0, 300])
def test_files_give_the_good_rows_of_a_batch_and_the_same_rejects(threads, columns):
    """With many columns, one chunk of a file fills several batches."""
    rng = random.Random(columns)
    shapes = ['e|{"n":%d,"pad":"' + "x" * 80 + '"}'] * 40 + ['e|{"n":%d', 'e|{"n":%d.5}', 'e|{"n":0,"n":%d}', " " * 0]
    lines = [rng.choice(shapes).replace("%d", str(n)) for n in range(60_000)]
    schema = ", ".join(["n int", *(f"c{n} bigint" for n in range(columns))])
    lines[-1] = f"e|{json.dumps({f'c{n}': n for n in range(columns)})}"
    rejects = []
    paths = [write(name, "\n".join(lines)) for name in "ab"]
    reader = logweld.read(paths, schema, rejects=rejects.append, max_rejects="10%", threads=threads, **OPTIONS)
    table = pa.table(reader)
    table.validate(full=True)

    expected = pa.table(logweld.LogParser(**OPTIONS).to_columns(lines, schema))
    good = expected.filter(expected["reject"].is_null()).drop_columns("reject")
    assert table.equals(pa.concat_tables([good, good]))
    assert max(batch.nbytes for batch in table.to_batches()) < 6 << 20
    bad = [(n, each) for n, each in enumerate(expected["reject"].to_pylist()) if each and each["reason"] != "blank"]
    assert [(each.source, each.line, each.text.decode(), each.detail) for each in rejects] == [
        (path, n + 1, lines[n], each["detail"]) for path in paths for n, each in bad
    ]


@pytest.mark.parametrize("consume", [list, pa.table, pl.DataFrame, lambda r: duckdb.sql("from r limit 1").fetchall()])
def test_by_default_a_bad_line_fails_every_consumer(consume):
    reader = logweld.read(write("log", "a|{}\nb|{\nc|{}\n"), **OPTIONS)
    with pytest.raises(Exception, match=r"'log', line 2: bad_json.*`max_rejects` allows 0, and `rejects` would keep"):
        consume(reader)


def test_a_stream_that_failed_never_ends_as_if_it_were_whole():
    stream = pa.RecordBatchReader.from_stream(logweld.read(write("log", "b|{\n"), **OPTIONS))
    for _ in range(2):
        with pytest.raises(ValueError, match="TooManyRejects"):
            stream.read_next_batch()


def test_the_reject_file_is_the_commands_and_private(program):
    write("log", b"a|{}\nb|{\n\xff|{}\n")
    write("kept", "old")
    assert len(logweld.read("log", rejects="kept", **OPTIONS).to_pylist()) == 1
    subprocess.run([program, "parse", "log", "--layout=e,p:json", "--separator=|", "--rejects=expected"], check=True)
    ours, theirs = (
        [json.loads(line) for line in Path(name).read_bytes().splitlines()] for name in ("kept", "expected")
    )
    assert [each | {"detail": ""} for each in ours] == [each | {"detail": ""} for each in theirs] != []
    assert stat.S_IMODE(os.stat("kept").st_mode) == 0o600


def test_the_reject_file_is_never_an_input():
    reader = logweld.read(write("log", "a|{}\n"), rejects="./log", **OPTIONS)
    with pytest.raises(RuntimeError, match="`rejects` would write to the input"):
        reader.to_pylist()
    assert Path("log").read_text() == "a|{}\n"


@pytest.mark.parametrize("consume", [list, lambda reader: next(iter(reader))])
def test_rejects_that_are_allowed_and_not_kept_are_a_warning(consume):
    with pytest.warns(logweld.DataWarning, match=r"1 rejected \(1 bad_json\), such as 'log', line 2") as caught:
        consume(logweld.read(write("log", "a|{}\nb|{\n"), max_rejects=1, **OPTIONS))
    assert not Path(caught[0].filename).is_relative_to(Path(logweld.__file__).parent)


def test_columns_that_no_thread_met_are_a_warning():
    write("log", 'a|{"s":{"x":1}}\n' + 'a|{"list":[]}\n' * 500_000 + 'a|{"s":{"y":1},"list":[{"a":1}]}')
    reader = logweld.read(
        "log", "usr int, s struct<x:int,y:int,z:int>, list array<struct<b:int>>", threads=3, **OPTIONS
    )
    with pytest.warns(logweld.DataWarning, match="no line had 'usr', 's.z', 'list.b'"):
        list(reader)
    assert reader.unmatched_columns == ["usr", "s.z", "list.b"]


def test_what_a_reject_function_raises_ends_the_reading():
    with pytest.raises(ZeroDivisionError):
        list(logweld.read(write("log", "b|{\n" * 100_000), rejects=lambda _: 1 / 0, **OPTIONS))


@pytest.mark.parametrize(
    ("paths", "options", "error", "message"),
    [
        ("missing", {}, FileNotFoundError, 'cannot open "missing"'),
        ([], {}, ValueError, "no paths"),
        ("log\0other", {}, ValueError, "NUL"),
        ("log", {"rejects": "kept\0other"}, ValueError, "NUL"),
        ("log", {"threads": 0}, logweld.OptionError, "`threads`"),
        ("log", {"max_rejects": -1}, logweld.OptionError, "`max_rejects`"),
        ("log", {"schema": "n what"}, logweld.OptionError, "`schema`"),
    ],
)
def test_mistakes_are_named(paths, options, error, message):
    write("log", "a|{}")
    with pytest.raises(error, match=message):
        list(logweld.read(paths, **OPTIONS, **options))


def test_a_pipe_needs_a_schema_and_is_read_once():
    source, sink = os.pipe()
    os.write(sink, b"a|{}\n")
    with pytest.raises(logweld.OptionError, match="`schema`: is needed, since .* can be read only once"):
        logweld.read(f"/dev/fd/{source}", **OPTIONS)
    reader = logweld.read(f"/dev/fd/{source}", "e string", **OPTIONS)
    assert next(iter(reader)).to_pylist() == [{"e": "a"}]
    with pytest.raises(ValueError, match="only once"):
        list(reader)
    os.close(source)
    os.close(sink)


def test_a_reader_that_is_left_early_stops_its_threads():
    def threads():
        return set(os.listdir("/proc/self/task"))

    reader = logweld.read([write("log", "a|{}\n" * 1_000_000)] * 10_000, "e string", threads=2, **OPTIONS)
    time.sleep(0.1)
    before = threads()
    batches = iter(reader)
    next(batches)
    assert threads() - before
    del batches
    wait_until(lambda: not threads() - before)


@pytest.mark.memory
@pytest.mark.parametrize("line", ['view|{"text":"' + "x" * 200 + '"}', "x" * 2000])
def test_memory_is_bounded_behind_a_slow_consumer(line):
    write("log", f"{line}\n" * (10_000_000 // len(line)))
    script = f"""if True:
        import logweld, time
        def linger(_, waited=[]):
            waited or waited.append(time.sleep(0.5))
        for batch in logweld.read(["log"] * 40, threads=2, rejects=linger, max_rejects="100%", **{OPTIONS}):
            linger(batch)
        print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 80_000


def test_the_parquet_example_can_be_run_again(root):
    def run(log, check=True):
        command = [sys.executable, root / "examples/to_parquet.py", log, "events", "--zone", "Asia/Shanghai"]
        assert (subprocess.run(command, check=False).returncode == 0) == check
        table = pyarrow.dataset.dataset("events", partitioning="hive").to_table()
        return sorted(zip(table["day"].to_pylist(), table["active_name"].to_pylist(), strict=True))

    sample = (root / "examples/sample.log").read_text()
    expected = [("2018-05-29", name) for name in ("order", "pageview", "search")] + [("2018-05-30", "pageview")]
    assert run(write("logs/a", sample)) == run("logs/a") == expected
    # Another log of the same days adds to them, and one that fails changes nothing.
    assert run(write("logs/b", sample)) == sorted(expected * 2)
    assert run(write("logs/b", sample * 30_000 + "cut off\n"), check=False) == sorted(expected * 2)
    # A log that was mended replaces all that it gave before.
    assert run(write("logs/b", sample.splitlines()[0])) == sorted([*expected, ("2018-05-29", "pageview")])
