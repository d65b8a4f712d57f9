"""The behaviour cases in tests/cases.

A case has a `name`, a `command`, `options`, `input` or `input_hex`, and perhaps `customers`. It expects either an
`error`, or the exact `output`, the `rejects` and optionally some `stats`. One of split.jsonl has no command, and
expects `fields` or a `reason`.
"""

import json
from pathlib import Path

import pytest


def cases_of(*files):
    return [
        pytest.param(case, id=f"{file}: {case['name']}")
        for file in files
        for case in map(json.loads, (Path(__file__).parent.parent / f"cases/{file}.jsonl").read_bytes().splitlines())
    ]


def input_of(case):
    return bytes.fromhex(case["input_hex"]) if "input_hex" in case else case["input"].encode()


def write_input(case):
    """Returns the file's name."""
    path = Path("input.gz" if input_of(case).startswith(b"\x1f\x8b") else "input")
    path.write_bytes(input_of(case))
    return str(path)


def keywords(case):
    """Its options as Python takes them, where a separator is never spelled. `top` is left to the caller."""
    return {name: "\x01" if value == r"\001" else value for name, value in case["options"].items() if name != "top"}


def implied_status(case, stats):
    limit = case["options"].get("max_rejects")
    if limit == "100%":
        return 0
    if limit is None:
        allowed = max(100, stats["lines"] / 100)
    else:
        allowed = float(limit[:-1]) * stats["lines"] / 100 if limit.endswith("%") else int(limit)
    return int(stats["rejected"] > allowed or (stats["rejected"] > 0 and not case["output"]))
