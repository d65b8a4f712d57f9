"""What the benchmarks share: their inputs, their timing and their tables."""

import hashlib
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

COLUMN_SHAPES = ["pageview", "mixed", "nested", "tiny"]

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


def print_means(ratios: dict[str, list[float]], *others: str) -> float:
    """`others` name each shape's ratios after the first. Returns the mean of the first."""
    first, *rest = (
        statistics.geometric_mean(each) for each in zip(*map(ratios.__getitem__, COLUMN_SHAPES), strict=True)
    )
    more = "".join(f", and {mean:.2f}× {name}" for mean, name in zip(rest, others, strict=True))
    print(f"\nGeometric mean over {', '.join(COLUMN_SHAPES)}: {first:.2f}×{more}")
    return first
