"""The packages in dist/, in a chroot that has glibc 2.17, Python and Java 8, and no other library or zone database."""

import gzip
import re
import shutil
import subprocess
import zipfile

import pytest

pytestmark = pytest.mark.packaged

GLIBC = {"ld-linux-x86-64", "libc", "libdl", "libm", "libpthread", "librt"}
LINKED = {"abseil", "fmtlib", "gcc", "libhiredis", "simdjson", "xxhash"}
LINE = "2018-05-29 17:03:20.586|搜索|{user_id:'0921'}\n"
JSON = '{"time_log":1527584600586,"active_name":"搜索","user_id":"0921"}\n'
ENTER = 'for each in dev proc; do mount --rbind /$each "$0/$each"; done; exec chroot "$0" "$@"'


@pytest.fixture(scope="module")
def chroot(root, tmp_path_factory):
    top = tmp_path_factory.mktemp("chroot")
    for folder in ("dev", "proc", "tmp", "usr/lib64", "lib64"):
        (top / folder).mkdir(parents=True)
    glibc = root / "build/toolchain/x86_64-conda-linux-gnu/sysroot"
    for library in [*glibc.glob("lib64/*.so.[0-9]")]:
        if library.name.split(".")[0] in GLIBC | {"libutil"}:
            shutil.copy(library, top / "lib64")
    shutil.copytree(glibc / "usr/lib64/gconv", top / "usr/lib64/gconv")
    subprocess.run(["cp", "-a", "--reflink=auto", root / "build/old-cluster", top / "opt"], check=True)
    shutil.copy(next(root.glob("dist/*.jar")), top / "logweld.jar")
    wheel = next(root.glob("dist/*.whl"))
    install = ["pip", "install", "--quiet", "--no-deps", "--target", top / "site", wheel]
    subprocess.run([root / "build/venv/bin/python", "-m", *install], check=True)
    (top / "log.gz").write_bytes(gzip.compress(LINE.encode("GBK")))

    def run(*command, **variables):
        enter = ["unshare", "--map-root-user", "--mount", "sh", "-c", ENTER, top]
        variables |= {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "PYTHONPATH": "/site", "PYTHONUTF8": "1"}
        return subprocess.run([*enter, *command], env=variables, capture_output=True, text=True)

    run.top = top
    return run


ZONES = {"TZDIR": "/opt/share/zoneinfo"}
PYTHON = "/opt/bin/python3"
READ = "import logweld; print(logweld.read('/log.gz', zone='Asia/Shanghai', encoding='GBK').ddl)"


def test_the_chroot_is_old(chroot):
    assert chroot(PYTHON, "-c", "import os; print(os.confstr('CS_GNU_LIBC_VERSION'))").stdout == "glibc 2.17\n"


def test_the_command(chroot):
    program = next(chroot.top.glob("site/logweld.scripts/logweld")).relative_to(chroot.top)
    command = [f"/{program}", "parse", "/log.gz", "--encoding=GBK", "--zone=Asia/Shanghai"]
    assert chroot(*command, **ZONES).stdout == JSON
    lacking = chroot(*command)
    assert (lacking.returncode, lacking.stdout) == (2, "") and "no zone database" in lacking.stderr
    assert chroot(*command[:-1], "--zone=local").returncode == 2


def test_python(chroot):
    assert chroot(PYTHON, "-c", READ, **ZONES).stdout == "time_log timestamp, active_name string, user_id string\n"
    assert "no zone database" in chroot(PYTHON, "-c", READ).stderr


def test_java_8(chroot, root):
    manual = (root / "docs/java.md").read_text()
    code, printed = re.search(r"```java\n(import.*?)```\n\n```text\n(.*?)```", manual, re.DOTALL).groups()
    (chroot.top / "Example.java").write_text(code)
    assert "1.8." in chroot("/opt/bin/java", "-version").stderr
    assert chroot("/opt/bin/javac", "-cp", "/logweld.jar", "/Example.java").returncode == 0
    command = ["/opt/bin/java", "-cp", "/logweld.jar:/", "Example"]
    assert chroot(*command, **ZONES).stdout == printed
    assert "no zone database" in chroot(*command).stderr


@pytest.mark.parametrize(
    ("kind", "licences"), [("jar", LINKED), ("whl", LINKED | {"cli11", "isa-l", "pybind11", "zstd"})]
)
def test_it_carries_each_library_and_its_licence(root, tmp_path, kind, licences):
    with zipfile.ZipFile(next(root.glob(f"dist/*.{kind}"))) as archive:
        archive.extractall(tmp_path)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.stem for path in files if "licenses" in path.parts and path.stat().st_size > 500} >= licences
    natives = [path for path in files if path.read_bytes().startswith(b"\x7fELF")]
    assert len(natives) >= 2
    for native in natives:
        dynamic = subprocess.check_output(["readelf", "--dynamic", native], text=True)
        needed = set(re.findall(r"Shared library: \[(.*)\]", dynamic)) - {path.name for path in natives}
        assert {name.split(".")[0] for name in needed} <= GLIBC
        for folders in re.findall(r"Library r\w*path: \[(.*)\]", dynamic):
            assert all(folder.startswith("$ORIGIN") for folder in folders.split(":"))
