"""Python and Spark. Each is timed in a process of its own."""

import statistics

import jvm
from harness import COLUMN_SHAPES, Bench, heading, print_means, row
from summary import Figure


def report_batches(task: str, target: float, other_shapes: list[str], bench: Bench) -> list[Figure]:
    heading(f"To {task}", "DuckDB, MB/s", "Polars, MB/s", "logweld, MB/s", "Ratio", "Ratio, keeping the table")
    ratios = {}
    for shape in COLUMN_SHAPES + other_shapes:
        source = bench.workload(shape.split(",")[0], bench.megabytes / 2)
        released, kept = bench.run_script("batches.py", task.lower(), source, shape, str(bench.rounds))
        ratios[shape] = [min(peers) / ours for *peers, ours in (released, kept)]
        rates = [f"{bench.megabytes / 2 / seconds:,.0f}" for seconds in released]
        row(shape, *rates, *(f"{ratio:.2f}×" for ratio in ratios[shape]))
    return [Figure(f"Python, Arrow to {task}", "DuckDB or Polars", print_means(ratios, "keeping the table"), target)]


def report_lines(bench: Bench) -> list[Figure]:
    heading("One line from Python", "orjson, ns", "logweld, ns", "Ratio", "Ratio, on bytes")
    ratios = {}
    for shape in [*COLUMN_SHAPES, "wide", "prose"]:
        texts, data = bench.run_script("lines.py", bench.workload(shape, bench.megabytes / 20), str(bench.rounds))
        ratios[shape] = [peer / ours for peer, ours in (texts, data)]
        row(shape, *(f"{seconds * 1e9:,.0f}" for seconds in texts), *(f"{ratio:.2f}×" for ratio in ratios[shape]))
    return [Figure("Python, one line", "orjson", print_means(ratios, "on bytes"), 5)]


def report_spark(title: str, target: float, kinds: list[str], bench: Bench) -> list[Figure]:
    heading(title, "Built-in functions, MB/s", "logweld, MB/s", "Ratio")
    tasks = [(task, shape) for shape in ("pageview", "mixed", "wide") for task in kinds]
    arguments = [part for task, shape in tasks for part in (task, shape, bench.workload(shape, bench.megabytes))]
    times = bench.run_script("spark.py", jvm.jar_in(bench.build), str(min(bench.rounds, 3)), *arguments)
    ratios: dict[str, list[float]] = {task: [] for task in kinds}
    for (task, shape), (peer, ours) in zip(tasks, times, strict=True):
        rates = [f"{bench.megabytes / seconds:,.0f}" for seconds in (peer, ours)]
        row(f"{shape}, {task}", *rates, f"{peer / ours:.2f}×")
        ratios[task].append(peer / ours)
    return [
        Figure(f"{title}, {task}", "built-in functions", statistics.geometric_mean(ratios[task]), target)
        for task in kinds
    ]
