#!/usr/bin/env python3
"""Time a hand-written orjson recipe and logweld from one line to its merged JSON, in a Python loop.

    lines.py LOG_FILE ROUNDS

It checks that both give the same values, and prints their best seconds for a line: of str, and then of bytes.
"""

import sys
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import orjson

import logweld

ZONE = ZoneInfo("Asia/Shanghai")

Convert = Callable[[Any], object]


def recipe_for_str(line: str) -> str:
    clock, event, payload = line.split("\u1111", 2)
    millis = round(datetime.fromisoformat(clock).replace(tzinfo=ZONE).timestamp() * 1000)
    return orjson.dumps({"time_log": millis, "active_name": event, **orjson.loads(payload)}).decode()


def recipe_for_bytes(line: bytes) -> bytes:
    clock, event, payload = line.split(b"\xe1\x84\x91", 2)
    millis = round(datetime.fromisoformat(clock.decode()).replace(tzinfo=ZONE).timestamp() * 1000)
    return orjson.dumps({"time_log": millis, "active_name": event.decode(), **orjson.loads(payload)})


def seconds_a_line(convert: Convert, text: str | bytes) -> float:
    # Each round has new strings, since one remembers its UTF-8 once it has been asked for it.
    lines = text.split("\n") if isinstance(text, str) else text.split(b"\n")
    start = time.perf_counter()
    for line in lines:
        convert(line)
    return (time.perf_counter() - start) / len(lines)


def race(peer: Convert, ours: Convert, text: str | bytes, rounds: int) -> None:
    times = [[seconds_a_line(convert, text) for convert in (peer, ours)] for _ in range(rounds)]
    print(*map(min, zip(*times, strict=True)))


def main() -> None:
    source, rounds = sys.argv[1:]
    data = Path(source).read_bytes().rstrip()
    parser = logweld.LogParser(zone="Asia/Shanghai")
    for line in data.split(b"\n"):
        outputs = parser.to_json_bytes(line), parser.to_json(line.decode()), recipe_for_str(line.decode())
        if any(orjson.loads(output) != orjson.loads(recipe_for_bytes(line)) for output in outputs):
            sys.exit(f"the outputs differ on {source}")
    race(recipe_for_str, parser.to_json, data.decode(), int(rounds))
    race(recipe_for_bytes, parser.to_json_bytes, data, int(rounds))


if __name__ == "__main__":
    main()
