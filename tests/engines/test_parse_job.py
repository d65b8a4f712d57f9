"""The parse job and the Streaming recipe, on a real Hadoop."""

import base64
import gzip
import json
import re
import shlex
import stat

import pytest

SHORT = {"layout": "t:time,p:json", "separator": "|", "zone": "UTC"}
GOOD = "1970-01-01 00:00:01|{}\n"


def counter(run, name):
    return int(re.search(rf"\t{name}=(\d+)", run.stderr)[1])


def records_in(folder):
    return [json.loads(line) for part in sorted(folder.glob("part-*")) for line in part.read_bytes().splitlines()]


def canonical(records):
    return sorted(json.dumps(each, sort_keys=True) for each in records)


@pytest.fixture(scope="module")
def netease_in_hdfs(hadoop, netease, tmp_path_factory):
    log = tmp_path_factory.mktemp("netease") / "log"
    log.write_bytes(netease[0])
    hadoop.fs("-Ddfs.blocksize=1048576", "-put", log, "/netease.log")
    return "/netease.log"


def test_the_job_gives_the_netease_output(hadoop, netease, netease_in_hdfs):
    _, options, records = netease
    run = hadoop.job(
        "ParseJob", netease_in_hdfs, "/parsed", layout=options["layout"], flags=["-Duser.timezone=Asia/Shanghai"]
    )
    assert run.returncode == 0, run.stderr
    assert int(re.search(r"number of splits:(\d+)", run.stderr)[1]) >= 3
    assert counter(run, "lines") == counter(run, "parsed") == len(records)
    assert canonical(map(json.loads, hadoop.fs("-cat", "/parsed/part-*").splitlines())) == canonical(records)


def test_the_manuals_streaming_recipe_gives_it_too(hadoop, netease, netease_in_hdfs, root, program):
    _, options, records = netease
    recipe = re.search(r"mapred streaming (.*?)```", (root / "docs/hadoop.md").read_text(), re.S)[1].replace(
        "\\\n", " "
    )
    recipe = (
        recipe.replace("logs/", netease_in_hdfs)
        .replace("events/", "/streamed")
        .replace("build/run/logweld", str(program))
    )
    arguments = shlex.split(recipe.replace(" parse ", f" parse --layout {options['layout']} "))
    run = hadoop.run("org.apache.hadoop.streaming.HadoopStreaming", *hadoop.on_yarn, *arguments)
    assert run.returncode == 0, run.stderr
    assert int(re.search(r"number of splits:(\d+)", run.stderr)[1]) >= 3
    assert counter(run, "parsed") == len(records)
    output = hadoop.fs("-cat", "/streamed/part-*")
    assert "\t" not in output
    assert canonical(map(json.loads, output.splitlines())) == canonical(records)


@pytest.fixture
def parse(hadoop, tmp_path):
    """From the local folder `in` to `out`."""
    (tmp_path / "in").mkdir()
    return lambda source="in", out="out", **options: hadoop.job(
        "ParseJob", f"file:{tmp_path}/{source}", f"file:{tmp_path}/{out}", **SHORT | options
    )


def test_each_line_is_accounted_for_wherever_the_splits_fall(parse, tmp_path):
    lines = [f'1970-01-01 00:00:01\x01{{"n":{n}}}'.encode() for n in range(30)]
    (tmp_path / "in/a").write_bytes(b"\r\n".join([*lines[:10], b"", b'x"\t\x01{}', *lines[10:20], b"\xff"]))
    (tmp_path / "in/day").mkdir()
    (tmp_path / "in/day/b.gz").write_bytes(gzip.compress(b"\r".join(lines[20:])))
    (tmp_path / "in/_SUCCESS").write_text("passed over")
    run = parse(separator="\x01", settings={"mapreduce.input.fileinputformat.split.maxsize": 29})
    assert run.returncode == 0, run.stderr
    assert sorted(each["n"] for each in records_in(tmp_path / "out")) == list(range(30))
    counts = {name: counter(run, name) for name in ("lines", "parsed", "blank", "rejected", "bad_time", "bad_encoding")}
    assert counts == {"lines": 33, "parsed": 30, "blank": 1, "rejected": 2, "bad_time": 1, "bad_encoding": 1}

    rejects = sorted(records_in(tmp_path / "out/_rejects"), key=lambda each: each["split"])
    assert [each["source"] for each in rejects] == [f"file:{tmp_path}/in/a"] * 2
    assert (rejects[0]["text"], base64.b64decode(rejects[1]["base64"])) == ('x"\t\x01{}', b"\xff")
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("out/_rejects/part-*")} == {0o600}


def test_each_file_has_its_own_separator_and_is_decoded_and_repaired(hadoop, tmp_path):
    (tmp_path / "in").mkdir()
    for name, separator in (("a", "\x01"), ("b", "|")):
        (tmp_path / "in" / name).write_bytes((f"億{separator}{{file:'{name}'}}\n" * 5).encode("GBK"))
    paths, splits = (
        [f"file:{tmp_path}/in", f"file:{tmp_path}/out"],
        {"mapreduce.input.fileinputformat.split.maxsize": 29},
    )
    run = hadoop.job("ParseJob", *paths, layout="e,p:json", encoding="GBK", settings=splits)
    assert run.returncode == 0, run.stderr
    assert canonical(records_in(tmp_path / "out")) == canonical([{"e": "億", "file": name} for name in "ab"] * 5)
    assert counter(run, "repaired") == 10


def test_an_output_is_replaced_only_on_request_and_on_success(parse, tmp_path):
    (tmp_path / "in/a").write_text(GOOD + "bad\n")
    (tmp_path / "out").mkdir()
    (old := tmp_path / "out/old").write_text("kept")
    run = parse()
    assert (run.returncode, "logweld.overwrite=true replaces it" in run.stderr) == (2, True)

    run = parse(overwrite=True, max_rejects=0)
    assert (run.returncode, "`max_rejects` allows 0" in run.stderr, old.read_text()) == (1, True, "kept")
    (draft,) = tmp_path.glob("_logweld-*")
    assert (records_in(draft), records_in(draft / "_rejects")[0]["line"]) == ([{"t": 1000}], 2)

    assert parse(overwrite=True).returncode == 0
    assert (records_in(tmp_path / "out"), old.exists()) == ([{"t": 1000}], False)
    assert list(tmp_path.glob("_logweld-*")) == [draft]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"zoen": "UTC"}, "`zoen`: is not an option"),
        ({"overwrite": "ture"}, "`overwrite`: must be true or false"),
        ({"max_rejects": "many"}, "`max_rejects`"),
        ({"source": "in/a", "out": "link", "overwrite": True}, "overlap"),
        ({"out": "in/out"}, "overlap"),
        ({"source": "in/empty"}, "has no files"),
    ],
)
def test_a_mistake_is_refused_before_any_task(parse, tmp_path, arguments, message):
    (tmp_path / "in/a").write_text(GOOD)
    (tmp_path / "in/empty").mkdir()
    (tmp_path / "link").symlink_to("in")
    run = parse(**arguments)
    assert (run.returncode, message in run.stderr, "Running job" in run.stderr) == (2, True, False), run.stderr
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a", "empty", "in", "link"]


def test_the_mapper_serves_a_users_own_job(hadoop, tmp_path):
    (tmp_path / "in").write_text(f"{GOOD}\nbad\n{GOOD}")
    options = ["-Dmapreduce.framework.name=local", *(f"-Dlogweld.{name}={value}" for name, value in SHORT.items())]
    run = hadoop.run(
        "OwnJob",
        *options,
        f"file:{tmp_path}/in",
        f"file:{tmp_path}/out",
        classes=f"{hadoop.engine.programs}:{hadoop.jar}",
    )
    assert records_in(tmp_path / "out") == [{"t": 1000}] * 2, run.stderr
    assert (counter(run, "lines"), counter(run, "blank"), records_in(tmp_path / "out/_rejects")[0]["line"]) == (4, 1, 3)
