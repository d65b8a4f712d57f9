"""Output files, rejects, messages and exit statuses."""

import base64
import json
import os
import pty
import re
import resource
import signal
import stat
import subprocess
import time
from pathlib import Path

import pytest

GOOD = "a|{}\n"
JSON = '{"e":"a"}\n'


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


def test_output_replaces_a_file_through_its_link_and_keeps_its_mode(parse):
    Path("real").write_text("old")
    Path("real").chmod(0o640)
    os.symlink("real", "out")
    assert parse("-o", "out", input=GOOD).returncode == 0
    assert files() == {"real": JSON, "out": JSON}
    assert Path("out").is_symlink() and stat.S_IMODE(os.stat("real").st_mode) == 0o640


def test_too_many_rejects_leave_the_output_and_write_a_partial(parse):
    Path("out").write_text("old")
    run = parse("-o", "out", input=GOOD + "bad\n")
    assert run.returncode == 1 and b"out.partial" in run.stderr
    assert files() == {"out": "old", "out.partial": JSON}


@pytest.mark.parametrize(
    ("good", "bad", "flags", "status"),
    [
        (9, 1, [], 1),
        (9, 1, ["--max-rejects", "1"], 0),
        (8, 2, ["--max-rejects", "1"], 1),
        (993, 7, ["--max-rejects", "0.7%"], 0),
        (992, 7, ["--max-rejects", "0.7%"], 1),
        (1, 100, ["--rejects", "r"], 0),
        (1, 101, ["--rejects", "r"], 1),
        (19_800, 200, ["--rejects", "r"], 0),
        (19_799, 200, ["--rejects", "r"], 1),
        (0, 1, ["--rejects", "r"], 1),
        (0, 1, ["--max-rejects", "100%"], 0),
    ],
)
def test_the_limit_on_rejects_sets_the_status_and_good_lines_are_written(parse, good, bad, flags, status):
    run = parse(*flags, input="bad\n" * bad + GOOD * good)
    assert (run.returncode, run.stdout.decode()) == (status, JSON * good)


def test_rejects_are_private_and_give_back_their_lines(parse):
    Path("rejects").write_text("old" * 1000)
    parse("--rejects", "rejects", input=b'\t"bad"\n\xff|{}\n')
    text, binary = map(json.loads, Path("rejects").read_bytes().splitlines())
    assert "--separator" in text.pop("detail")
    assert text == {"source": "-", "line": 1, "reason": "missing_field", "text": '\t"bad"'}
    assert (binary["reason"], base64.b64decode(binary["base64"])) == ("bad_encoding", b"\xff|{}")
    assert stat.S_IMODE(os.stat("rejects").st_mode) == 0o600


def test_standard_error_gets_a_few_rejects_and_a_summary(parse):
    messages = parse(input="bad\n" * 50 + GOOD + "\n").stderr.decode().splitlines()
    assert messages[0].startswith("logweld: standard input:1: missing_field")
    assert messages[5] == "logweld: 52 lines: 1 parsed, 1 blank, 50 rejected (50 missing_field)"


def test_users_text_reaches_the_terminal_escaped_and_otherwise_unchanged(parse):
    name = b"\x1b[2J\xff\xc2\x9b"
    with open(name, "wb") as log:
        log.write(b"a|`x_y`\x1b\n")
    message = parse(name, "--rejects", "rejects").stderr.decode("ascii")
    assert message.replace("\n", "").isprintable() and r'"`x_y`"' in message
    assert json.loads(Path("rejects").read_bytes())["line"] == 1
    for args in ([name + b"?"], [b"--" + name], ["-o", name + b"/x"], ["-o", name + b"?/x"], ["--zone", name]):
        assert parse(*args).stderr.decode("ascii").replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "flags",
    [
        ["log", "-o", "log"],
        ["log", "-o", "link"],
        [".", "--rejects", "log"],
        ["log", "--stats", "./log"],
        ["out.partial", "-o", "out"],
        ["log", "-o", "new", "--rejects", "./new"],
        ["log", "-o", "new", "--stats", "new.partial"],
        ["log", "--rejects", "link", "--zone", "Nowhere"],
        ["absent", "--rejects", "log"],
        ["log", "-o", "absent/out", "--rejects", "out.partial"],
        ["log", "-o", "new/"],
        ["log", "-o", ""],
    ],
)
def test_a_mistake_in_the_arguments_touches_no_file(parse, flags):
    Path("log").write_text(GOOD)
    Path("out.partial").write_text(GOOD)
    os.link("log", "link")
    before = files()
    assert parse(*flags).returncode == 2
    assert files() == before


def test_a_redirected_stream_counts_as_its_file(parse):
    Path("log").write_text(GOOD)
    with open("log", "a") as appended, open("log") as read:
        assert parse("log", stdout=appended).returncode == 2
        assert parse("-o", "log", stdin=read).returncode == 2
    assert files() == {"log": GOOD}


def test_hadoop_gets_each_counter_and_reason_only_when_asked(parse):
    lines = GOOD * 2 + "\nbad\n"
    assert b"reporter:" not in parse(input=lines).stderr
    said = parse("--hadoop-counters", input=lines).stderr.decode()
    counted = dict(re.findall(r"^reporter:counter:logweld,(\w+),([1-9]\d*)$", said, re.MULTILINE))
    assert counted == {"lines": "4", "parsed": "2", "blank": "1", "rejected": "1", "missing_field": "1"}


def test_an_output_named_dev_stderr_does_not_empty_its_file(parse):
    Path("job.log").write_text("earlier\n")
    with open("job.log", "a") as appended:
        parse("--stats", "/dev/stderr", "--rejects", "/dev/stderr", input=GOOD, stderr=appended)
    assert files()["job.log"].startswith('earlier\n{"lines":1,')


@pytest.mark.parametrize("flag", ["-o", "--rejects", "--stats"])
def test_a_full_disk_is_an_error(parse, flag):
    run = parse(flag, "/dev/full", input=GOOD + "bad\n")
    assert run.returncode == 2 and b"No space left" in run.stderr


def test_a_write_that_fails_midway_leaves_the_old_output(parse):
    Path("out").write_text("old")
    run = parse(
        "-o", "out", input=GOOD * 100_000, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))
    )
    assert (run.returncode, files()) == (2, {"out": "old"})


def test_closed_streams_fail_and_never_leak_into_a_file(parse):
    assert parse(input=GOOD, preexec_fn=lambda: os.close(1)).returncode == 2
    assert parse(preexec_fn=lambda: os.close(0)).returncode == 2
    parse("-o", "out", "--max-rejects", "1", input=GOOD + "bad", preexec_fn=lambda: os.close(2))
    assert files() == {"out": JSON}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_old_output_and_no_other_file(program, tmp_path, monkeypatch, number):
    monkeypatch.chdir(tmp_path)
    Path("out").write_text("old")
    command = [program, "parse", "--layout", "e", "-o", "out", "--stats", "stats"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as run:
        run.stdin.write(b"a\n" * 200_000)  # more than a pipe holds, so it has started
        run.stdin.flush()
        run.send_signal(number)
        assert run.wait(30) == -number
    assert files() == {"out": "old"}


def test_a_closed_pipe_leaves_the_old_output_and_no_other_file(parse):
    Path("out").write_text("old")
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        run = parse("-o", "out", "--rejects", "-", input=GOOD + "bad\n", stdout=closed)
    assert (run.returncode, files()) == (-signal.SIGPIPE, {"out": "old"})


def test_a_terminal_gets_a_progress_bar_that_is_erased(program):
    ours, theirs = pty.openpty()
    command = [program, "parse", "--layout", "e"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=theirs, bufsize=0) as run:
        for _ in range(2):
            run.stdin.write(b"a\n")
            run.stdout.readline()
            time.sleep(0.3)
    screen = b""
    while not screen.endswith(b"\n"):
        screen += os.read(ours, 9999)
    assert re.search(rb"MB/s\x1b\[K\r\x1b\[Klogweld: 2 lines", screen)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ([], "name a command"),
        (["prase"], "prase"),
        (["parse"], "--zone: is needed"),
        (["parse", "--zone", "UTC", "--time-fromat", "x"], "--time-fromat"),
        (["parse", "--zone", "UTC", "--time-format", "YYYY"], "--time-format: YYYY"),
        (["parse", "--zone", "UTC", "--threads", "0"], "--threads"),
        (["parse", "--zone", "UTC", "--max-rejects", "101%"], "--max-rejects"),
        (["parse", "--zone", "UTC", "--max-rejects", "-1"], "--max-rejects"),
    ],
)
def test_bad_arguments_are_named(logweld, args, message):
    run = logweld(*args)
    assert (run.returncode, run.stdout) == (2, b"") and message in run.stderr.decode()


def test_local_is_the_machines_zone_and_never_a_guess(logweld):
    def run(name):
        arguments = ["parse", "--layout", "t:time", "--zone", "local"]
        return logweld(*arguments, input="1970-01-01 08:00:00", env=os.environ | {"TZ": name})

    assert run("Asia/Shanghai").stdout == b'{"t":0}\n'
    assert run("Asia/Nowhere").returncode == 2


def test_help_and_version(logweld):
    assert re.fullmatch(rb"logweld \d+\.\d+\.\d+\n", logweld("--version").stdout)
    run = logweld("parse", "--help")
    assert run.returncode == 0 and b"Examples:" in run.stdout and b"--on-conflict" in run.stdout
