"""The servers that the tests start, all on 127.0.0.1."""

import contextlib
import socket
import struct
import subprocess
import threading
import time

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "what the test waited for did not happen"
        time.sleep(0.002)


class RedisServer(contextlib.AbstractContextManager):
    """A real redis-server. `db` is a client for the test itself."""

    def __init__(self, folder, *settings):
        folder.mkdir()
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--dir", folder]
        self.command += ["--save", "", "--logfile", "log", *map(str, settings)]
        self.db = redis.Redis("127.0.0.1", self.port, protocol=2, decode_responses=True, retry=Retry(NoBackoff(), 0))
        self.start()

    def start(self):
        self.process = subprocess.Popen(self.command)
        wait_until(self.answers)

    def answers(self):
        assert self.process.poll() is None, "redis-server stopped"
        with contextlib.suppress(redis.ConnectionError):
            return self.db.ping()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __exit__(self, *error):
        self.kill()


class FaultyProxy(contextlib.AbstractContextManager):
    """Passes commands to Redis, one at a time. `fault(words)` may say what goes wrong with one:

    "request": the connection is reset before Redis sees it.
    "reply": Redis runs it, and the connection is reset in the middle of its reply.
    "silence": Redis runs it, and no reply comes.
    """

    def __init__(self, server, fault):
        self.server, self.fault = server, fault
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self.relay, args=(self.listener.accept()[0],), daemon=True).start()

    def relay(self, client):
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        with (
            contextlib.suppress(OSError, EOFError),
            client,
            client.makefile("rb") as requests,
            socket.create_connection(("127.0.0.1", self.server.port)) as upstream,
            upstream.makefile("rb") as replies,
        ):
            while True:
                request, words = read_message(requests)
                fault = self.fault(words)
                if fault == "request":
                    return
                upstream.sendall(request)
                reply, _ = read_message(replies)
                if fault == "reply":
                    return client.sendall(reply[: len(reply) // 2])
                if fault != "silence":
                    client.sendall(reply)

    def __exit__(self, *error):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()


def read_message(stream):
    """One value of Redis's protocol: its bytes, and the strings in it."""
    head = stream.readline()
    if not head.endswith(b"\n"):
        raise EOFError
    if head[:1] == b"*":
        parts = [read_message(stream) for _ in range(int(head[1:]))]
        return head + b"".join(raw for raw, _ in parts), [word for _, words in parts for word in words]
    body = stream.read(int(head[1:]) + 2) if head[:1] == b"$" and int(head[1:]) >= 0 else b""
    return head + body, [body[:-2]]
