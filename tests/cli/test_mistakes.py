"""A new user's first mistakes. Each fails, and says what was seen, where, and what to pass."""

import contextlib
import gzip
import io
import json
import lzma
import os
import pty
import shlex
import zipfile
from pathlib import Path

import pytest

LINE = '2018-05-29 17:03:20.586|搜索|{"a":1,"b":2,"c":3}\n'
PASTED = "17:03:35.012ᄑpageviewᄑ{“user_id”:”0042″,”ip”:”192.0.2.7″,”req_url”:”http://shop.example/p/15″}\n"
LOG = "parse --zone UTC"
RANK = "rank --card card --amount amount"
HEADER = "card;amount\n"


def workbook():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("sheet", HEADER)
    return data.getvalue()


MISTAKES = {
    "no zone": ("parse", LINE, ["--zone: is needed", "Asia/Shanghai"]),
    "no date": (LOG, PASTED, ["file: ", "line 1", '"17:03:35.012" has no date', "--date"]),
    "strict": (f"{LOG} --date 2018-05-29 --strict", PASTED, ["line 1", "without --strict"]),
    "a wrong separator": (f"{LOG} --separator ';'", LINE, ["file:1", 'has no ";", but has "|"', "--separator"]),
    "an unusual separator": (LOG, LINE.replace("|", " :: "), ["file: --separator", "line 1", ".586 :: "]),
    "quoted fields": (LOG, '2018-05-29 17:03:20,a,"{""b"":1}"\n', ["line 1", "--quote"]),
    "no json field": ("parse --layout a,b", "x|y\n", ["--separator: is needed"]),
    "two separators": ("parse --layout e,p:json", "a|{}\nb;{}\n", ["file: --separator", '"|" and ";"']),
    "day first": (LOG, "Title\n29/05/2018 17:03:20|a|{}\n", ["line 2", "29/05/2018", "--time-format", "dd/MM/yyyy"]),
    "YYYY": (f"{LOG} --time-format YYYY-MM-dd", LINE, ["--time-format: YYYY", "mean yyyy"]),
    "GBK": (LOG, LINE.encode("GBK"), ["file: line 1", "0xCB", "--encoding"]),
    "GBK headings": ("rank --card 卡号 --amount 1", "卡号,x\n41,1\n".encode("GBK"), ["line 1", "0xBF", "--encoding"]),
    "UTF-16": (LOG, LINE.encode("UTF-16"), ["file: ", "--encoding to UTF-16"]),
    "UTF-16 cards": (RANK, HEADER.encode("UTF-16LE"), ["file: ", "--encoding to UTF-16LE"]),
    "the other byte order": (f"{LOG} --encoding UTF-16", LINE.encode("UTF-16BE"), ["--encoding to UTF-16BE"]),
    "not UTF-16": (f"{LOG} --encoding UTF-16", LINE, ["file: ", "is not UTF-16", "--encoding"]),
    "not GBK": (f"{LOG} --encoding GBK", "\ufeff" + LINE, ["file: ", "UTF-8's mark", "--encoding"]),
    "Shift JIS": (f"{LOG} --encoding SHIFT_JIS", LINE, ["--encoding", "CP932"]),
    "gzip": (f"{LOG} --separator '|'", gzip.compress(LINE.encode()), ["file: ", "packed with gzip", ".gz"]),
    "xz": (LOG, lzma.compress(LINE.encode()), ["file: ", "xzcat"]),
    "a workbook": (RANK, workbook(), ["file: ", "save it as CSV"]),
    "a card one too far": ("rank --card 1 --amount 2", "41|CNY|1\n", ["line 1", "no digit", "--card", "from 0"]),
    "another number": ("rank --card 1 --count --customers table", "41|7\n", ["No card has one", "--card", "from 0"]),
    "an amount one too far": ("rank --card 0 --amount 2", "41|1|CNY\n", ['"|"', "line 1", "--amount", "from 0"]),
    "a header and indexes": ("rank --card 0 --count", HEADER + "41;1\n", ["file:1", "--skip"]),
    "decimal commas": (RANK, HEADER + "41;12,50\n", ["file:2", "--decimal-mark to ','"]),
    "a mangled card": (RANK, HEADER + "4,11111E+15;1\n", ["file:2", "saved as a number", "as text"]),
    "a totals row": (RANK, HEADER + "41;1\nTotal;1\n", ["file:3", "--skip-footer"]),
    "a bare totals row": (RANK, HEADER + "41;1\n;1\n", ["file:3", "--skip-footer"]),
    "a misspelt column": ("rank --card card --amount amuont", HEADER, ['did you mean "amount"?']),
    "a misspelt flag": ("parse --zome UTC", LINE, ["--zome", "did you mean --zone?"]),
    "another tool's flag": ("parse --timezone=UTC", LINE, ["did you mean --zone?"]),
    "a misspelt command": ("prase", LINE, ["did you mean parse?"]),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_mistake(logweld, name):
    command, text, parts = MISTAKES[name]
    Path("file").write_bytes(text.encode() if isinstance(text, str) else text)
    Path("table").write_text("41,c1\n")
    run = logweld(*shlex.split(command), "file")
    assert run.returncode in (1, 2)
    for part in parts:
        assert part in run.stderr.decode()


def test_a_line_that_was_pasted_from_a_web_page(logweld):
    run = logweld("parse", "--zone", "Asia/Shanghai", "--date", "2018-05-29", input=PASTED)
    assert run.stdout.decode() == (
        '{"time_log":1527584615012,"active_name":"pageview",'
        '"user_id":"0042","ip":"192.0.2.7","req_url":"http://shop.example/p/15"}\n'
    )
    assert (run.returncode, run.stderr) == (0, b"logweld: 1 line: 1 parsed (1 repaired)\n")


CONTROLS = "\x1b[2J\x9b\x7f\x07"


def on_a_terminal(logweld, *args, **options):
    reader, writer = pty.openpty()
    logweld(*args, stdout=writer, stderr=writer, **options)
    os.close(writer)
    shown = b""
    with contextlib.suppress(OSError), open(reader, "rb", buffering=0) as terminal:
        while piece := terminal.read(4096):
            shown += piece
    assert not set(shown.decode()) & set("\x1b\x9b\x7f\x07")
    return shown.decode().splitlines()


@pytest.mark.parametrize(
    "command",
    [LOG, f"{LOG} --separator '|' --rejects -", f"{LOG} --encoding {CONTROLS}", f"{LOG} --{CONTROLS}", RANK],
    ids=ascii,
)
def test_no_message_has_a_control_character(logweld, command):
    Path(CONTROLS).write_text(f"{CONTROLS}|cart{CONTROLS}|{CONTROLS}\n")
    assert "logweld: " in "".join(on_a_terminal(logweld, *shlex.split(command), CONTROLS))


def test_json_on_a_terminal_has_none_and_means_the_same(logweld):
    shown = on_a_terminal(logweld, "parse", "--layout=p:json", input=f'{{"a":"{CONTROLS}£"}}')
    assert json.loads(shown[0]) == {"a": f"{CONTROLS}£"}
