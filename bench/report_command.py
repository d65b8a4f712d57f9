"""The commands, as whole processes."""

import statistics
import subprocess
import sys
from pathlib import Path

import chart
from harness import Bench, Command, heading, row, timed
from summary import Figure

HEADLINE_SHAPES = ["pageview", "mixed", "spaced", "nested", "tiny"]
UNTUNED_SHAPES = ["access", "catalogue", "shuffled"]
OTHER_SHAPES = ["wide", "numeric", "prose", "dirty", *UNTUNED_SHAPES]
# The separator, the card's field, the amount's, and the number of fields.
CARD_SHAPES = {"cards": ("|", "7", "9", "12"), "export": (",", "4", "1", "6")}
ENGINES = ["duckdb", "polars"]


def report_command(bench: Bench) -> list[Figure]:
    sources = {shape: bench.workload(shape, bench.megabytes) for shape in HEADLINE_SHAPES + OTHER_SHAPES}
    heading("Shape", "Baseline, MB/s", "logweld, MB/s", "Ratio", "Two threads to one")
    ratios, speeds, gains = {}, {}, {}
    peak = 0.0
    for shape, source in sources.items():
        peer, one, two = bench.race([bench.baseline(shape), bench.parse(1), bench.parse(2)], source)
        ratios[shape] = peer.seconds / one.seconds
        gains[shape] = one.seconds / two.seconds
        peak = max(peak, one.peak_megabytes, two.peak_megabytes)
        speeds[shape] = bench.megabytes / peer.seconds, bench.megabytes / one.seconds
        rates = [f"{rate:,.0f}" for rate in speeds[shape]]
        row(shape, *rates, f"{ratios[shape]:.2f}×", f"{gains[shape]:.2f}×")
    chart.draw({shape: speeds[shape] for shape in HEADLINE_SHAPES}, bench.build / "speed.svg")
    print(f"\nPeak memory: at most {peak:.0f} MB (the kernel's count starts from this script's size)")
    peer, ours = bench.race([bench.baseline("mixed"), bench.parse(2)], bench.workload("mixed", 0.0025))
    print(f"A ten-line file: {ours.seconds * 1000:.1f} ms (baseline: {peer.seconds * 1000:.1f} ms)")
    headline, untuned = ([ratios[shape] for shape in shapes] for shapes in (HEADLINE_SHAPES, UNTUNED_SHAPES))
    mean = statistics.geometric_mean
    return [
        Figure("`parse`, mean of five shapes", "simdjson baseline", mean(headline), 3),
        Figure("`parse`, worst of those", "simdjson baseline", min(headline), 2),
        Figure("`parse`, mean of three untuned shapes", "simdjson baseline", mean(untuned), 2.2),
        Figure("`parse`, worst of all shapes", "simdjson baseline", min(ratios.values()), 1.5),
        Figure("`parse`, two threads", "one thread", mean(gains[shape] for shape in HEADLINE_SHAPES), 1.7),
    ]


def time_peer(engine: str, *task: str | Path) -> tuple[float, list[str]]:
    script = Path(__file__).with_name("rank_peers.py")
    *ranking, seconds = subprocess.check_output([sys.executable, script, engine, *task], text=True).splitlines()
    return float(seconds), ranking


def report_rank(bench: Bench) -> list[Figure]:
    heading("Rows, cards", "DuckDB, MB/s", "Polars, MB/s", "logweld, MB/s", "Ratio", "Two threads to one", "Peak, MB")
    figures = []
    for kind, (separator, card, amount, width) in CARD_SHAPES.items():
        for spread, cards, target in (("few", bench.scaled(100_000), 6), ("many", bench.scaled(2_000_000), 3)):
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
            figures.append(
                Figure(f"`rank`, {kind}, {spread} cards", "DuckDB or Polars", min(duckdb, polars) / one, target)
            )
    return figures
