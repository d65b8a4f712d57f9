"""Hadoop, HBase and Hive. Some of their servers cannot be told where to listen, so they get no network but loopback."""

import socket
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

import jvm
from servers import wait_until

HERE = Path(__file__).parent
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
OPENED = """java.io java.lang java.lang.reflect java.net java.nio java.util java.util.concurrent
java.util.concurrent.atomic jdk.internal.misc jdk.internal.ref sun.nio.ch"""
JAVA = [
    jvm.JAVA_17 / "bin/java",
    *QUICK_START,
    *(f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in OPENED.split()),
]
LOGGING = """log4j.rootLogger=WARN,out
log4j.logger.org.apache.hadoop.mapreduce.Job=INFO
log4j.logger.org.apache.hadoop.mapreduce.JobSubmitter=INFO
log4j.appender.out=org.apache.log4j.ConsoleAppender
log4j.appender.out.target=System.err
log4j.appender.out.layout=org.apache.log4j.SimpleLayout
"""


@pytest.fixture(scope="session", autouse=True)
def only_loopback():
    assert [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))] == [], (
        "run these through scripts/test --all"
    )


@pytest.fixture(scope="session")
def engine(tmp_path_factory, jar):
    """`engine(profile, SOURCE...)` is a new folder, and a class path that has it, the engine and those programs."""

    def make(profile, *sources):
        folder = tmp_path_factory.mktemp(profile)
        (folder / "log4j.properties").write_text(LOGGING)
        classes = jvm.class_path(profile)
        programs = jvm.compile_to_jar(
            folder / "programs.jar", [HERE / name for name in sources], f"{classes}:{jar}", "-proc:none"
        )
        return Engine(folder, f"{folder}:{classes}", programs)

    return make


@dataclass
class Engine:
    folder: Path
    classes: str
    programs: Path

    def configure(self, name, settings):
        properties = "".join(
            f"<property><name>{key}</name><value>{escape(str(value))}</value></property>"
            for key, value in settings.items()
        )
        (self.folder / name).write_text(f"<configuration>{properties}</configuration>")

    def command(self, *arguments):
        return [*JAVA, f"-Djava.io.tmpdir={self.folder}", "-cp", f"{self.classes}:{self.programs}", *arguments]

    @contextmanager
    def serve(self, *arguments):
        with (
            (self.folder / "server.log").open("w") as log,
            subprocess.Popen(self.command(*arguments), cwd=self.folder, stdout=log, stderr=log) as server,
        ):
            try:
                yield server
            finally:
                server.kill()


@dataclass
class Hadoop:
    """Runs what the `hadoop` script would. Jobs run in their driver's process, unless they ask for YARN."""

    engine: Engine
    jar: Path
    on_yarn = (
        "-Dmapreduce.framework.name=yarn",
        "-Dyarn.app.mapreduce.am.scheduler.heartbeat.interval-ms=100",
        *(
            f"-D{name}={' '.join(QUICK_START)}"
            for name in ("yarn.app.mapreduce.am.command-opts", "mapreduce.map.java.opts", "mapreduce.reduce.java.opts")
        ),
    )

    def run(self, *arguments, classes="", flags=()):
        path = f"{self.engine.folder}/conf:{self.engine.classes}:{classes}".rstrip(":")
        return subprocess.run(
            [*JAVA, *flags, "-cp", path, *map(str, arguments)], capture_output=True, text=True, timeout=300
        )

    def job(self, name, *paths, generic=(), settings=None, classes="", flags=(), **options):
        properties = {
            "mapreduce.framework.name": "local",
            "mapreduce.client.completion.pollinterval": 50,
            "mapreduce.client.progressmonitor.pollinterval": 50,
        }
        properties |= (settings or {}) | {f"logweld.{name}": value for name, value in options.items()}
        defined = [f"-D{name}={value}" for name, value in properties.items()]
        return self.run(
            "org.apache.hadoop.util.RunJar",
            self.jar,
            f"logweld.hadoop.{name}",
            *defined,
            *generic,
            *paths,
            classes=classes,
            flags=flags,
        )

    def fs(self, *arguments):
        done = self.run("org.apache.hadoop.fs.FsShell", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture(scope="session")
def hadoop(engine, jar):
    made = engine("hadoop", "Cluster.java", "FailingOnceMapper.java", "OwnJob.java")
    with made.serve("Cluster") as server:
        wait_until(lambda: server.poll() is not None or (made.folder / "conf/core-site.xml").exists(), 300)
        assert server.poll() is None, (made.folder / "server.log").read_text()
        yield Hadoop(made, jar)
