#!/usr/bin/env python3
"""Add a log file, or a folder of them, to a Parquet dataset that is partitioned by day.

The dataset's files are named after the log, so a second run replaces what the first one wrote, and leaves other logs'
rows alone. A run that fails on a bad line changes nothing.
"""

import argparse
import hashlib
import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset

import logweld

# Each run must write the same columns, so they are not inferred.
SCHEMA = "time_log timestamp, day string, active_name string, user_id string, req_url string"


def add_log(log: Path, dataset: Path, zone: str) -> logweld.Counters:
    reader = logweld.read(log, SCHEMA, zone=zone, day="day")
    name = hashlib.sha256(bytes(log.resolve())).hexdigest()[:16]
    dataset.mkdir(parents=True, exist_ok=True)
    # Readers pass over a folder whose name starts with "_".
    with tempfile.TemporaryDirectory(prefix="_draft-", dir=dataset) as draft:
        pyarrow.dataset.write_dataset(
            pa.RecordBatchReader.from_stream(reader),
            draft,
            format="parquet",
            partitioning=["day"],
            partitioning_flavor="hive",
            basename_template=f"{name}-{{i}}.parquet",
            min_rows_per_group=100_000,
        )
        stale = set(dataset.glob(f"day=*/{name}-*.parquet"))
        for file in list(Path(draft).glob("day=*/*.parquet")):
            place = dataset / file.relative_to(draft)
            place.parent.mkdir(exist_ok=True)
            stale.discard(file.replace(place))
    for file in stale:
        file.unlink()
    return reader.counters


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--zone", required=True, help="the zone of the log's times, such as Asia/Shanghai")
    print(add_log(**vars(parser.parse_args())))
