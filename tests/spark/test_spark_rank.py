"""Ranking on a real Spark, against the command."""

import bz2
import gzip
import subprocess
from decimal import Decimal
from pathlib import Path

import pytest
from pyspark import TaskContext
from pyspark.sql import functions as sql

import logweld.spark
from card_files import CUSTOMERS, NAMED, export, write
from gateway import Gateway


def customer_frame(spark, items):
    return spark.createDataFrame(list(items), "number string, name string").coalesce(1)


@pytest.mark.parametrize("first", ["spark", "command"])
def test_the_ranking_is_the_commands_after_a_retry(spark, setting, program, server, tmp_path, monkeypatch, first):
    write(tmp_path / "cards/a b%20.csv", export(1, 20_000))
    write(tmp_path / "cards/day=2/b.txt", export(2, 3000, ";", "\r\n"))
    write(tmp_path / "cards/empty", b"")
    write(tmp_path / "cards/_SUCCESS", b"passed over")
    table = write(tmp_path / "customers", "".join(f"{card}, {name}\n" for card, name in CUSTOMERS.items()).encode())
    setting("spark.sql.files.maxPartitionBytes", 200_000)
    setting("spark.sql.files.openCostInBytes", 0)

    # Each task of the first stage fails once, after it has handed over its totals.
    attempts, add_up = tmp_path / "attempts", logweld.spark._totals._add_up
    attempts.mkdir()

    def add_up_and_fail(*args):
        yield from add_up(*args)
        task = TaskContext.get()
        Path(attempts, f"{task.partitionId()}-{task.attemptNumber()}").touch()
        if task.attemptNumber() == 0:
            raise RuntimeError("this attempt fails on purpose")

    monkeypatch.setattr(logweld.spark._totals, "_add_up", add_up_and_fail)
    totals = logweld.spark.card_totals(spark, tmp_path / "cards", skip_footer=2, **NAMED)
    ranking = logweld.spark.rank(totals, spark.read.csv(str(table)))
    assert len(list(attempts.glob("*-1"))) == len(list(attempts.glob("*-0"))) >= 4
    assert server.db.keys() == []

    def commit_by_command():
        flags = ["--card=Card", "--amount=Amount", "--skip-footer=2", "--customers", table, "--batch=day"]
        command = [program, "rank", tmp_path / "cards", *flags, "--redis", server.url]
        run = subprocess.run(command, capture_output=True, text=True, check=True)
        assert run.stdout == "".join(f"{customer}\t{total}\n" for customer, total in ranking.top())
        return "already committed" not in run.stderr

    commits = [lambda: ranking.commit(server.url, batch="day"), commit_by_command][:: 1 if first == "spark" else -1]
    assert commits[0]()
    stored = server.db.zrange("spending:rank", 0, -1, withscores=True)
    assert not commits[1]()
    assert server.db.zrange("spending:rank", 0, -1, withscores=True) == stored
    assert dict(stored) == {customer: float(total) for customer, total in ranking.top()}
    assert ranking.counters.parsed == 23_000


def test_splits_may_cut_the_heading_and_the_footer_anywhere(spark, setting, tmp_path):
    """Each file's lines are shifted by one more byte against the splits."""
    for shift in range(24):
        write(tmp_path / f"cards/{shift}", export(shift, 6, end="\r\n").replace(b"Statement", b"S" * (shift + 1)))
    setting("spark.sql.files.maxPartitionBytes", 24)
    setting("spark.sql.files.maxPartitionNum", 2)
    totals = logweld.spark.card_totals(spark, tmp_path / "cards", skip_footer=2, **NAMED)
    assert logweld.spark.rank(totals).top() == logweld.rank(tmp_path / "cards", skip_footer=2, **NAMED).top()


def test_compressed_files_are_read_by_sparks_codecs(spark, tmp_path):
    plain = write(tmp_path / "plain", export(3, 5000))
    packed = write(tmp_path / "packed.gz", gzip.compress(plain.read_bytes()))
    totals = logweld.spark.card_totals(spark, [packed], skip_footer=2, **NAMED)
    assert logweld.spark.rank(totals).top() == logweld.rank(plain, skip_footer=2, **NAMED).top()
    with pytest.raises(logweld.OptionError, match="packed.bz2: `skip_footer`"):
        packed = write(tmp_path / "packed.bz2", bz2.compress(plain.read_bytes()))
        logweld.spark.card_totals(spark, packed, skip_footer=2, **NAMED)


def test_rows_are_decoded_before_they_are_split(spark, tmp_path):
    rows = write(tmp_path / "rows", "商户|卡号|金额\n億|41|￥1.25\n".encode("GBK"))
    totals = logweld.spark.card_totals(spark, rows, card="卡号", amount="金额", encoding="GBK")
    assert [(row.card, str(row.total)) for row in totals.collect()] == [("41", "1.25")]


@pytest.fixture
def totals(spark, tmp_path):
    rows = b"1111,1.50\n1111,2\n2222,x\n2222,x\n\xff,1\n98763333,7\n98763333,1\n"
    return logweld.spark.card_totals(spark, write(tmp_path / "rows", rows), card=0, amount=1)


def test_rejects_are_rows_and_fail_the_ranking(spark, totals, server):
    customers = spark.createDataFrame([(1111, 7), (None, None), (1111, 7)], "card bigint, customer int")
    shown = (
        "card",
        "total",
        "rows",
        "customer",
        "reject.reason",
        "cast(reject.text as binary)",
        "right(reject.source, 5)",
    )
    assert logweld.spark.with_customers(totals, customers).selectExpr(*shown).sort("reason").collect() == [
        ("1111", Decimal("3.50"), 2, "7", None, None, None),
        (None, None, 2, None, "bad_amount", b"2222,x", "/rows"),
        (None, None, 1, None, "bad_encoding", b"\xff,1", "/rows"),
        ("98763333", Decimal(8), 2, None, "unknown_card", b"98763333", None),
    ]
    with pytest.raises(logweld.TooManyRejects, match=r"allows 0; 5 rejected \(.*2 unknown_card") as raised:
        logweld.spark.rank(totals, customers)
    assert "9876" not in str(raised.value)
    with pytest.warns(logweld.DataWarning, match="5 rejected"):
        ranking = logweld.spark.rank(totals, customers, max_rejects=5)
    assert ranking.counters == logweld.Counters(lines=7, parsed=2, rejected=5)
    assert ranking.commit(server.url, batch="b")
    assert server.db.zrange("spending:rank", 0, -1, withscores=True) == [("7", 3.5)]


def test_customers_come_from_hbase(totals):
    with Gateway({"1111": {"f1:customer": "c"}}) as gateway:
        hbase = logweld.HBase(gateway.url, table="cards", column="f1:customer")
        with pytest.warns(logweld.DataWarning, match="2 unknown_card"):
            assert logweld.spark.rank(totals, hbase, max_rejects=5).top() == [("c", Decimal("3.50"))]
        with pytest.raises(logweld.StoreError):
            logweld.spark.rank(totals, logweld.HBase(gateway.url, table="other", column="f1:customer"))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("98763333", "a"), ("9876-3333", "b")], r"the card \*\*\*\*3333 has two customers"),
        ([("9876****", "a")], "in `customers`, .*masked"),
        ([("98763333", None)], "in `customers`, the customer is empty"),
    ],
)
def test_a_bad_table_of_customers_fails_the_job(spark, totals, rows, message):
    with pytest.raises(Exception, match=message) as raised:
        logweld.spark.rank(totals, customer_frame(spark, rows), max_rejects="100%")
    assert "98763333" not in str(raised.value)


def test_counts_huge_totals_and_no_rows(spark, tmp_path):
    rows = write(tmp_path / "rows", b"1,9999999999999.99\n" * 20_000)
    counts = logweld.spark.card_totals(spark, rows, card=0, count=True)
    assert logweld.spark.rank(counts).top() == [("1", 20_000)]
    assert logweld.spark.rank(counts.where("rows = 0")).top() == []
    with pytest.raises(ValueError, match="more than 15 digits"):
        logweld.spark.rank(logweld.spark.card_totals(spark, rows, card=0, amount=1)).top()


def test_mistakes_are_refused_before_any_job(spark, totals, tmp_path):
    with pytest.raises(logweld.OptionError, match="rows: in line 5, .* `card`: no row in the first"):
        logweld.spark.card_totals(spark, tmp_path / "rows", separator=",", **NAMED)
    with pytest.raises(FileNotFoundError, match="has no files"):
        logweld.spark.card_totals(spark, write(tmp_path / "none/_SUCCESS", b"").parent, **NAMED)
    with pytest.raises(logweld.OptionError, match="strings or integers"):
        logweld.spark.rank(totals, spark.range(1).select(sql.lit(4.1e15), "id"))
    with pytest.raises(logweld.OptionError, match="exact decimal"):
        logweld.spark.rank(totals.withColumn("total", totals.total.cast("double")))
