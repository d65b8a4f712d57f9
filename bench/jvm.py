#!/usr/bin/env python3
"""Java for the benchmarks and the tests. `jvm.py PROFILE...` fetches those class paths ahead of time."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The engines run on it. Debian has it beside whichever is the default.
JAVA_17 = next(Path("/usr/lib/jvm").glob("java-17-openjdk-*"), Path("java-17-is-not-installed"))


def class_path(profile: str) -> str:
    """The jars of a profile of java/engines/pom.xml."""
    pom, saved = ROOT / "java/engines/pom.xml", ROOT / "build/class-paths" / profile
    if not saved.exists() or saved.stat().st_mtime < pom.stat().st_mtime:
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath"
        options = [f"-P{profile}", f"-Dmdep.outputFile={saved}", "-Dmdep.regenerateFile"]
        subprocess.run(["mvn", "--batch-mode", "--quiet", "--file", pom, *options, goal], stdout=sys.stderr, check=True)
    return saved.read_text()


def jar_in(build: Path) -> Path:
    return next((build / "java/target").glob("logweld-*.jar"))


def compile_to_jar(jar: Path, sources: list[Path], classes: str, *options: str) -> Path:
    """Any warning fails, as in the product's own build."""
    folder = jar.with_suffix("")
    shutil.rmtree(folder, ignore_errors=True)
    lint = ["-Xlint:all,-classfile,-path,-processing", "-Werror"]
    subprocess.run(["javac", "--release", "17", *lint, *options, "-cp", classes, "-d", folder, *sources], check=True)
    subprocess.run(["jar", "--create", "--file", jar, "-C", folder, "."], check=True)
    return jar


if __name__ == "__main__":
    for name in sys.argv[1:]:
        class_path(name)
