"""gzip and zstd, in and out."""

import gzip
import json
import os
import random
import select
import subprocess
import time
from pathlib import Path

import pytest


def zstd(data, *flags):
    return subprocess.run(["zstd", "-q", "-c", *flags], input=data, capture_output=True, check=True).stdout


PACK = {"gz": lambda data: gzip.compress(data, 1), "zst": zstd}
UNPACK = {"gz": gzip.decompress, "zst": lambda data: zstd(data, "-d")}
each_format = pytest.mark.parametrize("kind", PACK)


def log(count, name="e"):
    """Some lines, and what they give."""
    rng = random.Random(name)
    values = [rng.getrandbits(60) for _ in range(count)]
    lines = "".join(f'{name}|{{"n":{value}}}\n' for value in values)
    return lines.encode(), "".join(f'{{"e":"{name}","n":{value}}}\n' for value in values).encode()


@each_format
def test_members_may_end_anywhere_or_be_empty(parse, kind):
    lines, expected = log(40_000)
    parts = [b"", lines[:5], lines[5 : 1 << 18], b"", lines[1 << 18 :], b""]
    Path(f"log.{kind.upper()}").write_bytes(b"".join(map(PACK[kind], parts)))
    assert parse(f"log.{kind.upper()}").stdout == expected


@each_format
def test_a_pipe_may_bring_a_byte_at_a_time_and_each_member_comes_out_promptly(program, tmp_path, kind):
    (tmp_path / "a name").write_bytes(b"a|{}\n")
    member = subprocess.check_output([{"gz": "gzip", "zst": "zstd"}[kind], "-c", tmp_path / "a name"])
    os.mkfifo(pipe := tmp_path / f"pipe.{kind}")
    command = [program, "parse", "--layout=e,p:json", pipe]
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as process, open(pipe, "wb", buffering=0) as out:
        for _ in range(2):
            for byte in member:
                out.write(bytes([byte]))
                time.sleep(0.002)
            assert select.select([process.stdout], [], [], 30)[0]
            assert process.stdout.readline() == b'{"e":"a"}\n'
    assert process.returncode == 0


@each_format
def test_a_file_that_is_cut_anywhere_is_an_error(parse, kind):
    first, second = PACK[kind](b"a|{}\n"), PACK[kind](b"b|{}\n")
    for size in set(range(len(first + second))) - {len(first)}:
        Path(f"log.{kind}").write_bytes((first + second)[:size])
        run = parse(f"log.{kind}", "-o", "out")
        assert (run.returncode, Path("out").exists()) == (2, False), size
        assert f"log.{kind}: the file is cut off".encode() in run.stderr


@each_format
def test_no_damage_goes_unnoticed(parse, kind):
    lines, expected = log(3)
    packed = PACK[kind](lines)
    damaged = [packed[:at] + bytes([packed[at] ^ 4]) + packed[at + 1 :] for at in range(len(packed))]
    refused = 0
    for data in [*damaged, packed + b"and some text after it\n"]:
        Path(f"log.{kind}").write_bytes(data)
        run = parse(f"log.{kind}")
        assert run.returncode == 2 or run.stdout == expected
        refused += run.returncode == 2
    assert run.returncode == 2 and refused > len(packed) - 10


@pytest.mark.parametrize("threads", ["1", "2", "5"])
def test_many_files_keep_their_order_and_an_error_its_name(parse, threads):
    Path("logs").mkdir()
    expected = b""
    for number in range(24):
        lines, output = log([0, 3, 30_000][number % 3], f"f{number}")
        kind = ["gz", "gz", "zst", "gz", "txt"][number % 5]
        Path(f"logs/{number:02}.{kind}").write_bytes(PACK.get(kind, bytes)(lines))
        expected += output
    assert parse("logs", "--threads", threads).stdout == expected
    for name in ("logs/20.gz", "logs/23.gz"):
        Path(name).write_bytes(Path(name).read_bytes()[:-1])
    run = parse("logs", "--threads", threads)
    assert run.returncode == 2 and b"logs/20.gz: the file is cut off" in run.stderr
    assert expected.startswith(run.stdout)


@each_format
@pytest.mark.parametrize("count", [0, 40_000])
def test_each_output_is_packed_as_its_name_says(parse, kind, count):
    lines, expected = log(count)
    names = [f"{name}.{kind}" for name in ("out", "rejects", "stats")]
    run = parse("-o", names[0], "--rejects", names[1], "--stats", names[2], input=lines + b"bad\n" * (count > 0))
    assert run.returncode == 0 and all(Path(name).stat().st_size for name in names)
    out, rejects, stats = (UNPACK[kind](Path(name).read_bytes()) for name in names)
    assert out == expected
    assert [json.loads(entry)["text"] for entry in rejects.splitlines()] == ["bad"] * (count > 0)
    assert json.loads(stats)["parsed"] == count


@each_format
def test_rank_reads_and_writes_them(logweld, kind):
    Path(f"rows.{kind}").write_bytes(PACK[kind](b"Card;Amount\n" + b"41;1.25\n" * 100_000 + b"Total;125000\n"))
    Path(f"customers.{kind}").write_bytes(PACK[kind](b"41,c1\n"))
    flags = ["--card=card", "--amount=amount", "--skip-footer=1", f"--customers=customers.{kind}"]
    assert logweld("rank", f"rows.{kind}", *flags, "-o", f"out.{kind}").returncode == 0
    assert UNPACK[kind](Path(f"out.{kind}").read_bytes()) == b"c1\t125000.00\n"
