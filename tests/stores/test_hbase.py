"""Customers from HBase. The server is the stand-in in gateway.py, and not HBase itself."""

import base64
import hashlib
import itertools
import os
import subprocess
import time
from pathlib import Path

import pytest

from gateway import NO_ROWS, Gateway
from kerberos import Realm
from servers import free_port

VISA, MASTER = "4111111111111111", "5555555555554444"
ROWS = f"{VISA},1.25\n{MASTER},2\n{VISA},1\n"
RANKING = "张三\t2.25\nb\t2.00\n".encode()
TABLE = {VISA: {"f1:customer": "张三", "f1:other": "x"}, MASTER: {"f1:customer": "b"}}


@pytest.fixture
def gateway():
    with Gateway(dict(TABLE)) as running:
        yield running


@pytest.fixture
def rank(logweld):
    def run(url, *flags, input=ROWS, table="cards", column="f1:customer", env=None):
        hbase = ["--hbase", url, "--hbase-table", table, "--hbase-column", column]
        return logweld("rank", "--card=0", "--amount=1", *hbase, *flags, input=input, env=os.environ | (env or {}))

    return run


def refusal(run):
    assert (run.returncode, run.stdout) == (2, b""), run.stderr
    assert not any(secret in run.stderr.decode() for secret in (VISA[:12], MASTER[:12], "hunter", "unknown_card"))
    return run.stderr.decode()


def test_distinct_cards_are_asked_for_in_batches(rank, gateway):
    cards = [f"{n:016d}" for n in range(5000)]
    gateway.rows = {card: {"f1:customer": f"c{n % 2}"} for n, card in enumerate(cards) if n % 50}
    run = rank(gateway.url, "--max-rejects=300", input="".join(f"{card},1\n" for card in cards * 3))
    assert (run.returncode, run.stdout) == (0, b"c1\t7500.00\nc0\t7200.00\n")
    assert set(gateway.asked) == set(cards) and len(gateway.asked) < len(cards) + len(gateway.paths)
    assert len(gateway.paths) < 40 and max(map(len, gateway.paths)) < 7000


@pytest.mark.parametrize(
    ("scheme", "keys"),
    [
        ("plain", [VISA, MASTER]),
        ("reversed", [VISA[::-1], MASTER[::-1]]),
        ("md5", [f"{hashlib.md5(card.encode()).hexdigest()[:4]}_{card}" for card in (VISA, MASTER)]),
        ("hash", [f"Bd-{VISA}", f"lg-{MASTER}"]),
    ],
)
def test_row_key_schemes(rank, gateway, scheme, keys):
    gateway.rows = dict(zip(keys, TABLE.values(), strict=True))
    assert rank(gateway.url, "--hbase-row-key", scheme).stdout == RANKING


def test_md5_holds_for_cards_of_every_length(rank, gateway):
    cards = ["7" * size for size in range(1, 65)]
    gateway.rows = {f"{hashlib.md5(card.encode()).hexdigest()[:4]}_{card}": {"f1:customer": "a"} for card in cards}
    assert rank(gateway.url, "--hbase-row-key=md5", input=",1\n".join([*cards, ""])).stdout == b"a\t64.00\n"


def test_names_stay_text_in_urls(rank):
    column = "f1:a/b,c d+%41&row=客户*"
    rows = {card: {column: cells["f1:customer"]} for card, cells in TABLE.items()}
    with Gateway(rows | {"!a/b, +%41#": {column: "first"}}, table="ns:t ?#", base="/gateway/x/hbase") as gateway:
        assert rank(gateway.url + "/", table="ns:t ?#", column=column).stdout == RANKING
        assert b"unknown_card" in rank(gateway.url, table="ns:t ?#", column=column, input="9,1\n").stderr
        assert "!a/b, +%41#" in gateway.asked


def test_a_wrong_name_is_an_error_and_no_unknown_card(rank, gateway):
    assert "no table" in refusal(rank(gateway.url, table="card"))
    assert "no family" in refusal(rank(gateway.url, column="f2:customer"))
    assert "no row of" in refusal(rank(gateway.url, column="f1:custmer"))
    assert "FAMILY:QUALIFIER" in refusal(rank(gateway.url, column="customer"))
    assert "--hbase-row-key" in refusal(rank(gateway.url, "--hbase-row-key=sha"))
    assert "--hbase" in refusal(rank(gateway.url.replace("http", "ftp")))


def test_a_value_that_is_not_text_is_an_error(rank, gateway):
    gateway.rows[VISA] = {"f1:customer": (77).to_bytes(8, "big")}
    assert "****1111 in HBase is not text" in refusal(rank(gateway.url))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((503, VISA.encode()), "status 503 (after 2 tries)"),
        ((403, b""), "denied"),
        ((404, b"Not found\r\n"), "no longer finds"),
        ((414, b""), "status 414"),
        ((302, b"", {"Location": "/elsewhere"}), "status 302"),
        ((200, b"<html>Log in</html>"), "not that of an HBase"),
        ((200, b'{"Row":[{"key":"MQ=="}]}'), "not that of an HBase"),
        ((200, b"{", {"Content-Length": 9, "Connection": "close"}), "cannot talk"),
        ((200, b'{"Row":[]}'), "cannot be trusted"),
        (NO_ROWS, "cannot be trusted"),
    ],
)
def test_a_gateways_failure_is_an_error_and_no_unknown_card(rank, gateway, answer, cause):
    gateway.override = lambda request: answer if "multiget" in request.path else None
    assert cause in refusal(rank(gateway.url, "--hbase-retries=1"))


@pytest.mark.parametrize("answer", [(503, b""), (429, b""), NO_ROWS])
@pytest.mark.parametrize("when", [1, 3])
def test_a_passing_failure_is_retried(rank, gateway, answer, when):
    gateway.rows = {str(card): {"f1:customer": "a"} for card in range(2000)}
    requests = itertools.count()
    gateway.override = lambda request: answer if next(requests) == when else None
    assert rank(gateway.url, input=",1\n".join([*gateway.rows, ""])).stdout == b"a\t2000.00\n"


def test_silence_and_absence_are_bounded(rank, gateway):
    gateway.override = lambda request: time.sleep(2)
    assert "Timeout" in refusal(rank(gateway.url, "--hbase-timeout=0.1", "--hbase-retries=2"))
    assert len(gateway.paths) == 3
    assert "connect" in refusal(rank(f"http://me:hunter2@127.0.0.1:{free_port()}", "--hbase-retries=0"))


def test_a_proxy_in_the_environment_gets_no_cards(rank, gateway):
    with Gateway({}) as proxy:
        assert rank(gateway.url, env={"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}).stdout == RANKING
    assert proxy.paths == []


def test_tls_is_verified_and_basic_logs_in(rank, certificate):
    login = "Basic " + base64.b64encode(b"me:hunter2@/").decode()
    trust = ["--hbase-ca", certificate[0]]
    with Gateway(TABLE, certificate=certificate) as gateway:
        gateway.override = lambda request: None if request.headers["Authorization"] == login else (401, b"")
        place = f"localhost:{gateway.port}"
        assert "--hbase-ca" in refusal(rank(f"https://me:hunter2%40%2F@{place}"))
        assert "host's name" in refusal(rank(f"https://me:hunter2%40%2F@127.0.0.1:{gateway.port}", *trust))
        assert gateway.paths == []
        assert "401" in refusal(rank(f"https://me:hunter3@{place}", *trust))
        assert rank(f"https://me:hunter2%40%2F@{place}", *trust).stdout == RANKING
        assert rank(f"https://me@{place}", *trust, env={"LOGWELD_HBASE_PASSWORD": "hunter2@/"}).stdout == RANKING


@pytest.mark.skipif(not Path("/usr/sbin/kadmin.local").exists(), reason="no Kerberos; scripts/test --all installs it")
def test_spnego_logs_in_with_a_real_ticket(rank, gateway, tmp_path, monkeypatch):
    with Realm(tmp_path / "realm", monkeypatch) as realm:
        challenge = (401, b"", {"WWW-Authenticate": "Negotiate"})
        gateway.override = lambda request: None if realm.accepts(request.headers["Authorization"]) else challenge
        url = f"http://localhost:{gateway.port}"
        assert "--hbase-spnego" in refusal(rank(url, "--hbase-spnego"))
        realm.log_in()
        assert "--hbase-spnego" in refusal(rank(url))
        assert rank(url, "--hbase-spnego").stdout == RANKING


def test_the_examples_go_from_a_file_through_hbase_to_redis(root, build, program, server, scores):
    table = dict(line.split(",") for line in (root / "examples/customers.csv").read_text().splitlines()[1:])
    expected = {"c-1042": 1336.72, "c-0007": 249.5, "c-2210": 18}
    with Gateway({card[::-1]: {"f1:customer": customer} for card, customer in table.items()}) as gateway:
        environment = os.environ | {"PATH": f"{program.parent}:{os.environ['PATH']}"}
        for _ in range(2):
            command = [root / "examples/rank_to_redis.sh", gateway.url, server.url]
            assert subprocess.check_output(command, env=environment).startswith(b"c-1042\t1336.72\n")
    assert scores(server.db) == expected

    server.db.flushall()
    with Gateway({f"card/{card}": {"f1:customer": customer} for card, customer in table.items()}) as gateway:
        command = [build / "examples/rank_to_redis", Path(root, "examples/cards.csv"), gateway.url, server.url, "x"]
        subprocess.run(command, check=True)
    assert scores(server.db) == expected
