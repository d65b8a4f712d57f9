#!/usr/bin/env python3
"""Time logweld beside its peers, and print the ratios. scripts/bench builds what this needs and runs it."""

import argparse
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from harness import Bench
from report_command import report_command, report_rank
from report_files import report_files
from report_java import report_hadoop, report_java
from report_native import report_commit, report_pieces
from report_options import report_options
from report_python import report_batches, report_lines, report_spark
from summary import Figure, print_summary

REPORTS: dict[str, Callable[[Bench], list[Figure]]] = {
    "command": report_command,
    "files": report_files,
    "options": report_options,
    "rank": report_rank,
    "commit": report_commit,
    "pieces": report_pieces,
    "json": partial(report_batches, "JSON", 6, ["wide", "prose"]),
    "columns": partial(report_batches, "columns", 3, ["wide", "prose", "nested, in full"]),
    "lines": report_lines,
    "java": report_java,
    "spark": partial(report_spark, "PySpark", 2.5, ["json", "columns"]),
    "sql": partial(report_spark, "Spark SQL", 5, ["binary", "string"]),
    "hadoop": report_hadoop,
}
PER_CALL = {"pieces", "lines", "java"}
SMALL_MEGABYTES = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a release build with all of its parts")
    parser.add_argument("--mb", type=float, default=200, help="the size of each large input")
    parser.add_argument("--rounds", type=int, default=9, help="the best of this many runs counts")
    parser.add_argument("--only", choices=REPORTS, nargs="+", default=list(REPORTS))
    args = parser.parse_args()
    small: list[Figure] = []
    large: list[Figure] = []
    for name in args.only:
        if name not in PER_CALL and args.mb > SMALL_MEGABYTES:
            with redirect_stdout(io.StringIO()):
                small += REPORTS[name](Bench(args.build.resolve(), SMALL_MEGABYTES, args.rounds))
        large += REPORTS[name](Bench(args.build.resolve(), args.mb, args.rounds))
    print_summary(small, large)


if __name__ == "__main__":
    main()
