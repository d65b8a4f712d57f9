"""Files as they really come: with bad lines, packed, or in another encoding."""

import subprocess
from pathlib import Path

from harness import Bench, Command, digest, heading, row, timed
from summary import Figure


def saved_as(source: Path, suffix: str, convert: Command) -> Path:
    path = source.with_name(source.name + suffix)
    if not path.exists():
        draft = path.with_suffix(".draft")
        with source.open("rb") as text, draft.open("wb") as out:
            subprocess.run(convert, stdin=text, stdout=out, check=True)
        draft.rename(path)
    return path


def report_files(bench: Bench) -> list[Figure]:
    mixed, dirty = (bench.workload(shape, bench.megabytes) for shape in ("mixed", "dirty"))
    gz, zst = saved_as(mixed, ".gz", ["gzip"]), saved_as(mixed, ".zst", ["zstd"])
    gb, wide = (saved_as(mixed, f".{name}", ["iconv", "-f", "UTF-8", "-t", name]) for name in ("GB18030", "UTF-16"))
    one, two = bench.parse(1), bench.parse(2)
    tasks: list[tuple[str, Command, str, Command]] = [
        ("dirty", [*one, dirty], "logweld on mixed", [*one, mixed]),
        ("`.gz`, one thread", [*one, gz], "`gzip -dc` alone", ["gzip", "-dc", gz]),
        ("`.gz`, two threads", [*two, gz], "`gzip -dc` alone", ["gzip", "-dc", gz]),
        ("`.zst`, two threads", [*two, zst], "`zstd -dc` alone", ["zstd", "-dc", zst]),
        ("GB18030", [*one, "--encoding=GB18030", gb], "`iconv` alone", ["iconv", "-f", "GB18030", "-t", "UTF-8", gb]),
        ("UTF-16", [*one, "--encoding=UTF-16", wide], "`iconv` alone", ["iconv", "-f", "UTF-16", "-t", "UTF-8", wide]),
    ]
    if {digest(ours, mixed) for _, ours, _, _ in tasks[1:]} != {digest(one, mixed)}:
        raise SystemExit("a packed or encoded file gives other output")
    heading("Input", "Peer", "Peer, MB/s", "logweld, MB/s", "Ratio")
    ratios = {}
    for name, ours, peer_name, peer in tasks:
        rounds = [[timed(command, mixed).seconds for command in (peer, ours)] for _ in range(bench.rounds)]
        theirs, own = map(min, zip(*rounds, strict=True))
        ratios[name] = theirs / own
        row(
            name, peer_name, *(f"{bench.megabytes / seconds:,.0f}" for seconds in (theirs, own)), f"{ratios[name]:.2f}×"
        )
    return [Figure("`parse`, dirty", "itself on mixed", ratios["dirty"], 0.75)]
