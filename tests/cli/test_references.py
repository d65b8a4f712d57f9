"""The command against independent implementations: a real Hadoop job, and Python's zoneinfo and json."""

import json
import os
import random
import subprocess
import sys
import zoneinfo
from datetime import datetime, timedelta

import pytest

EPOCH = datetime(1970, 1, 1)


def test_netease_rows_equal_the_hadoop_jobs(logweld, netease):
    lines, options, records = netease
    run = logweld("parse", *(f"--{name}={value}" for name, value in options.items()), input=lines)
    assert run.returncode == 0
    assert [json.loads(row) for row in run.stdout.splitlines()] == records


def transitions(zone):
    """Each change of offset from 1970 through 2050, as (epoch second, offset before, offset after)."""

    def offset(second):
        return int(datetime.fromtimestamp(second, zone).utcoffset().total_seconds())

    step = 2 * 86_400
    before = offset(0)
    for start in range(0, int((datetime(2051, 1, 1) - EPOCH).total_seconds()), step):
        if (after := offset(start + step)) != before:
            low, high = start, start + step
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if offset(middle) == before else (low, middle)
            yield high, before, after
            before = after


def test_times_and_days_agree_with_zoneinfo_around_every_transition(logweld):
    # Some builds of Python carry another release of the database than the machine's, which logweld reads.
    zoneinfo.reset_tzpath([os.environ.get("TZDIR", "/usr/share/zoneinfo")])
    names = zoneinfo.available_timezones() - {"localtime"}
    steps = (-86_400, -3600, -3599, -1, 0, 1, 1800, 3600, 86_400)
    count = 0
    for name in sorted(names):
        zone = zoneinfo.ZoneInfo(name)
        seconds = [0, 1_527_584_600]
        for at, before, after in transitions(zone):
            seconds += sorted(at + offset + step for offset in (before, after) for step in steps)
            count += 1
        # With fold 0, zoneinfo reads repeated and skipped times as java.time does.
        clocks = [EPOCH + timedelta(seconds=second) for second in seconds]
        instants = [int(clock.replace(tzinfo=zone).timestamp()) for clock in clocks]
        expected = [f'{{"t":{at * 1000},"day":"{datetime.fromtimestamp(at, zone).date()}"}}' for at in instants]
        run = logweld("parse", "--zone", name, "--layout", "t:time", "--day", "day", input="\n".join(map(str, clocks)))
        assert run.stdout.decode().splitlines() == expected, name
    print(f"{count} transitions in {len(names)} zones")
    assert len(names) > 400 and count > 20_000


@pytest.mark.parametrize(
    "shape", ["pageview", "mixed", "spaced", "nested", "tiny", "wide", "numeric", "prose", "dirty"]
)
def test_workloads_agree_with_json(logweld, root, shape):
    lines = subprocess.check_output([sys.executable, root / "bench/workload.py", shape, "--mb", "1.5", "--seed", "7"])
    expected = []
    for line in lines.decode().splitlines():
        try:
            time, event, payload = line.split("\u1111")
            millis = (datetime.fromisoformat(time) - EPOCH) // timedelta(milliseconds=1)
            expected.append([("time_log", millis), ("active_name", event), *json.loads(payload).items()])
        except ValueError:
            assert shape == "dirty"
    run = logweld("parse", "--zone", "UTC", input=lines)
    assert [list(json.loads(row).items()) for row in run.stdout.splitlines()] == expected


def test_header_text_is_escaped_as_json_dumps_does(parse):
    rng = random.Random(1)
    letters = [chr(code) for code in (*range(1, 0x100), 0x2028, 0x1F381) if chr(code) not in "\r\n|"]
    events = ["".join(rng.choices(letters, k=rng.randrange(100))) for _ in range(2000)]
    run = parse("--no-trim", input="".join(f"{event}|{{}}\n" for event in events))
    assert run.stdout.decode() == "".join(f'{{"e":{json.dumps(event, ensure_ascii=False)}}}\n' for event in events)
