"""What other options cost, beside the default ones on the same records."""

import re
from pathlib import Path

from harness import Bench, Command, heading, row, timed
from summary import Figure

LINE = re.compile("^(....)-(..)-(..) (........)(....)\u1111(.*?)\u1111".encode(), re.MULTILINE)
USUAL = "\\1-\\2-\\3 \\4\\5\u1111\\6\u1111"
# How each line starts, and the flags for it.
VARIANTS = {
    "tabs": (USUAL.replace("\u1111", "\t"), []),
    "a separator of ` :: `": (USUAL.replace("\u1111", " :: "), ["--separator= :: "]),
    "a zone with daylight saving": (USUAL, ["--zone=America/New_York"]),
    "ISO times with an offset": ("\\1-\\2-\\3T\\4\\5+08:00\u1111\\6\u1111", []),
    "a day-first pattern": ("\\3/\\2/\\1 \\4\u1111\\6\u1111", ["--time-format=dd/MM/yyyy HH:mm:ss"]),
    "another layout": ("\\6|\\1-\\2-\\3 \\4\\5|INFO|200|", ["--layout=event,at:time,_,status:number,body:json"]),
    "`day`": (USUAL, ["--day=day"]),
}


def respelled(source: Path, number: int, start: str) -> Path:
    path = source.with_suffix(f".variant-{number}")
    with source.open("rb") as text, path.open("wb") as out:
        while lines := text.readlines(1 << 20):
            out.write(LINE.sub(start.encode(), b"".join(lines)))
    return path


def report_options(bench: Bench) -> list[Figure]:
    usual = bench.workload("mixed", bench.megabytes)
    heading("Option", "Time, beside the default's")
    costs = []
    for number, (name, (start, flags)) in enumerate(VARIANTS.items()):
        zone = [] if any("--zone" in flag for flag in flags) else ["--zone=Asia/Shanghai"]
        command: Command = [bench.build / "logweld", "parse", "--threads=1", *zone, *flags]
        source = respelled(usual, number, start)
        rounds = [(timed(bench.parse(1), usual), timed(command, source)) for _ in range(bench.rounds)]
        default, other = (min(runs).seconds for runs in zip(*rounds, strict=True))
        source.unlink()
        row(name, f"{other / default:.2f}×")
        costs.append(other / default)
    return [Figure("`parse`, the slowest other option", "its defaults", 1 / max(costs), 0.8)]
