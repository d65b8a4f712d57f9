"""Files, folders, pipes and threads."""

import json
import os
import random
import select
import subprocess
from pathlib import Path

import pytest

MIB = 1 << 20


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def events(run):
    return [json.loads(row)["e"] for row in run.stdout.splitlines()]


def entries(path):
    return [json.loads(row) for row in Path(path).read_bytes().splitlines()]


def start(program, *args, **streams):
    command = [program, "parse", "--separator", "|", "--layout", "e,p:json", *args]
    return subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, **{"stdout": subprocess.PIPE} | streams)


def next_line(stream):
    assert select.select([stream], [], [], 30)[0], "no output came"
    return stream.readline()


def test_a_folder_is_read_in_name_order_without_hidden_names(parse):
    for name in ("b", "a/2", "a/10", "B", "_SUCCESS", ".b.crc", "_temporary/c"):
        write(f"logs/{name}", f"{name}|{{}}")
    write("_named", "named|{}")
    assert events(parse("logs", "-", "_named", input="piped|{}")) == ["B", "a/10", "a/2", "b", "piped", "named"]


def test_lines_are_numbered_within_their_file(parse):
    write("a", "x|{}\nbad\r")
    write("b", "\nbad")
    parse("a", "b", "a", "--rejects", "rejects")
    assert [(entry["source"], entry["line"]) for entry in entries("rejects")] == [("a", 2), ("b", 2), ("a", 2)]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("absent", "No such file"),
        ("empty", "has no files"),
        ("loop", "symbolic links"),
        ("fifos", "not a regular file"),
        ("log.gz", "not packed as its name says"),
        ("/proc/self/mem", "cannot read"),
    ],
)
def test_what_cannot_be_read_is_an_error_and_leaves_the_output(parse, path, cause):
    for name in ("good", "out", "empty/_SUCCESS", "log.gz", "loop/a", "fifos/a"):
        write(name, "x|{}\n" * 3)
    os.symlink(".", "loop/again")
    os.mkfifo("fifos/b")
    run = parse("good", path, "-o", "out")
    assert (run.returncode, Path("out").read_text()) == (2, "x|{}\n" * 3)
    assert cause in run.stderr.decode()
    assert not list(Path().glob(".*"))


def test_empty_input_is_a_success(parse):
    run = parse("-o", "out")
    assert (run.returncode, Path("out").read_bytes()) == (0, b"")


@pytest.mark.parametrize("threads", ["1", "2", "7"])
@pytest.mark.parametrize("source", ["log", "-"])
def test_order_is_kept_for_any_number_of_threads(parse, threads, source):
    rng = random.Random(1)
    bad = {n for n in range(1, 300_001) if rng.random() < 0.002 or 150_000 < n < 160_000}
    endings = ["\n", "\r\n", "\r\n", "\r"]
    text = "".join(f"{n}{'' if n in bad else '|{}'}{rng.choice(endings)}" for n in range(1, 300_001)).encode()
    Path("log").write_bytes(text)
    run = parse(source, "--threads", threads, "--rejects", "rejects", input=text)
    assert run.stdout.decode().splitlines() == [f'{{"e":"{n}"}}' for n in range(1, 300_001) if n not in bad]
    assert [(entry["line"], entry["text"]) for entry in entries("rejects")] == [(n, str(n)) for n in sorted(bad)]


def test_a_line_from_a_pipe_comes_out_before_the_next_goes_in(program, tmp_path):
    with start(program, "--threads", "3", "--stats", tmp_path / "stats") as process:
        for piece, event in [(b"a|{}\nb", "a"), (b"|{}\r", "b"), (b"\nc|{}\n", "c")]:
            process.stdin.write(piece)
            assert json.loads(next_line(process.stdout)) == {"e": event}
    assert entries(tmp_path / "stats")[0]["lines"] == 3


def test_a_failed_write_ends_the_run_while_the_pipe_stays_open(program):
    with open("/dev/full", "wb") as full, start(program, "--threads", "3", stdout=full) as process:
        process.stdin.write(b"a|{}\n")
        assert process.wait(30) == 2


def feed_and_measure(process, pieces):
    """The output lines up to that of a last line, and the peak memory in MiB."""
    for piece in pieces:
        process.stdin.write(piece)
    process.stdin.write(b"\nlast|{}\n")
    rows = list(iter(lambda: next_line(process.stdout), b'{"e":"last"}\n'))
    status = Path(f"/proc/{process.pid}/status").read_text().split()
    return rows, int(status[status.index("VmHWM:") + 1]) / 1024


@pytest.mark.memory
def test_memory_does_not_grow_with_the_input(program, tmp_path):
    with start(program, "--threads", "8", "--rejects", os.devnull) as process:
        rows, peak = feed_and_measure(
            process, [b"x\n" * MIB, *[b" " * (MIB - 1) + b"\n"] * 20, *[b" " * 99 + b"\n"] * MIB]
        )
    assert not rows and peak < 64


@pytest.mark.memory
def test_an_endless_line_is_not_held_and_costs_no_other(program, tmp_path):
    with start(program, "--threads", "1", "--rejects", tmp_path / "rejects") as process:
        rows, peak = feed_and_measure(process, [b"first|{}\n", *[b"x" * MIB] * 300])
    assert rows == [b'{"e":"first"}\n'] and peak < 100
    assert [(e["line"], e["reason"], e["text"]) for e in entries(tmp_path / "rejects")] == [(2, "too_long", "x" * 1024)]


def test_the_hole_that_rotation_leaves_may_be_longer_than_a_line(parse):
    with open("log", "wb") as log:
        log.seek(100 * MIB)
        log.write(b"a|{}\n")
        log.truncate(101 * MIB)
    run = parse("log", "--stats", "stats")
    assert (run.returncode, events(run), entries("stats")[0]["blank"]) == (0, ["a"], 1)
