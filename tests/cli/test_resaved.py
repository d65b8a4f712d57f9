"""Files as people and other programs save them again give the clean result."""

import json
import select
import subprocess
from pathlib import Path

import pytest

LOG = [
    ["2018-05-29 17:03:20.586", "浏览", '{"q":"a|b;c,d","n":1.10}'],
    ["2018-05-29 17:03:21.000", "order", '{"q":"億誠","n":2}'],
]
PARSED = (
    '{"time_log":1527613400586,"active_name":"浏览","q":"a|b;c,d","n":1.10}\n'
    '{"time_log":1527613401000,"active_name":"order","q":"億誠","n":2}\n'
)
CARDS = [["Shop", "Card", "Amount"], ["億", "4111111111111111", "1.25"], ["x", "5555555555554444", "2"]]
CUSTOMERS = [["Card", "Customer"], ["4111111111111111", "誠"], ["5555555555554444", "c2"]]
RANKED = "c2\t2.00\n誠\t1.25\n"


def saved(rows, separator="|", end="\n", field="{}", before="", after="", encoding="UTF-8"):
    def spell(text):
        return field.format(text.replace('"', '""') if '"' in field else text)

    return (before + end.join(separator.join(map(spell, row)) for row in rows) + after).encode(encoding)


FORMS = [
    *({"separator": each} for each in "\u1111\x01\t;,"),
    {"end": "\r\n", "after": "\r\n"},
    {"end": "\r"},
    {"end": "\n\n \n", "before": "\n" * 300},
    {"before": "\ufeff"},
    {"before": "\0" * 300_000, "end": "\n\0\ufeff"},
    {"field": "  {} "},
    *({"encoding": each} for each in ("GBK", "UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32")),
    {"encoding": "GB18030", "separator": "\u1111", "before": "\ufeff"},
]


def name_of(form):
    return ascii(form)[:60]


@pytest.mark.parametrize("form", FORMS, ids=name_of)
def test_a_log(logweld, form):
    run = logweld("parse", "--zone=UTC", f"--encoding={form.get('encoding', 'UTF-8')}", input=saved(LOG, **form))
    assert (run.returncode, run.stdout.decode()) == (0, PARSED)


@pytest.mark.parametrize("form", [*FORMS, {"field": '"{}"'}, {"before": "Export of May\n\n"}], ids=name_of)
def test_cards_and_customers(logweld, form):
    Path("cards").write_bytes(saved(CARDS, **form))
    Path("customers").write_bytes(saved(CUSTOMERS, **form))
    flags = ["--card=CARD", "--amount=amount", "--customers=customers", f"--encoding={form.get('encoding', 'UTF-8')}"]
    run = logweld("rank", "cards", *flags)
    assert (run.returncode, run.stdout.decode()) == (0, RANKED)


def test_the_customers_may_have_their_own_encoding(logweld):
    Path("customers").write_bytes(saved(CUSTOMERS))
    flags = ["--card=card", "--amount=amount", "--customers=customers"]
    for encoding in ("GBK", "UTF-16"):
        rows = saved(CARDS, encoding=encoding)
        run = logweld("rank", *flags, "--encoding", encoding, input=rows)
        assert run.returncode == 2 and b"--customers-encoding" in run.stderr
        run = logweld("rank", *flags, "--encoding", encoding, "--customers-encoding=UTF-8", input=rows)
        assert run.stdout.decode() == RANKED


@pytest.mark.parametrize("threads", ["1", "3"])
def test_each_file_has_its_own_separator(logweld, threads):
    for name, separator in enumerate("|\t\t,\u1111|"):
        Path(str(name)).write_bytes(saved(LOG * 5000, separator))
    assert logweld("parse", "--zone=UTC", "--threads", threads, *"012345").stdout.decode() == PARSED * 30_000


def test_the_first_hundred_rows_decide_however_they_are_read(logweld):
    Path("log").write_text(f'a;{{"s":"{"x" * 300_000}"}}\n' + "b|{}\n" * 99 + "c;{}\n" * 200)
    assert logweld("parse", "--layout=e,p:json", "log").stdout == b'{"e":"b"}\n' * 99


def test_a_pipe_is_decided_by_its_first_good_line(program):
    command = [program, "parse", "--layout=e,p:json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"starting, please wait\n")
        assert not select.select([process.stdout], [], [], 0.1)[0]
        process.stdin.write(b"a|{}\n")
        assert select.select([process.stdout], [], [], 30)[0]
        assert process.stdout.readline() == b'{"e":"a"}\n'


@pytest.mark.parametrize("encoding", ["GB18030", "UTF-16LE", "UTF-32BE"])
def test_a_character_or_a_line_ending_may_lie_across_two_reads(parse, encoding):
    tail = "😀億|{}\r\nb|{}"
    unit = len("x".encode(encoding))
    names = []
    for shift in range(0, len(tail.encode(encoding)), unit):
        names.append("x" * (((1 << 18) - shift) // unit))
        Path(f"{shift:02}").write_bytes((names[-1] + tail).encode(encoding))
    run = parse(".", "--encoding", encoding, "--stats=.stats")
    assert run.stdout.decode() == "".join(f'{{"e":"{name}😀億"}}\n{{"e":"b"}}\n' for name in names)
    assert json.loads(Path(".stats").read_text())["lines"] == 2 * len(names)


def test_broken_utf16_rejects_its_line_only(parse):
    text = "a|{}\n\ud83c|{}\nb|{}\n\udc00|{}\nc|{}\nd|{}".encode("UTF-16", "surrogatepass") + b"\n"
    run = parse("--encoding=UTF-16", "--rejects=rejects", input=text)
    assert run.stdout == b'{"e":"a"}\n{"e":"b"}\n{"e":"c"}\n'
    rejects = [json.loads(entry) for entry in Path("rejects").read_text().splitlines()]
    assert [(each["line"], each["reason"]) for each in rejects] == [(line, "bad_encoding") for line in (2, 4, 6)]
