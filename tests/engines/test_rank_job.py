"""The rank job on a real Hadoop, HBase and Redis, against the command."""

import gzip
import json
import re
import subprocess

import pytest

import jvm
from card_files import CUSTOMERS, NAMED, export, write
from servers import free_port

HBASE = {"hbase_table": "cards", "hbase_column": "f1:customer", "hbase_row_key": "reversed"}


@pytest.fixture(scope="module")
def hbase(engine):
    """The class path of a client, which has the server's address."""
    made = engine("hbase", "FillTable.java")
    settings = {
        "hbase.rootdir": f"file://{made.folder}/data",
        "hbase.unsafe.stream.capability.enforce": "false",
        "hbase.wal.provider": "filesystem",
        "hbase.zookeeper.quorum": "127.0.0.1",
        "hbase.zookeeper.property.clientPort": free_port(),
        "zookeeper.session.timeout.localHBaseCluster": 600_000,
    }
    for role, host in (("master", "hbase.master.hostname"), ("regionserver", "hbase.unsafe.regionserver.hostname")):
        settings |= {f"hbase.{role}.info.port": -1, f"hbase.{role}.ipc.address": "127.0.0.1", host: "127.0.0.1"}
    made.configure("hbase-site.xml", settings)
    with made.serve("org.apache.hadoop.hbase.master.HMaster", "start"):
        rows = "".join(f"{card[::-1]},{name}\n" for card, name in CUSTOMERS.items())
        filled = subprocess.run(made.command("FillTable"), input=rows, capture_output=True, text=True, timeout=300)
        assert filled.returncode == 0, filled.stderr + (made.folder / "server.log").read_text()
        yield f"{made.folder}:{jvm.class_path('hbase-client')}"


@pytest.fixture
def customers(tmp_path):
    return write(tmp_path / "customers", "".join(f"{card},{name}\n" for card, name in CUSTOMERS.items()).encode())


@pytest.fixture
def by_command(program, customers):
    def rank(*arguments):
        flags = ["--card=Card", "--amount=Amount", "--customers", customers]
        return subprocess.run([program, "rank", *flags, *arguments], capture_output=True, text=True, check=True)

    return rank


def test_with_hbase_and_a_failed_attempt_the_scores_are_the_commands(hadoop, hbase, server, by_command, tmp_path):
    rows = write(tmp_path / "cards", export(1, 24_000) + b"shop,4000000000000001,oops\nshop,77,1.50\n")
    hadoop.fs("-Ddfs.blocksize=307200", "-put", rows, "/cards.csv")
    server.db.config_set("requirepass", "secret")
    url = server.url.replace("//", "//:secret@")
    generic = [*hadoop.on_yarn, "-libjars", hadoop.engine.programs, "-Dmapreduce.job.map.class=FailingOnceMapper"]
    options = NAMED | HBASE | {"redis": url, "batch": "day", "max_rejects": 2}
    run = hadoop.job("RankJob", "/cards.csv", "/ranked", generic=generic, classes=hbase, **options)
    assert run.returncode == 0, run.stderr
    assert "this attempt fails on purpose" in run.stderr
    assert re.findall(r"(Failed|Launched) map tasks=(\d+)", run.stderr) == [("Failed", "1"), ("Launched", "4")]
    assert "bad_amount=1," in run.stderr and "rejected=2," in run.stderr and "unknown_card=1}" in run.stderr

    scores = dict(server.db.zrange("spending:rank", 0, -1, withscores=True))
    same = by_command(rows, "--max-rejects=2", "--redis", url, "--batch=day")
    assert "already committed" in same.stderr
    assert scores == {name: float(total) for name, total in map(str.split, same.stdout.splitlines())}
    hadoop.fs("-get", "/ranked", "/tmp", tmp_path)
    assert (tmp_path / "ranked/ranking.tsv").read_text() == same.stdout
    rejects = [
        json.loads(line)
        for path in sorted(tmp_path.glob("ranked/_rejects/[pu]*"))
        for line in path.read_text().splitlines()
    ]
    assert [each["text"] for each in rejects] == ["shop,4000000000000001,oops", "77"]
    assert sorted(path.name for path in tmp_path.glob("ranked/[!.]*")) == ["_SUCCESS", "_rejects", "ranking.tsv"]
    # The history server keeps each job's properties.
    properties = "".join(path.read_text() for path in tmp_path.glob("tmp/**/*_conf.xml"))
    assert "logweld.batch" in properties and "secret@" not in properties


@pytest.fixture
def rank(hadoop, tmp_path):
    return lambda **options: hadoop.job("RankJob", f"file:{tmp_path}/cards", f"file:{tmp_path}/out", **NAMED | options)


@pytest.mark.parametrize("footer", [0, 2])
def test_each_files_first_rows_decide_for_all_its_splits(rank, by_command, customers, tmp_path, footer):
    write(tmp_path / "cards/a.csv", b"A long title\n" * 900 + export(1, 30_000))
    write(tmp_path / "cards/day=2/b.txt", export(2, 3000, ";", "\r\n"))
    write(tmp_path / "cards/empty", b"")
    write(tmp_path / "cards/c", export(3, 20_000, "\t"))
    expected = by_command(
        tmp_path / "cards", f"--skip-footer={footer}", "--where=Amount!=0.07", "--where=Shop!=a,7"
    ).stdout
    write(tmp_path / "cards/c.gz", gzip.compress((tmp_path / "cards/c").read_bytes()))
    (tmp_path / "cards/c").unlink()
    settings = {
        "mapreduce.input.fileinputformat.split.maxsize": 10_000 if footer else 100_000,
        "mapreduce.job.reduces": 2,
        "mapreduce.task.io.sort.mb": 2,
    }
    where = {"where": "Amount!=0.07", "where.2": "Shop!=a,7"}
    run = rank(customers=f"file:{customers}", skip_footer=footer, settings=settings, **where)
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "out/ranking.tsv").read_text() == expected


def test_one_reject_keeps_all_out_of_redis(rank, customers, server, tmp_path):
    write(tmp_path / "cards", b"Card,Amount\n4000000000000001,1\n77,2\n")
    run = rank(customers=f"file:{customers}", redis=server.url, batch="day")
    assert (run.returncode, "nothing was committed" in run.stderr, server.db.keys()) == (1, True, [])
    assert not (tmp_path / "out").exists()


def test_with_no_customers_the_cards_are_ranked(rank, tmp_path):
    write(tmp_path / "cards", b"Card,Amount\n1,1\n2,0.50\n2,0.51\n")
    assert rank(top=1).returncode == 0
    assert (tmp_path / "out/ranking.tsv").read_text() == "2\t1.01\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"redis": "redis://127.0.0.1:1", "batch": "day"}, "card numbers are never stored"),
        ({"redis": "redis://127.0.0.1:1"} | HBASE, "`batch`: is needed"),
        (HBASE | {"hbase_column": "f2:customer"}, "NoSuchColumnFamilyException"),
        ({"top": "18446744073709551615"}, "`top`: must be a whole number"),
        ({"amount": "Sum", "separator": ","}, "cards: `card`: no row in the first"),
    ],
)
def test_a_mistake_is_refused_before_any_task(rank, hbase, tmp_path, options, message):
    write(tmp_path / "cards", b"Card,Amount\n1,1\n")
    run = rank(classes=hbase, **options)
    assert (run.returncode, message in run.stderr, "Running job" in run.stderr) == (2, True, False), run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["cards"]
