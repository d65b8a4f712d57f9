"""`logweld rank` with no server: what tests/cases/cards.jsonl has no case for."""

import json
import os
import pty
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

VISA, MASTER = "4111111111111111", "5555555555554444"


@pytest.fixture
def rank(logweld):
    return lambda *args, **options: logweld("rank", "--card", "0", "--amount", "1", *args, **options)


def lines(run):
    return run.stdout.decode().replace("\t", " ").splitlines()


def stats():
    return {name: count for name, count in json.loads(Path("stats").read_text()).items() if count}


def test_every_where_must_hold(logweld):
    rows = "Card,Sum,Kind,Unit\n1,1,buy,EUR\n1,2,pay,EUR\n1,4,buy,USD\n,n/a,pay,EUR\n1,8, fee ,EUR\n"
    where = ["--where", "kind!=pay", "--where", "3=EUR"]
    run = logweld("rank", "--card", "card", "--amount", "sum", *where, "--stats", "stats", input=rows)
    assert (lines(run), stats()) == (["1 9.00"], {"lines": 6, "parsed": 2, "skipped": 4})


@pytest.mark.parametrize(
    ("flags", "rows", "ranking"),
    [
        (["--negate"], "1,-1.25\n2,(3)\n1,0.25\n", ["2 3.00", "1 1.00"]),
        (["--minor-units"], "1,13673\n1,-1\n", ["1 136.72"]),
        (["--minor-units", "--scale", "3"], "1,13673\n", ["1 13.673"]),
        (["--escape", "\\"], "1,1\\,000\n", ["1 1000.00"]),
        (["--quote", "'"], "1,'1,000'\n", ["1 1000.00"]),
        (["--separator", "::"], "1::2\n", ["1 2.00"]),
        (["--header", "no,sum"], "NO,Sum\n1,2\nno,sum\n", ["1 2.00"]),
        (["--top", "0"], "1,2\n", []),
        (["--skip", "5", "--skip-footer", "5"], "1,2\n" * 7, []),
        ([], "", []),
    ],
)
def test_an_option(rank, flags, rows, ranking):
    run = rank(*flags, input=rows)
    assert (run.returncode, lines(run)) == (0, ranking)


def test_minor_units_have_no_decimals(rank):
    run = rank("--minor-units", input="1,5\n1,136.73\n")
    assert run.returncode == 1 and b"--minor-units" in run.stderr


def test_each_file_decides_for_itself(logweld):
    Path("a").write_text("card,amount\n1,1\nend\n")
    Path("b").write_text("Title\n\nAmount;Note;Card\n2;x;1\n4;x;**\nend")
    Path("c").write_text("")
    run = logweld("rank", "a", "c", "b", "a", "--card=card", "--amount=amount", "--skip-footer=1", "--rejects=rejects")
    assert lines(run) == ["1 4.00"]
    assert json.loads(Path("rejects").read_text()).items() >= {"source": "b", "line": 5}.items()
    Path("d").write_text("card,sum\n1,1\n")
    run = logweld("rank", "a", "d", "--card=card", "--amount=amount")
    assert (run.returncode, run.stdout) == (2, b"") and b"logweld: d: --" in run.stderr


@pytest.mark.parametrize("threads", ["1", "2", "7"])
@pytest.mark.parametrize(("source", "footer"), [("rows", 0), ("rows", 3), ("-", 9000)])
def test_any_number_of_threads_gives_the_exact_totals(logweld, threads, source, footer):
    rng = random.Random(1)
    rows, totals, bad = ["Title", "card|amount|note"], Counter(), []
    for line in range(3, 400_000):
        card, cents = f"{rng.randrange(10**6):07d}{rng.choice(['', '', 'X'])}", rng.randrange(10**6)
        if rng.random() < 0.001:
            rows.append(rng.choice(["", f"{card}|free|"]))
            bad += [line] * bool(rows[-1])
        else:
            rows.append(f"{card}|{cents // 100}.{cents % 100:02d}|")
            totals[card] += cents
    rows += [f"{VISA}|1|{'footer' * 20}"] * footer
    text = "".join(row + rng.choice(["\r\n", "\r" if row else "\r\n"]) for row in rows).encode()
    Path("rows").write_bytes(text)
    flags = ["--card=card", "--amount=amount", f"--skip-footer={footer}", "--rejects=rejects", "--stats=stats"]
    run = logweld("rank", source, *flags, "--threads", threads, input=text if source == "-" else b"")
    ordered = sorted(totals.items(), key=lambda item: (-item[1], item[0]))
    assert lines(run) == [f"{card} {cents // 100}.{cents % 100:02d}" for card, cents in ordered]
    assert [json.loads(entry)["line"] for entry in Path("rejects").read_text().splitlines()] == bad
    assert (stats()["lines"], stats()["skipped"]) == (len(rows), 2 + footer)


def test_an_unknown_card_has_one_entry_with_its_rows_and_total(rank):
    Path("customers").write_text("1,a\n")
    run = rank("--customers=customers", "--rejects=rejects", input=f"{MASTER},9.99\n1,1\n{MASTER},1.11\n")
    entry = json.loads(Path("rejects").read_text())
    assert entry.items() >= {"source": None, "line": None, "text": MASTER, "rows": 2, "total": "11.10"}.items()
    assert b"****4444" in run.stderr and b"2 rejected (2 unknown_card)" in run.stderr


def test_customers_may_be_a_folder_or_come_on_standard_input(rank):
    Path("customers").mkdir()
    Path("customers/part-0").write_text("".join(f"{n}\x01c{n % 2}\n" for n in range(100_000)))
    Path("customers/part-1").write_text("card\tname\nX1\tc0\n")
    Path("rows").write_text("X1,1\n99999,2\n4,4\n")
    assert lines(rank("--customers", "customers", "rows")) == ["c0 5.00", "c1 2.00"]
    assert lines(rank("rows", "--customers", "-", input="X1,a\n99999,a\n4,a\n")) == ["a 7.00"]
    assert b"both" in rank("--customers", "-").stderr


def test_the_customers_cannot_be_overwritten(rank):
    Path("customers").write_text("1,a\n")
    assert rank("--customers=customers", "--rejects=customers", input="1,1\n").returncode == 2
    assert Path("customers").read_text() == "1,a\n"


@pytest.mark.parametrize(
    ("flags", "rows", "customers"),
    [
        ([], f'{VISA},1\n{VISA},{VISA}\n{VISA}\n{VISA}*,1\n"{VISA},1\n{VISA},1,1\n', "1,a"),
        ([], f"{VISA},1\n", "1,a"),
        ([], f"{VISA}:1\n", "1,a"),
        ([], "1,1\n", f"{VISA},a\n{VISA},b"),
        ([], "1,1\n", f"1,a\n{VISA}"),
        (["--where", VISA], "1,1\n", "1,a"),
        (["--where", f"name={VISA}"], f"{VISA},1\n", "1,a"),
        (["--luhn"], f"{VISA}1,1\n", "1,a"),
    ],
)
def test_no_message_shows_a_card(rank, flags, rows, customers):
    Path("customers").write_text(customers)
    run = rank("--customers=customers", *flags, input=rows)
    assert run.returncode != 0 and not re.search(rb"\d{5}", run.stderr)


def test_a_password_in_a_misplaced_url_is_not_repeated(rank):
    for args in (["redis://:hunter2@host"], ["--redsi=redis://me:hunter2@host"], ["--top", "redis://hunter2@host"]):
        run = rank(*args)
        assert run.returncode == 2 and b"hunter2" not in run.stderr and b"***@host" in run.stderr


def test_a_terminal_gets_a_table_with_nothing_raw_in_it(program, tmp_path):
    (tmp_path / "customers").write_text("1,张三\n2,\x9b2J\n")
    ours, theirs = pty.openpty()
    command = [program, "rank", "--card=0", "--amount=1", "--customers", tmp_path / "customers"]
    subprocess.run(command, input=b"1,1234.5\n2,-1\n", stdout=theirs, check=True)
    assert os.read(ours, 9999).decode().splitlines() == [
        "rank    total  customer",
        "   1  1234.50  张三",
        "   2    -1.00  \\x9b2J",
    ]
