"""Ctrl-C ends calls that would otherwise not end."""

import signal
import socket
import subprocess
import sys
import threading
import time

import pytest

from servers import FaultyProxy

SETUP = """
import itertools, os, signal, sys, logweld, pyarrow as pa
signal.signal(signal.SIGINT, signal.default_int_handler)
options = {"layout": "e,p:json", "separator": "|"}
parser = logweld.LogParser(**options)
open("log", "w").write("a|{}\\n" * 1_000_000)
open("rows", "w").write("1,2\\n" * 1_000_000)
many_rows = "".join(f"{card},1\\n" for card in range(30_000))
endless = pa.chunked_array([pa.array(['a|{"b":"%s"}' % ("x" * 20_000)] * 1000)] * 100_000)
ranking = logweld.rank("rows", card=0, amount=1, customers={1: "c"})
print(flush=True)
"""
CALLS = [
    "parser.to_columns(endless, 'e string')",
    "parser.to_columns(endless)",
    "parser.infer_schema(endless)",
    "logweld.read(['log'] * 20_000, **options)",
    "all(logweld.read(['log'] * 20_000, 'e string', **options))",
    "logweld.read('-', 'e string', **options).to_pylist()",
    "try: pa.table(logweld.read('-', 'e string', **options))\nexcept Exception: all(1 for _ in itertools.count())",
    "logweld.rank(['rows'] * 20_000, card=0, amount=1)",
    "logweld.rank('-', card=0, amount=1)",
    "logweld.rank('rows', card=0, amount=1, customers='-')",
    "logweld.rank('rows', count=True, customers=logweld.HBase('http://' + sys.argv[1], table='t', column='f:c'))",
    "ranking.commit('redis://' + sys.argv[1], batch='b')",
]


def start(call, *args):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    child = subprocess.Popen([sys.executable, "-c", SETUP + call, *args], **pipes, text=True)
    assert child.stdout.readline() == "\n"
    return child


@pytest.mark.parametrize("call", CALLS)
def test_a_long_call_is_interrupted(call):
    with socket.create_server(("127.0.0.1", 0)) as silent, start(call, f"127.0.0.1:{silent.getsockname()[1]}") as child:
        try:
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert child.wait(20) == -signal.SIGINT
            assert child.stderr.read().endswith("KeyboardInterrupt\n")
        finally:
            child.kill()


def test_an_interrupted_commit_sends_no_more_and_can_be_repeated(server):
    calls, reached, interrupted = [], threading.Event(), threading.Event()

    def hold_the_third(words):
        calls.append(words)
        if len(calls) == 3:
            reached.set()
            interrupted.wait()

    call = """
open("rows", "w").write(many_rows)
ranking = logweld.rank("rows", card=0, amount=1, customers={card: card for card in range(30_000)})
try:
    ranking.commit(sys.argv[1], batch="b")
except KeyboardInterrupt:
    print(flush=True)
input()
ranking.commit(sys.argv[2], batch="b")"""
    with FaultyProxy(server, hold_the_third) as proxy, start(call, proxy.url, server.url) as child:
        assert reached.wait(60)
        child.send_signal(signal.SIGINT)
        child.stdout.readline()
        interrupted.set()
        time.sleep(0.5)
        assert server.db.zcard("spending:rank") == 0
        assert child.communicate("\n") == ("", "")
    assert server.db.zcount("spending:rank", 1, 1) == 30_000
