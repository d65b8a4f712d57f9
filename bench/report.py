#!/usr/bin/env python3
"""Time logweld beside its peers, and print the ratios. scripts/bench builds what this needs and runs it."""

import argparse
import json
import socket
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chart
import jvm
from harness import COLUMN_SHAPES, Bench, Command, heading, print_means, row, timed
from report_files import report_files
from report_java import report_hadoop, report_java
from report_options import report_options

HEADLINE_SHAPES = ["pageview", "mixed", "spaced", "nested", "tiny"]
OTHER_SHAPES = ["wide", "numeric", "prose", "dirty", "access", "catalogue", "shuffled"]
# The separator, the card's field, the amount's, and the number of fields.
CARD_SHAPES = {"cards": ("|", "7", "9", "12"), "export": (",", "4", "1", "6")}
ENGINES = ["duckdb", "polars"]


def report_command(bench: Bench) -> None:
    sources = {shape: bench.workload(shape, bench.megabytes) for shape in HEADLINE_SHAPES + OTHER_SHAPES}
    heading("Shape", "Baseline, MB/s", "logweld, MB/s", "Ratio", "Two threads to one")
    ratios, speeds = {}, {}
    peak = 0.0
    for shape, source in sources.items():
        peer, one, two = bench.race([bench.baseline(shape), bench.parse(1), bench.parse(2)], source)
        ratios[shape] = peer.seconds / one.seconds
        peak = max(peak, one.peak_megabytes, two.peak_megabytes)
        speeds[shape] = bench.megabytes / peer.seconds, bench.megabytes / one.seconds
        rates = [f"{rate:,.0f}" for rate in speeds[shape]]
        row(shape, *rates, f"{ratios[shape]:.2f}×", f"{one.seconds / two.seconds:.2f}×")
    chart.draw({shape: speeds[shape] for shape in HEADLINE_SHAPES}, bench.build / "speed.svg")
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


def report_spark(title: str, kinds: list[str], bench: Bench) -> None:
    heading(title, "Built-in functions, MB/s", "logweld, MB/s", "Ratio")
    tasks = [(task, shape) for shape in ("pageview", "mixed", "wide") for task in kinds]
    arguments = [part for task, shape in tasks for part in (task, shape, bench.workload(shape, bench.megabytes))]
    times = bench.run_script("spark.py", jvm.jar_in(bench.build), str(min(bench.rounds, 3)), *arguments)
    for (task, shape), (peer, ours) in zip(tasks, times, strict=True):
        rates = [f"{bench.megabytes / seconds:,.0f}" for seconds in (peer, ours)]
        row(f"{shape}, {task}", *rates, f"{peer / ours:.2f}×")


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
        "files": report_files,
        "options": report_options,
        "pieces": report_pieces,
        "json": partial(report_batches, "json", ["wide", "prose"]),
        "columns": partial(report_batches, "columns", ["wide", "prose", "nested, in full"]),
        "lines": report_lines,
        "spark": partial(report_spark, "PySpark", ["json", "columns"]),
        "java": report_java,
        "hadoop": report_hadoop,
        "sql": partial(report_spark, "Spark SQL", ["binary", "string"]),
        "rank": report_rank,
        "commit": report_commit,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a release build with all of its parts")
    parser.add_argument("--mb", type=float, default=200, help="the size of each input")
    parser.add_argument("--rounds", type=int, default=9, help="the best of this many runs counts")
    parser.add_argument("--only", choices=reports)
    args = parser.parse_args()
    for name, report in reports.items():
        if args.only in (None, name):
            report(Bench(args.build.resolve(), args.mb, args.rounds))


if __name__ == "__main__":
    main()
