"""The behaviour cases, through the command."""

import json
from pathlib import Path

import pytest

from cases import cases_of, implied_status, write_input


def flags(options):
    for name, value in options.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            yield f"--{flag}" if value else f"--no-{flag}"
        else:
            yield from [f"--{flag}={value}"] if value.startswith("-") else [f"--{flag}", value]


@pytest.mark.parametrize("case", cases_of("cards", "records", "repair", "time"))
def test_case(logweld, case):
    Path("customers").write_bytes(case.get("customers", "").encode())
    options = case["options"] | ({"customers": "customers"} if "customers" in case else {})
    run = logweld(case["command"], write_input(case), "--rejects", "rejects", "--stats", "stats", *flags(options))
    if case.get("error"):
        # Only reading a file to its end shows that it is cut off.
        assert run.returncode == 2 and (not run.stdout or case["name"] == "truncated gzip")
        assert run.stderr.startswith(b"logweld: ")
        return

    assert run.stdout.decode() == case["output"]
    rejects = [json.loads(entry) for entry in Path("rejects").read_bytes().splitlines()]
    assert [(r["line"], r["reason"]) for r in rejects] == [(r.get("line"), r["reason"]) for r in case["rejects"]]
    stats = json.loads(Path("stats").read_bytes())
    assert stats["lines"] == sum(stats[name] for name in ("parsed", "blank", "skipped", "rejected"))
    assert stats.items() >= case.get("stats", {}).items()
    assert run.returncode == implied_status(case, stats)
