#!/usr/bin/env python3
"""Time logweld beside its peers, and print the ratios. scripts/bench builds what this needs and runs it."""

import argparse
import hashlib
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

HEADLINE_SHAPES = ["pageview", "mixed", "spaced", "nested", "tiny"]
OTHER_SHAPES = ["wide", "numeric", "prose", "dirty"]
COLUMN_SHAPES = ["pageview", "mixed", "nested", "tiny"]
# The separator, the card's field, the amount's, and the number of fields.
CARD_SHAPES = {"cards": ("|", "7", "9", "12"), "export": (",", "4", "1", "6")}
ENGINES = ["duckdb", "polars"]

Command = list[str | Path]


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    peak_megabytes: float


@dataclass(frozen=True)
class Bench:
    build: Path
    megabytes: float
    rounds: int

    def workload(self, kind: str, megabytes: float, cards: int = 100_000) -> Path:
        path = self.build / "workloads" / f"{kind}-{megabytes:g}-{cards}.txt"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            draft = path.with_suffix(".draft")
            with draft.open("wb") as out:
                generator = Path(__file__).with_name("workload.py")
                subprocess.run(
                    [sys.executable, generator, kind, f"--mb={megabytes}", f"--cards={cards}"], stdout=out, check=True
                )
            draft.rename(path)
        return path

    def run_script(self, name: str, *arguments: str | Path) -> list[list[float]]:
        """The lines of times that it prints."""
        command = [sys.executable, Path(__file__).with_name(name), *arguments]
        output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(self.build / "python")})
        return [[float(seconds) for seconds in line.split()] for line in output.splitlines()]

    def scaled(self, count: int) -> int:
        """`count` for inputs of 200 MB or more, and fewer for a quick run."""
        return int(count * min(1, self.megabytes / 200))

    def parse(self, threads: int) -> Command:
        return [self.build / "logweld", "parse", "--zone=Asia/Shanghai", "--max-rejects=10%", f"--threads={threads}"]

    def baseline(self, shape: str) -> Command:
        return [self.build / "bench/simdjson_baseline", *(["--minify"] if shape == "spaced" else [])]

    def race(self, commands: list[Command], source: Path) -> list[Run]:
        """Each command's best run. They take turns, so that a busy moment on the machine favours none."""
        if len({digest(command, source) for command in commands}) != 1:
            sys.exit(f"the outputs differ on {source}")
        rounds = [[timed(command, source) for command in commands] for _ in range(self.rounds)]
        return [min(runs) for runs in zip(*rounds, strict=True)]


def digest(command: Command, source: Path) -> str:
    hashed = hashlib.sha256()
    with (
        source.open("rb") as text,
        subprocess.Popen(command, stdin=text, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process,
    ):
        while process.stdout and (block := process.stdout.read(1 << 20)):
            hashed.update(block)
    return hashed.hexdigest()


def timed(command: Command, source: Path) -> Run:
    with source.open("rb") as text:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=text, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed on {source}")
    return Run(seconds, usage.ru_maxrss / 1000)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))


def report_command(bench: Bench) -> None:
    sources = {shape: bench.workload(shape, bench.megabytes) for shape in HEADLINE_SHAPES + OTHER_SHAPES}
    heading("Shape", "Baseline, MB/s", "logweld, MB/s", "Ratio", "Two threads to one")
    ratios = {}
    peak = 0.0
    for shape, source in sources.items():
        peer, one, two = bench.race([bench.baseline(shape), bench.parse(1), bench.parse(2)], source)
        ratios[shape] = peer.seconds / one.seconds
        peak = max(peak, one.peak_megabytes, two.peak_megabytes)
        rates = [f"{bench.megabytes / run.seconds:,.0f}" for run in (peer, one)]
        row(shape, *rates, f"{ratios[shape]:.2f}×", f"{one.seconds / two.seconds:.2f}×")
    mean = statistics.geometric_mean(ratios[shape] for shape in HEADLINE_SHAPES)
    print(f"\nGeometric mean over {', '.join(HEADLINE_SHAPES)}: {mean:.2f}×")
    print(f"Peak memory: at most {peak:.0f} MB (the kernel's count starts from this script's size)")
    peer, ours = bench.race([bench.baseline("mixed"), bench.parse(2)], bench.workload("mixed", 0.0025))
    print(f"A ten-line file: {ours.seconds * 1000:.1f} ms (baseline: {peer.seconds * 1000:.1f} ms)")


def report_pieces(bench: Bench) -> None:
    inputs = [bench.workload("mixed", 10), bench.workload("cards", 10)]
    flags = ["format=json", "min_time=0.05", "enable_random_interleaving=true", f"repetitions={bench.rounds}"]
    output = subprocess.check_output([bench.build / "bench/pieces", *inputs, *(f"--benchmark_{f}" for f in flags)])
    tasks: dict[str, dict[str, list[float]]] = {}
    for run in sorted(json.loads(output)["benchmarks"], key=lambda run: run["family_index"]):
        if run["run_type"] == "iteration":
            task, runner = run["run_name"].split("/")
            tasks.setdefault(task, {}).setdefault(runner, []).append(run["cpu_time"])
    heading("Piece and peer", "Peer, ns", "logweld, ns", "Ratio")
    for task, runners in tasks.items():
        ours = min(runners.pop("logweld"))
        for peer, times in runners.items():
            row(f"{task}; {peer}", f"{min(times):.1f}", f"{ours:.1f}", f"{min(times) / ours:.2f}×")


def print_means(ratios: dict[str, list[float]], second: str) -> None:
    means = [statistics.geometric_mean(each) for each in zip(*(ratios[shape] for shape in COLUMN_SHAPES), strict=True)]
    print(f"\nGeometric mean over {', '.join(COLUMN_SHAPES)}: {means[0]:.2f}×, and {means[1]:.2f}× {second}")


def report_batches(task: str, other_shapes: list[str], bench: Bench) -> None:
    heading(f"To {task}", "DuckDB, MB/s", "Polars, MB/s", "logweld, MB/s", "Ratio", "Ratio, keeping the table")
    ratios = {}
    for shape in COLUMN_SHAPES + other_shapes:
        source = bench.workload(shape.split(",")[0], bench.megabytes / 2)
        released, kept = bench.run_script("batches.py", task, source, shape, str(bench.rounds))
        ratios[shape] = [min(peers) / ours for *peers, ours in (released, kept)]
        rates = [f"{bench.megabytes / 2 / seconds:,.0f}" for seconds in released]
        row(shape, *rates, *(f"{ratio:.2f}×" for ratio in ratios[shape]))
    print_means(ratios, "keeping the table")


def report_lines(bench: Bench) -> None:
    heading("One line from Python", "orjson, ns", "logweld, ns", "Ratio", "Ratio, on bytes")
    ratios = {}
    for shape in [*COLUMN_SHAPES, "wide", "prose"]:
        texts, data = bench.run_script("lines.py", bench.workload(shape, bench.megabytes / 20), str(bench.rounds))
        ratios[shape] = [peer / ours for peer, ours in (texts, data)]
        row(shape, *(f"{seconds * 1e9:,.0f}" for seconds in texts), *(f"{ratio:.2f}×" for ratio in ratios[shape]))
    print_means(ratios, "on bytes")


def report_spark(bench: Bench) -> None:
    heading("PySpark", "Built-in functions, MB/s", "logweld, MB/s", "Ratio")
    tasks = [(task, shape) for shape in ("pageview", "mixed") for task in ("json", "columns")]
    arguments = [part for task, shape in tasks for part in (task, shape, bench.workload(shape, bench.megabytes))]
    times = bench.run_script("spark.py", str(min(bench.rounds, 3)), *arguments)
    for (task, shape), (peer, ours) in zip(tasks, times, strict=True):
        rates = [f"{bench.megabytes / seconds:,.0f}" for seconds in (peer, ours)]
        row(f"{shape} to {task}", *rates, f"{peer / ours:.2f}×")


def time_peer(engine: str, *task: str | Path) -> tuple[float, list[str]]:
    script = Path(__file__).with_name("rank_peers.py")
    *ranking, seconds = subprocess.check_output([sys.executable, script, engine, *task], text=True).splitlines()
    return float(seconds), ranking


def report_rank(bench: Bench) -> None:
    heading("Rows, cards", "DuckDB, MB/s", "Polars, MB/s", "logweld, MB/s", "Ratio", "Two threads to one", "Peak, MB")
    for kind, (separator, card, amount, width) in CARD_SHAPES.items():
        for cards in (bench.scaled(100_000), bench.scaled(2_000_000)):
            rows, customers = bench.workload(kind, bench.megabytes, cards), bench.workload("customers", 0, cards)
            ours: Command = [bench.build / "logweld", "rank", f"--card={card}", f"--amount={amount}", "--top=10"]
            ours += ["--customers", customers]
            expected = subprocess.check_output([*ours, rows], stderr=subprocess.DEVNULL, text=True).splitlines()
            rounds = []
            for _ in range(bench.rounds):
                peers = [time_peer(engine, rows, customers, separator, card, amount, width) for engine in ENGINES]
                if any(ranking != expected for _, ranking in peers):
                    sys.exit(f"the rankings differ on {rows}")
                runs = [timed([*ours, f"--threads={threads}"], rows) for threads in (1, 2)]
                rounds.append([seconds for seconds, _ in peers] + [run.seconds for run in runs])
            duckdb, polars, one, two = map(min, zip(*rounds, strict=True))
            rates = [f"{bench.megabytes / seconds:,.0f}" for seconds in (duckdb, polars, one)]
            peak = f"{max(run.peak_megabytes for run in runs):.0f}"
            row(f"{kind}, {cards:,}", *rates, f"{min(duckdb, polars) / one:.2f}×", f"{one / two:.2f}×", peak)


def report_commit(bench: Bench) -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = str(listener.getsockname()[1])
    start = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(start, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            if not any("Ready to accept" in line for line in server.stdout or []):
                sys.exit("redis-server did not start")
            customers = bench.scaled(1_000_000)
            command: Command = [bench.build / "bench/commit", port, str(customers), str(min(bench.rounds, 5))]
            output = subprocess.check_output(command, text=True)
        finally:
            server.kill()
    heading(f"A batch of {customers:,}", "ZINCRBY, s", "logweld, s", "Ratio", "Longest call, ms")
    for kind, *figures in (line.split("\t") for line in output.splitlines()):
        peer, ours, longest = map(float, figures)
        row(kind, f"{peer:.2f}", f"{ours:.2f}", f"{peer / ours:.2f}×", f"{longest * 1000:.1f}")


def main() -> None:
    reports: dict[str, Callable[[Bench], None]] = {
        "command": report_command,
        "pieces": report_pieces,
        "json": partial(report_batches, "json", ["wide", "prose"]),
        "columns": partial(report_batches, "columns", ["wide", "prose", "nested, in full"]),
        "lines": report_lines,
        "spark": report_spark,
        "rank": report_rank,
        "commit": report_commit,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a release build with LOGWELD_BENCHMARKS and _PYTHON")
    parser.add_argument("--mb", type=float, default=200, help="the size of each input")
    parser.add_argument("--rounds", type=int, default=9, help="the best of this many runs counts")
    parser.add_argument("--only", choices=reports)
    args = parser.parse_args()
    for name, report in reports.items():
        if args.only in (None, name):
            report(Bench(args.build.resolve(), args.mb, args.rounds))


if __name__ == "__main__":
    main()
