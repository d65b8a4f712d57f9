"""`rank --redis`, `top` and `recover` against a real Redis."""

import os
import re
import subprocess
from pathlib import Path

import pytest
import redis

from servers import RedisServer, free_port

KEY, RECORDS = "spending:rank", "{spending:rank}:lw:"


def dump(db):
    return {key: db.dump(key) for key in db.scan_iter()}


def refusal(run):
    assert run.returncode == 2, run.stderr
    return run.stderr.decode()


def test_batches_add_up_exactly_and_each_counts_once(logweld, server, batch, scores, scores_after):
    days = [batch(f"day {n}", 1200 + 400 * n) for n in range(4)]
    for day in days:
        assert b"committed the batch" in logweld(*day.command(server.url), "--top=1").stderr
    before = dump(server.db)
    run = logweld(*days[1].command(server.url))
    assert run.returncode == 0 and b"already committed" in run.stderr
    assert dump(server.db) == before and set(before) == {KEY, RECORDS + "meta", RECORDS + "batches"}
    assert scores(server.db) == scores_after(*days)


def test_a_batch_is_known_by_its_totals_however_they_were_made(logweld, server, batch):
    logweld(*batch("x", {"a": 300, "b": 1}).command(server.url))
    before = dump(server.db)
    again = batch("x", {"b": 1, "a": 100})
    (again.folder / "rows").write_text("1,150\n0,1\n1,150\n")
    assert logweld(*again.command(server.url), "--threads=3").returncode == 0
    for other in ({"a": 300, "b": 2}, {"a": 1, "b": 300}, {"a": 300, "c": 1}, {"a": 300, "b": 1, "c": 0}, {}):
        assert "other totals" in refusal(logweld(*batch("x", other).command(server.url)))
    assert dump(server.db) == before


def test_an_empty_batch_is_recorded(logweld, server, batch):
    assert logweld(*batch("x", {}).command(server.url)).returncode == 0
    assert "other totals" in refusal(logweld(*batch("x", {"a": 1}).command(server.url)))


def test_names_stay_text(logweld, server, batch, scores, scores_after):
    odd = batch(
        '"] %s \\ {x} 批', dict.fromkeys(['"],["', "%s %b", "\\u0000", "张 三 🎁", "NX", "1e3", "x" * 200_000], 5)
    )
    assert logweld(*odd.command(server.url), "--key", "my %s key").returncode == 0
    assert scores(server.db, "my %s key") == scores_after(odd)
    assert server.db.hkeys("{my %s key}:lw:batches") == [odd.name]


def test_bad_rows_stop_the_commit_unless_they_are_allowed(logweld, server, batch, scores):
    day = batch("x", {"a": 100})
    for bad in ("0,free", "7,1"):
        (day.folder / "rows").write_text(f"0,100\n{bad}\n")
        run = logweld(*day.command(server.url), "--rejects=rejects")
        assert (run.returncode, run.stdout, dump(server.db)) == (1, b"a\t1.00\n", {})
        assert b"nothing was committed" in run.stderr
    assert logweld(*day.command(server.url), "--max-rejects=1", "--rejects=/dev/full").returncode == 2
    assert dump(server.db) == {}
    assert logweld(*day.command(server.url), "--max-rejects=1").returncode == 0
    assert scores(server.db) == {"a": 1}


def test_what_a_commit_needs_is_asked_for(logweld, server):
    Path("customers").write_text("1,a\n")
    rank = ["rank", "--card=0", "--amount=1"]
    assert "--batch" in refusal(logweld(*rank, "--customers=customers", "--redis", server.url, input="1,1"))
    assert "--customers" in refusal(logweld(*rank, "--batch=x", "--redis", server.url, input="1,1"))
    assert "--redis" in refusal(logweld(*rank, "--customers=customers", "--batch=x", input="1,1"))
    assert dump(server.db) == {}


def test_a_key_that_zincrby_wrote_is_taken_over(logweld, server, batch, scores):
    for _ in range(1000):
        server.db.zincrby(KEY, 0.07, "a")
    server.db.zincrby(KEY, 2.5, "b")
    assert scores(server.db)["a"] != 70
    assert logweld("top", "--redis", server.url).stdout == b"a\t70.00\nb\t2.50\n"
    logweld(*batch("x", {"a": 1}).command(server.url))
    assert scores(server.db) == {"a": 70.01, "b": 2.5}


def test_scores_that_the_scale_would_round_are_refused(logweld, server, batch):
    server.db.zadd(KEY, {f"c{n}": n for n in range(3000)} | {"other": 1.234})
    before = dump(server.db)
    assert "--scale" in refusal(logweld(*batch("x", {"c1": 1}).command(server.url)))
    assert dump(server.db) == before
    assert logweld(*batch("x", {"c1": 1}).command(server.url), "--scale=3").returncode == 0
    assert "has scale 3" in refusal(logweld(*batch("y", {"c1": 1}).command(server.url)))


@pytest.mark.parametrize("sign", [1, -1])
def test_an_overflow_is_refused_whole(logweld, server, batch, scores, scores_after, sign):
    first = batch("x", {"a": sign * (10**15 - 1)})
    logweld(*first.command(server.url))
    before = dump(server.db)
    second = batch("y", {f"c{n}": 5 for n in range(2000)} | {"a": sign})
    assert "15 digits" in refusal(logweld(*second.command(server.url)))
    assert logweld(*first.command(server.url)).returncode == 0
    assert dump(server.db) == before and scores(server.db) == scores_after(first)


@pytest.mark.parametrize("key", [KEY, RECORDS + "meta", RECORDS + "batches", RECORDS + "pending", RECORDS + "work:x"])
def test_a_wrong_key_type_is_refused(logweld, server, batch, key):
    server.db.set(key, "text")
    before = dump(server.db)
    assert f"the key {key} is a string" in refusal(logweld(*batch("x", 9).command(server.url)))
    assert dump(server.db) == before


def documented_acl(root):
    return re.search(r"ACL SETUSER (.*?)```", (root / "docs/redis.md").read_text(), re.DOTALL)[1].split()[3:]


def test_each_right_in_the_manual_is_needed_and_a_lack_loses_nothing(
    logweld, server, batch, root, scores, scores_after
):
    rights = documented_acl(root)
    days = [batch("x", 1100), batch("y", 1100)]
    url = f"redis://ranker:secret@127.0.0.1:{server.port}/1"
    db = redis.Redis("127.0.0.1", server.port, db=1, protocol=2, decode_responses=True)
    for lacking in [*rights, None]:
        db.flushall()
        db.execute_command("ACL SETUSER ranker reset on >secret", *(right for right in rights if right != lacking))
        runs = [logweld(*day.command(url)) for day in days]
        done = [day for day, run in zip(days, runs, strict=True) if run.returncode == 0]
        assert scores(db) == scores_after(*done) and not db.exists(RECORDS + "pending"), lacking
        failures = [run.stderr.decode() for run in [*runs, logweld("top", "--redis", url)] if run.returncode != 0]
        assert bool(failures) == bool(lacking), lacking
        assert all("docs/redis.md lists" in failure for failure in failures), failures


def test_a_server_that_may_evict_the_records_is_refused(logweld, server, batch):
    server.db.config_set("maxmemory-policy", "allkeys-lru")
    assert logweld(*batch("x", 9).command(server.url)).returncode == 0
    server.db.config_set("maxmemory", "100mb")
    assert "maxmemory-policy" in refusal(logweld(*batch("y", 9).command(server.url)))


@pytest.mark.parametrize(("room", "sealed"), [(0, False), (500_000, False), (3_000_000, True)])
def test_a_full_server_loses_nothing(logweld, server, batch, scores, scores_after, room, sealed):
    day = batch("x", 50_000)
    server.db.config_set("maxmemory", server.db.info("memory")["used_memory"] + room - 100_000)
    assert "raise maxmemory" in refusal(logweld(*day.command(server.url)))
    assert bool(server.db.keys()) == sealed
    assert logweld("top", "--redis", server.url).returncode == int(sealed)
    server.db.config_set("maxmemory", 0)
    assert logweld(*day.command(server.url)).returncode == 0
    assert scores(server.db) == scores_after(day)


def test_top_breaks_ties_as_rank_does(logweld, server, batch):
    day = batch("x", {"b": 5, "Z": 5, "top": 700, "a": 5, "c10": 5, "c9": 5, "low": -1})
    printed = logweld(*day.command(server.url)).stdout.splitlines(keepends=True)
    for count in range(9):
        assert logweld("top", "--redis", server.url, "--top", str(count)).stdout == b"".join(printed[:count])
    assert b"has no customers" in logweld("top", "--redis", server.url, "--key", "other").stderr


def test_format_1_keeps_opening(logweld, server, batch, scores):
    """Stored rankings look like this. It changes only with a migration."""
    server.db.zadd(KEY, {"a": 1.25})
    server.db.hset(RECORDS + "meta", mapping={"format": 1, "scale": 2})
    server.db.hset(RECORDS + "batches", mapping={"done": "a96a879bc2d30f59714f0b8ff232ec51 0", "half": "0 0"})
    server.db.hset(RECORDS + "pending", "half", 2)
    server.db.rpush(RECORDS + "work:half", '[["a","b"],["0.10","-2.00"]]', '[["张"],["3.00"]]')
    run = logweld("top", "--redis", server.url)
    assert (run.returncode, run.stdout) == (1, b"a\t1.25\n") and b'"half" is still draining' in run.stderr
    assert b"already committed" in logweld(*batch("done", {"a": 125, "张": 0}).command(server.url)).stderr
    assert scores(server.db) == {"a": 1.35, "b": -2, "张": 3}

    server.db.hset(RECORDS + "meta", "format", 2)
    for command in (
        ["top", "--redis", server.url],
        ["recover", "--redis", server.url],
        batch("z", 1).command(server.url),
    ):
        assert "newer logweld" in refusal(logweld(*command))


def test_urls(logweld, server, batch, tmp_path):
    server.db.execute_command("ACL SETUSER", "a@b", "on", ">p@ss/w:rd", "~*", "+@all")
    server.db.config_set("requirepass", "hunter2")
    place, socket = f"127.0.0.1:{server.port}", tmp_path / "redis/socket"
    day = batch("x", 1)
    for url, password, database in [
        (f"redis://:hunter2@{place}", "", 0),
        (f"REDIS://hunter2@localhost:{server.port}/", "", 0),
        (f"redis://{place}/3", "hunter2", 3),
        (f"redis://a%40b:p%40ss%2Fw%3Ard@{place}/4", "unused", 4),
        (f"redis://a%40b:p@ss/w:rd@{place}?db=5", "", 5),
        (f"redis://a%40b@{place}", "p@ss/w:rd", 0),
        (f"unix://{socket}?db=6", "hunter2", 6),
        (f"unix://:hunter2@{socket}", "", 0),
    ]:
        assert logweld(*day.command(url), env=os.environ | {"LOGWELD_REDIS_PASSWORD": password}).returncode == 0
        assert list(server.db.info("keyspace")) == [f"db{database}"]
        server.db.flushall()
    for url, cause in [
        (f"redis://{place}", "LOGWELD_REDIS_PASSWORD"),
        (f"redis://:hunter3@{place}", "WRONGPASS"),
        (f"redis://:hunter2@{place}/99", "out of range"),
        (f"redis://:hunter2@127.0.0.1:{free_port()}", "refused"),
        ("redis://:hunter2@127.0.0.1:99999", "must be"),
        ("redis://:hunter2", "must be"),
        (f"http://:hunter2@{place}", "must be"),
        (f"hunter2@{place}", "needs a URL"),
    ]:
        message = refusal(logweld(*day.command(url), "--redis-retries=0"))
        assert cause in message and "hunter" not in message


def test_tls_is_verified_or_else_refused(logweld, batch, tmp_path, certificate, scores, scores_after, build):
    cert, key = certificate
    port = free_port()
    tls = ["--tls-port", port, "--tls-cert-file", cert, "--tls-key-file", key, "--tls-auth-clients", "no"]
    day = batch("x", 2000)
    with RedisServer(tmp_path / "redis", *tls) as server:
        plain = logweld(*day.command(f"rediss://localhost:{server.port}"), "--redis-timeout=0.5", "--redis-retries=0")
        assert "TLS" in refusal(plain) and dump(server.db) == {}
        if "HIREDIS_SSL_LIBRARY-NOTFOUND" in (build / "CMakeCache.txt").read_text():
            assert "lacks" in refusal(plain)
            pytest.skip("this hiredis has no TLS, so only the refusal was tested; scripts/test --all builds one")
        assert "self-signed" in refusal(logweld(*day.command(f"rediss://localhost:{port}")))
        assert "mismatch" in refusal(logweld(*day.command(f"rediss://127.0.0.1:{port}"), "--redis-ca", cert))
        assert logweld(*day.command(f"rediss://localhost:{port}"), "--redis-ca", cert).returncode == 0
        assert scores(server.db) == scores_after(day)


def test_the_c_abi_commits_a_batch_once(build, server, scores):
    def commit(cents):
        command = [build / "examples/c_commit", server.url, "refund-17", "c-1042", cents]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        return run.returncode, run.stdout + run.stderr

    assert commit("-8001") == (0, "added\n")
    assert commit("-8001") == (0, "was added before\n")
    status, message = commit("1")
    assert (status, message[:8]) == (2, "failed: ")
    assert scores(server.db) == {"c-1042": -80.01}
