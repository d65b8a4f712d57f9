import gzip
import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import jvm
from servers import RedisServer

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("LOGWELD_BUILD", ROOT / "build/test")).resolve()

# An installed package is tested as it is, and otherwise the build's.
if importlib.util.find_spec("logweld") is None:
    os.environ["PYTHONPATH"] = str(BUILD / "python")
    sys.path.append(os.environ["PYTHONPATH"])


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture(scope="session")
def program(build):
    return build / "logweld"


@pytest.fixture(scope="session")
def jar(build):
    return jvm.jar_in(build)


@pytest.fixture
def logweld(program, tmp_path, monkeypatch):
    """Runs the command in an empty folder, which is also the test's working folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args, input=b"", **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        if "stdin" not in options:
            streams["input"] = input.encode() if isinstance(input, str) else input
        return subprocess.run([program, *args], timeout=300, check=False, **streams | options)

    return run


@pytest.fixture
def parse(logweld):
    """`logweld parse` for lines such as `view|{"a":1}`."""
    return lambda *args, **options: logweld("parse", "--separator", "|", "--layout", "e,p:json", *args, **options)


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path / "redis", "--unixsocket", "socket") as running:
        yield running


@pytest.fixture(scope="session")
def netease():
    """A real log, the options for it, and the records that a Hadoop job made of it."""
    folder = Path(os.environ.get("LOGWELD_TEST_DATA", ROOT.parent / "shared/data")) / "netease"
    if not folder.exists():
        pytest.skip("the netease logs are not in LOGWELD_TEST_DATA")
    lines, output = (
        gzip.decompress((folder / name).read_bytes()) for name in ("input.log.gz", "hadoop-output.jsonl.gz")
    )
    records = [json.loads(row) for row in output.splitlines()]
    assert len(records) == 10_920
    return lines, {"zone": "Asia/Shanghai", "layout": "time_tag:time,active_name,payload:json"}, records
