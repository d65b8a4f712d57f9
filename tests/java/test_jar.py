"""The jar as a file, and its JUnit tests on each Java."""

import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

import jvm

JAVAS = {"17": jvm.JAVA_17 / "bin/java", "default": Path(shutil.which("java"))}
each_java = pytest.mark.parametrize("java", JAVAS.values(), ids=JAVAS)
LOADERS = Path(__file__).with_name("Loaders.java")


def run(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600, **options)


@each_java
def test_the_binding_passes_its_tests_with_no_complaint_about_jni(root, build, java):
    reports = build / "java/target/surefire-reports"
    shutil.rmtree(reports, ignore_errors=True)
    tests = run(
        "mvn",
        "--batch-mode",
        "--file",
        root / "java/pom.xml",
        f"-Dcmake.build={build}",
        f"-Djvm={java}",
        "surefire:test",
    )
    assert tests.returncode == 0, tests.stdout
    assert int(re.findall(r"Tests run: (\d+)", tests.stdout)[-1]) > 210
    # The JVM writes its warnings past the test runner, which keeps them in these files.
    said = tests.stdout + "".join(path.read_text() for path in reports.glob("*.dump*"))
    assert not re.findall(r".*(?:in native method|JNI local refs).*", said)


def test_it_is_java_8_bytecode_with_no_other_projects_classes(jar):
    with zipfile.ZipFile(jar) as archive:
        classes = [name for name in archive.namelist() if name.endswith(".class")]
        assert {archive.read(name)[6:8] for name in classes} == {(52).to_bytes(2)}
    assert all(name.startswith("logweld/") for name in classes)


def test_it_carries_each_library_that_a_machine_with_java_may_lack(jar, tmp_path):
    shutil.unpack_archive(jar, tmp_path, "zip")
    library = next(tmp_path.glob("logweld/native/*/liblogweld_jni.so"))
    found = dict(re.findall(r"(\S+) => (\S+)", run("ldd", library).stdout))
    outside = {name.split(".")[0] for name, path in found.items() if Path(path).parent != library.parent}
    assert outside <= {"libc", "libm", "libdl", "libpthread", "libgcc_s", "libstdc++"}
    exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library).stdout.split()
    assert [name for name in exported if not name.startswith("Java_logweld_")] == ["JNI_OnLoad"]


@each_java
def test_it_loads_under_several_class_loaders_and_leaves_nothing_behind(jar, java, tmp_path):
    used = run(java, "-Xcheck:jni", "--enable-native-access=ALL-UNNAMED", f"-Djava.io.tmpdir={tmp_path}", LOADERS, jar)
    assert used.stdout.split() == ['{"a":1}'] * 3 + ["collected"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("remedy", ["none", "property", "variable"])
def test_a_noexec_temporary_folder_needs_another(jar, tmp_path, remedy):
    (noexec := tmp_path / "noexec").mkdir()
    if run("unshare", "--map-root-user", "--mount", "true").returncode != 0:
        pytest.skip("this user may not make a mount namespace")
    mount = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        'mount -t tmpfs -o noexec none "$0" && exec "$@"',
        noexec,
    ]
    flags = [f"-Djava.io.tmpdir={noexec}", *([f"-Dlogweld.tmpdir={tmp_path}"] if remedy == "property" else [])]
    variables = {"LOGWELD_TMPDIR": str(tmp_path)} if remedy == "variable" else {}
    used = run(*mount, "java", *flags, LOADERS, jar, env=os.environ | variables)
    assert (used.returncode == 0) == (remedy != "none")
    assert ("name another in -Dlogweld.tmpdir" if remedy == "none" else "collected") in used.stdout


def test_the_manuals_program_prints_what_it_says(root, jar, tmp_path):
    code, printed = re.search(
        r"```java\n(import.*?)```\n\n```text\n(.*?)```", (root / "docs/java.md").read_text(), re.S
    ).groups()
    (tmp_path / "Example.java").write_text(code)
    assert run("java", "--enable-native-access=ALL-UNNAMED", "-cp", jar, tmp_path / "Example.java").stdout == printed


def test_the_readmes_snippet_prints_its_first_line(root, jar, tmp_path):
    readme = (root / "README.md").read_text()
    line, printed = re.search(r"```text\n(.*)\n(.*\n)", readme).groups()
    code = re.search(r"```java\n(.*?)```", readme, re.S)[1]
    main = f"public static void main(String[] arguments) {{ String line = {json.dumps(line)}; {code} }}"
    (tmp_path / "Example.java").write_text(f"import logweld.*; class Example {{ {main} }}")
    assert run("java", "--enable-native-access=ALL-UNNAMED", "-cp", jar, tmp_path / "Example.java").stdout == printed
