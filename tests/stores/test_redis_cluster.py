"""A real cluster of three nodes."""

import contextlib
import itertools
import threading

import pytest

from servers import FaultyProxy, RedisServer, free_port, wait_until

SLOT = 9477  # of spending:rank


def cluster_command(node, *words):
    return node.db.execute_command("CLUSTER", *words)


@pytest.fixture(scope="module")
def running_nodes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with contextlib.ExitStack() as stack:
        nodes = []
        for number, slots in enumerate([(0, 5000), (5001, 11000), (11001, 16383)]):
            bus = free_port()
            settings = ["--cluster-enabled", "yes", "--cluster-port", bus]
            nodes.append(stack.enter_context(RedisServer(folder / str(number), *settings)))
            cluster_command(nodes[-1], "ADDSLOTSRANGE", *slots)
            cluster_command(nodes[-1], "SET-CONFIG-EPOCH", number + 1)
            cluster_command(nodes[0], "MEET", "127.0.0.1", nodes[-1].port, bus)
        wait_until(lambda: all("cluster_state:ok" in cluster_command(node, "INFO") for node in nodes))
        yield nodes


@pytest.fixture
def nodes(running_nodes):
    for node in running_nodes:
        node.db.flushall()
    return running_nodes


def owner_of(nodes, key):
    return next(node for node in nodes if node.db.keys(key))


@pytest.mark.parametrize("key", ["spending:rank", "{eu}:rank", "a{b", "rank{2018}{x}"])
def test_any_node_leads_to_the_key(logweld, nodes, batch, scores, scores_after, key):
    days = [batch(f"day {n}", 1100) for n in range(3)]
    for day, node in zip(days, nodes, strict=True):
        assert logweld(*day.command(node.url), "--key", key).returncode == 0
    assert scores(owner_of(nodes, key).db, key) == scores_after(*days)
    assert len({logweld("top", "--redis", node.url, "--key", key).stdout for node in nodes} - {b""}) == 1


def test_what_a_cluster_cannot_do_is_refused(logweld, nodes, batch):
    assert b"cluster mode" in logweld(*batch("x", 1).command(nodes[0].url + "/1")).stderr
    assert b"hash tag" in logweld(*batch("x", 1).command(nodes[0].url), "--key", "a{}b").stderr


def test_the_key_may_move_while_a_batch_drains(logweld, nodes, batch, scores, scores_after):
    source, target = nodes[1], nodes[2]
    day, drains = batch("x", 5000), itertools.count()

    def move(keys):
        source.db.execute_command("MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *keys)

    def hand_over():
        for node in (target, source, nodes[0]):
            cluster_command(node, "SETSLOT", SLOT, "NODE", cluster_command(target, "MYID"))

    def errors(node, code):
        return node.db.info("errorstats").get(f"errorstat_{code}", {"count": 0})["count"]

    def finish_moving():
        wait_until(lambda: errors(source, "TRYAGAIN"))
        move(source.db.keys())
        wait_until(lambda: errors(source, "ASK") and errors(target, "TRYAGAIN"))
        hand_over()

    mover = threading.Thread(target=finish_moving)

    def start_moving(words):
        if b"drain" in words and next(drains) == 3:
            cluster_command(target, "SETSLOT", SLOT, "IMPORTING", cluster_command(source, "MYID"))
            cluster_command(source, "SETSLOT", SLOT, "MIGRATING", cluster_command(target, "MYID"))
            move(["spending:rank"])
            mover.start()

    with FaultyProxy(source, start_moving) as proxy:
        run = logweld(*day.command(proxy.url), "--redis-retries=9")
    mover.join()
    assert run.returncode == 0, run.stderr
    assert scores(target.db) == scores_after(day) and source.db.keys() == []
