"""The C++ classes, the C ABI and Redis."""

import json
import socket
import subprocess
import sys
import tempfile

from harness import Bench, Command, heading, row
from summary import Figure

# The pieces that have a target.
TARGETS = {
    "time_parser": 15,
    "time_parser, unsorted": 5,
    "splitter": 2,
    "C ABI, one line": 0.95,
    "C ABI, 1,000 lines": 0.95,
}


def report_pieces(bench: Bench) -> list[Figure]:
    inputs = [bench.workload("mixed", 10), bench.workload("cards", 10)]
    flags = ["format=json", "min_time=0.05", "enable_random_interleaving=true", f"repetitions={bench.rounds}"]
    output = subprocess.check_output([bench.build / "bench/pieces", *inputs, *(f"--benchmark_{f}" for f in flags)])
    tasks: dict[str, dict[str, list[float]]] = {}
    for run in sorted(json.loads(output)["benchmarks"], key=lambda run: run["family_index"]):
        if run["run_type"] == "iteration":
            task, runner = run["run_name"].split("/")
            tasks.setdefault(task, {}).setdefault(runner, []).append(run["cpu_time"])
    heading("Piece and peer", "Peer, ns", "logweld, ns", "Ratio")
    figures = []
    for task, runners in tasks.items():
        ours = min(runners.pop("logweld"))
        for peer, times in runners.items():
            row(f"{task}; {peer}", f"{min(times):.1f}", f"{ours:.1f}", f"{min(times) / ours:.2f}×")
            if task in TARGETS:
                figures.append(Figure(task, peer, min(times) / ours, TARGETS[task]))
    return figures


def report_commit(bench: Bench) -> list[Figure]:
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
    figures = []
    for kind, *seconds in (line.split("\t") for line in output.splitlines()):
        peer, ours, longest = map(float, seconds)
        row(kind, f"{peer:.2f}", f"{ours:.2f}", f"{peer / ours:.2f}×", f"{longest * 1000:.1f}")
        figures.append(Figure(f"Redis commit, {kind}", "pipelined `ZINCRBY`", peer / ours, 1))
    return figures
