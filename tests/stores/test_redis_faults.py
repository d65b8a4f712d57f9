"""A batch counts exactly once, whatever happens to the attempts at it."""

import itertools
import random
import subprocess
import threading

import pytest

from servers import FaultyProxy, RedisServer, wait_until

RECORDS = "{spending:rank}:lw:"


def start(program, *args):
    return subprocess.Popen([program, *args], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def at_call(number, fault):
    calls = itertools.count()
    return lambda words: fault if next(calls) == number else None


def count_calls(logweld, server, earlier, day):
    calls = []
    logweld(*earlier.command(server.url))
    with FaultyProxy(server, calls.append) as proxy:
        logweld(*day.command(proxy.url))
    assert len(calls) > 10
    return len(calls)


@pytest.mark.parametrize("fault", ["request", "reply", "silence"])
def test_an_attempt_survives_a_fault_in_any_call(logweld, server, batch, scores, scores_after, fault):
    earlier, day = batch("earlier", 700), batch("x", 1200)
    for number in range(count_calls(logweld, server, earlier, day)):
        server.db.flushall()
        logweld(*earlier.command(server.url))
        with FaultyProxy(server, at_call(number, fault)) as proxy:
            run = logweld(*day.command(proxy.url), "--redis-timeout=0.3")
        assert run.returncode == 0 and b"logweld: committed the batch" in run.stderr, run.stderr
        assert scores(server.db) == scores_after(earlier, day) and len(server.db.keys()) == 3


@pytest.mark.parametrize("finish", ["rerun", "recover", "next batch"])
def test_an_attempt_may_be_killed_after_any_call(logweld, program, server, batch, scores, scores_after, finish):
    earlier, day, later = batch("earlier", 700), batch("x", 1200), batch("later", 9)
    seen_draining = False
    for number in range(count_calls(logweld, server, earlier, day) - 1):
        server.db.flushall()
        logweld(*earlier.command(server.url))
        reached, calls = threading.Event(), itertools.count()

        def hold(words, reached=reached, calls=calls, number=number):
            if next(calls) > number:
                reached.set()
                return "request"

        with FaultyProxy(server, hold) as proxy, start(program, *day.command(proxy.url)) as attempt:
            assert reached.wait(60)
            attempt.kill()
        sealed = [day] * server.db.hexists(RECORDS + "batches", "x")
        draining = logweld("top", "--redis", server.url).returncode == 1
        seen_draining |= draining
        assert draining or scores(server.db) == scores_after(earlier, *sealed)
        assert all(server.db.ttl(key) > 0 for key in server.db.keys(RECORDS + "stage:*"))

        command, expected = {
            "rerun": (day.command(server.url), [day]),
            "recover": (["recover", "--redis", server.url], sealed),
            "next batch": (later.command(server.url), [*sealed, later]),
        }[finish]
        assert logweld(*command).returncode == 0
        assert scores(server.db) == scores_after(earlier, *expected)
    assert seen_draining


def test_racing_attempts_with_kills_and_cuts(logweld, program, server, batch, scores, scores_after):
    rng = random.Random(1)
    days = [batch("x", 20_000), batch("y", 15_000)]
    calls = itertools.count()
    made = [0]

    def fault(words):
        made[0] = next(calls)
        return rng.choices([None, "request", "reply"], [90, 3, 7])[0]

    with FaultyProxy(server, fault) as proxy:
        attempts = [start(program, *day.command(proxy.url), "--redis-retries=9") for day in days * 4]
        for number, doomed in enumerate(attempts[:4]):
            wait_until(lambda number=number, doomed=doomed: made[0] > 80 * (number + 1) or doomed.poll() is not None)
            doomed.kill()
        messages = [attempt.communicate()[1] for attempt in attempts]
    assert [attempt.returncode for attempt in attempts[4:]] == [0] * 4, messages
    assert -9 in [attempt.returncode for attempt in attempts]
    assert all(b"".join(messages).count(f'logweld: committed the batch "{day.name}"'.encode()) <= 1 for day in days)
    assert scores(server.db) == scores_after(*days)


def test_of_racing_attempts_with_other_totals_one_wins(logweld, program, server, batch, scores, scores_after):
    rivals = [batch("x", 3000), batch("x", 3001)]
    both_staged = threading.Barrier(2)
    with FaultyProxy(server, lambda words: b"seal" in words and both_staged.wait(60)) as proxy:
        attempts = [start(program, *rival.command(proxy.url)) for rival in rivals]
        messages = [attempt.communicate()[1] for attempt in attempts]
    statuses = [attempt.returncode for attempt in attempts]
    assert sorted(statuses) == [0, 2] and b"other totals" in messages[statuses.index(2)]
    assert scores(server.db) == scores_after(rivals[statuses.index(0)]) and len(server.db.keys()) == 3


def test_staged_totals_that_expire_are_never_half_committed(logweld, server, batch):
    stages = itertools.count()

    def expire(words):
        if b"stage" in words and next(stages) == 1:
            server.db.delete(*server.db.keys(RECORDS + "stage:*"))

    with FaultyProxy(server, expire) as proxy:
        run = logweld(*batch("x", 2000).command(proxy.url))
    assert (run.returncode, server.db.keys()) == (2, []) and b"run the batch again" in run.stderr


def test_a_server_may_crash_while_a_batch_drains(logweld, tmp_path, batch, scores, scores_after):
    day, drains = batch("x", 5000), itertools.count()
    with RedisServer(tmp_path / "redis", "--appendonly", "yes") as server:

        def crash(words):
            if b"drain" in words and next(drains) == 4:
                server.kill()
                server.start()
                return "request"

        with FaultyProxy(server, crash) as proxy:
            assert logweld(*day.command(proxy.url)).returncode == 0
        assert next(drains) > 4 and scores(server.db) == scores_after(day)


def test_a_write_to_a_closed_socket_is_an_error_and_no_signal(logweld, server, batch):
    """Redis hangs up on a command that is too long while the rest is still being sent."""
    server.db.config_set("client-query-buffer-limit", "1mb")
    run = logweld(*batch("x", {"a" * 30_000_000: 1}).command(server.url), "--redis-retries=4")
    assert run.returncode == 2 and b"cannot talk to Redis" in run.stderr
