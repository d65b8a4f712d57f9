"""logweld.rank, with each source of customers, and on to Redis."""

import decimal
import json
import subprocess
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pytest

import logweld
from gateway import Gateway
from servers import free_port

CUSTOMERS = {
    "4111-1111-1111-1111": "c-1042",
    378282246310005: " c-1042 ",
    b"5555555555554444": "c-0007",
    "4242424242424242": "c-2210",
}
TOP = [("c-1042", Decimal("1336.72")), ("c-0007", Decimal("249.50")), ("c-2210", Decimal("18.00"))]


@pytest.fixture
def rank(root):
    return lambda **options: logweld.rank(root / "examples/cards.csv", card="Card", amount="Amount", **options)


def test_customers_come_from_a_file_a_mapping_or_hbase(rank, root):
    table = root / "examples/customers.csv"
    pairs = [line.split(",") for line in table.read_text().splitlines()[1:]]
    with Gateway({card[::-1]: {"f1:customer": name} for card, name in pairs}) as gateway:
        hbase = logweld.HBase(gateway.url, table="cards", column="f1:customer", row_key="reversed")
        for customers in (table, [str(table)], CUSTOMERS, pd.Series(dict(pairs)), hbase):
            ranking = rank(customers=customers)
            assert (ranking.top(), ranking.top(1), ranking.top(0), len(ranking)) == (TOP, TOP[:1], [], 3)
    assert ranking.counters == logweld.Counters(lines=6, parsed=5, skipped=1)


def test_totals_are_exact_whatever_the_decimal_context(rank):
    with decimal.localcontext(prec=2):
        assert str(rank(customers=CUSTOMERS).top(1)[0].total) == "1336.72"


def test_where_takes_one_test_or_several(rank):
    assert rank(customers=CUSTOMERS, where="Shop=Bakery").top() == TOP[2:]
    assert rank(customers=CUSTOMERS, where=["Shop!=Airline", "Shop!=Tea House"]).top() == TOP[1:]


@pytest.mark.parametrize(
    ("customers", "error", "message"),
    [
        ({"4111 1111 1111 1111": "a", "4111111111111111": "b"}, ValueError, r"card \*\*\*\*1111 already has another"),
        ({"4111****1111": "a"}, ValueError, "masked"),
        ({"1": ""}, ValueError, "customer is empty"),
        ({4.111111111111111e15: "a"}, TypeError, "not float"),
        ({"1": None}, TypeError, "not NoneType"),
        ({}, logweld.TooManyRejects, r"unknown_card: the card \*\*\*\*0005 has no customer"),
    ],
)
def test_a_bad_mapping_is_refused_without_showing_a_card(rank, customers, error, message):
    with pytest.raises(error, match=message) as raised:
        rank(customers=customers)
    assert "4111" not in repr(raised.value) + repr(raised.value.__cause__)


def test_an_unknown_card_is_one_reject_with_its_rows_and_total(rank):
    known = {card: name for card, name in CUSTOMERS.items() if card != 378282246310005}
    rejects = []
    assert rank(customers=known, rejects=rejects.append).counters.rejected == 2
    assert [(each.text, each.rows, each.total) for each in rejects] == [(b"378282246310005", 2, Decimal("1199.99"))]
    rank(customers=known, rejects="kept")
    assert json.loads(Path("kept").read_text()).items() >= {"rows": 2, "total": "1199.99"}.items()


def test_the_reject_file_is_never_the_customers(rank):
    Path("customers").write_text("1,a\n")
    with pytest.raises(RuntimeError, match="would write to the input"):
        rank(customers="customers", rejects="customers")


def test_a_batch_counts_once_from_python_and_from_the_command(rank, root, program, server):
    assert rank(customers=CUSTOMERS).commit(server.url, batch="day", key="top", timeout=5.5)
    assert not rank(customers=CUSTOMERS).commit(server.url, batch="day", key="top")
    flags = ["--card=Card", "--amount=Amount", "--customers=customers.csv", "--batch=day", "--key=top"]
    command = [program, "rank", "cards.csv", *flags, "--redis", server.url]
    assert "already committed" in subprocess.check_output(command, cwd=root / "examples", stderr=-2, text=True)
    assert server.db.zrange("top", 0, -1, desc=True, withscores=True) == [(name, float(total)) for name, total in TOP]
    with pytest.raises(logweld.StoreError, match="other totals"):
        rank(customers=CUSTOMERS, negate=True).commit(server.url, batch="day", key="top")


def test_cards_and_totals_that_lack_rows_are_not_committed(rank, server):
    some = {"4242424242424242": "c"}
    with pytest.raises(logweld.TooManyRejects, match="nothing was committed"):
        rank(customers=some, rejects="kept").commit(server.url, batch="day")
    with pytest.raises((ValueError, logweld.StoreError), match="card"):
        rank().commit(server.url, batch="day")
    with pytest.raises(logweld.OptionError, match="`batch`"):
        rank(customers=CUSTOMERS).commit(server.url, batch="")
    assert server.db.keys() == []
    assert rank(customers=some, rejects="kept", max_rejects=4).commit(server.url, batch="day")


def test_a_store_that_is_down_is_an_error_without_its_password(rank):
    where = f"://user:secret@127.0.0.1:{free_port()}"
    hbase = logweld.HBase(f"http{where}", table="cards", column="f1:customer", retries=0)
    for call in (
        lambda: rank(customers=hbase),
        lambda: rank(customers=CUSTOMERS).commit(f"redis{where}", batch="b", retries=0),
    ):
        with pytest.raises(logweld.StoreError) as raised:
            call()
        assert "secret" not in str(raised.value) + repr(hbase)
