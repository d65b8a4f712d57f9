"""The jar beside fastjson2, and beside a hand-written Hadoop job."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import orjson

import jvm
from harness import COLUMN_SHAPES, Bench, Command, heading, print_means, row
from summary import Figure


def class_path(bench: Bench, *profiles: str) -> str:
    """With the benchmarks' own classes, which it compiles."""
    everything = ":".join([str(jvm.jar_in(bench.build)), *map(jvm.class_path, ("bench", "hadoop"))])
    sources = sorted(Path(__file__).with_name("java").glob("*.java"))
    programs = jvm.compile_to_jar(bench.build / "java/bench.jar", sources, everything, "-proc:full")
    return ":".join([str(programs), str(jvm.jar_in(bench.build)), *map(jvm.class_path, profiles)])


def report_java(bench: Bench) -> list[Figure]:
    heading("One line from Java", "fastjson2, ns", "logweld, ns", "Ratio")
    classes, results = class_path(bench, "bench"), bench.build / "java/jmh.json"
    milliseconds = max(1, bench.scaled(500))
    ratios = {}
    for shape in [*COLUMN_SHAPES, "wide", "prose"]:
        flags = (
            f"-bm avgt -tu ns -f 1 -foe true -v SILENT -wi 4 -w {milliseconds}ms -i {bench.rounds} -r {milliseconds}ms"
        )
        source = bench.workload(shape, bench.megabytes / 20)
        command: Command = ["java", "-cp", classes, "org.openjdk.jmh.Main", *flags.split(), "-p", f"file={source}"]
        subprocess.run([*command, "-rf", "json", "-rff", results], capture_output=True, check=True)
        peer, ours = (min(each["primaryMetric"]["rawData"][0]) for each in json.loads(results.read_text()))
        ratios[shape] = [peer / ours]
        row(shape, f"{peer:,.0f}", f"{ours:,.0f}", f"{peer / ours:.2f}×")
    return [Figure("Java, one line", "fastjson2", print_means(ratios), 4)]


def digest(folder: Path) -> int:
    """Of the records' values, in any order. The old job leaves out nulls."""
    total = 0
    for part in folder.glob("part-*"):
        with part.open("rb") as lines:
            records = (
                {name: value for name, value in orjson.loads(line).items() if value is not None} for line in lines
            )
            total += sum(hash(orjson.dumps(record, option=orjson.OPT_SORT_KEYS)) for record in records)
    return total


def report_hadoop(bench: Bench) -> list[Figure]:
    megabytes = bench.megabytes * 5
    heading(f"A Hadoop job of {megabytes:,.0f} MB", "Old job, s", "logweld, s", "Ratio")
    java: Command = [
        jvm.JAVA_17 / "bin/java",
        "-Duser.timezone=Asia/Shanghai",
        "-cp",
        class_path(bench, "bench", "hadoop"),
    ]
    polling = ["-Dmapreduce.client.completion.pollinterval=50", "-Dmapreduce.client.progressmonitor.pollinterval=50"]
    ratios = []
    for shape in ("pageview", "wide"):
        with tempfile.TemporaryDirectory(dir=bench.build) as folder:
            source, output = Path(folder, "log"), Path(folder, "out")
            source.write_bytes(bench.workload(shape, bench.megabytes).read_bytes() * 5)
            times: dict[str, list[float]] = {"bench.OldJob": [], "logweld.hadoop.ParseJob": []}
            digests = set()
            for turn in range(min(bench.rounds, 3)):
                for job, seconds in times.items():
                    start = time.perf_counter()
                    subprocess.run([*java, job, *polling, source, output], capture_output=True, check=True)
                    seconds.append(time.perf_counter() - start)
                    if turn == 0:
                        digests.add(digest(output))
                    shutil.rmtree(output)
        if len(digests) != 1:
            sys.exit(f"the outputs differ on {shape}")
        peer, ours = map(min, times.values())
        row(shape, f"{peer:.1f}", f"{ours:.1f}", f"{peer / ours:.2f}×")
        ratios.append(peer / ours)
    return [Figure("Hadoop, a whole job", "the old job", statistics.geometric_mean(ratios), 4)]
