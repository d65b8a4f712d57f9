"""Input at and past the limits, under caps on memory and processor time that only linear work stays within."""

import gzip
import json
import resource
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.memory

MIB = 1 << 20
MILLION = 1_000_000


def capped(mebibytes):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (mebibytes * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    return {"preexec_fn": cap}


@pytest.fixture
def run(logweld):
    def run(*args, mebibytes, **options):
        flags = ["--threads=2", "--rejects=rejects", "--stats=stats"]
        done = logweld(*args, *flags, **capped(mebibytes) | options)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout, json.loads(Path("stats").read_text())

    return run


def reasons():
    return [(each["line"], each["reason"]) for each in map(json.loads, Path("rejects").read_text().splitlines())]


@pytest.mark.parametrize("line", [1, 2])
@pytest.mark.parametrize(
    ("flags", "row", "output"),
    [
        (["parse", "--layout=e,p:json"], "a|{}\n", b'{"e":"a"}\n' * 2),
        (["parse", "--layout=e,p:json", "--encoding=GBK"], "a|{}\n", b'{"e":"a"}\n' * 2),
        (["rank", "--card=0", "--amount=1"], "41|1\n", b"41\t2.00\n"),
    ],
)
def test_a_line_of_700_mb_is_not_held_and_costs_no_other(run, flags, row, output, line):
    before, after = (gzip.compress(text.encode()) for text in (row * (line - 1), "\n" + row * (3 - line)))
    Path("log.gz").write_bytes(before + gzip.compress(b"x" * MILLION) * 700 + after)
    assert run(*flags, "log.gz", mebibytes=160)[0] == output
    assert reasons() == [(line, "too_long")]


@pytest.mark.parametrize("key", ['"a"', "a"])
@pytest.mark.parametrize("opener", ["[", '{"":'])
def test_a_million_nested_brackets(run, key, opener):
    nest = opener * MILLION + "0" + ("]" if opener == "[" else "}") * MILLION
    output, _ = run("parse", "--layout=p:json", input=f"{{}}\n{{{key}:{nest}}}\n{{}}", mebibytes=200)
    assert (output, reasons()) == (b"{}\n{}\n", [(2, "too_deep")])


def test_a_million_keys_that_share_their_ends(run):
    first, *others = (f'"same_prefix_{n}_same_suffix":0' for n in range(MILLION))
    output, _ = run("parse", "--layout=p:json", input=f"{{{','.join([first, *others, first])}}}", mebibytes=600)
    assert output.decode() == f"{{{','.join([*others, first])}}}\n"


@pytest.mark.parametrize(
    ("lenient", "mended"),
    [("{k:'x',}", '{"k":"x"}'), ("NaN", "null"), (r'"\xFC\ud83c	"', '"ü\ufffd\\t"'), ("“x”   ", '"x"')],
)
def test_a_million_repairs_in_one_line(run, lenient, mended):
    output, stats = run("parse", "--layout=p:json", input=f"{{a:[{f'{lenient},' * MILLION}]}}", mebibytes=400)
    assert output.decode() == f'{{"a":[{",".join([mended] * MILLION)}]}}\n'
    assert stats["repaired"] == 1


@pytest.mark.parametrize("line", [b"x\n", b"a|{b:}\n", b"\xff\n"])
def test_nothing_but_bad_lines(logweld, line):
    flags = ["--separator=|", "--layout=e,p:json", "--encoding=GBK", "--threads=2", "--rejects=/dev/null"]
    done = logweld("parse", *flags, input=line * MILLION, **capped(64))
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"1000000 rejected" in done.stderr and len(done.stderr.splitlines()) == 7


def test_a_hundred_thousand_small_files(run):
    forms = {"0.log": b"7|{}\n", "1.log": b"7\t{}", "2.gz": gzip.compress(b"7,{}\n"), "3.gz": gzip.compress(b"7,{}")}
    Path("logs/0").mkdir(parents=True)
    for number in range(250):
        for name, data in forms.items():
            Path(f"logs/0/{number}-{name}").write_bytes(data)
    for copy in range(1, 100):
        subprocess.run(["cp", "-rl", "logs/0", f"logs/{copy}"], check=True)
    assert run("parse", "--layout=e,p:json", "logs", mebibytes=128)[0] == b'{"e":"7"}\n' * 100_000
    assert run("rank", "--card=0", "--count", "logs", mebibytes=128)[0] == b"7\t100000\n"
