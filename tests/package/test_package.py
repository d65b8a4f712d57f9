"""logweld as other projects take it, and the examples."""

import os
import re
import subprocess

import pytest


def run(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True, **options).stdout


def build_project(source, folder, *flags):
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", *flags)
    run("cmake", "--build", folder, "--parallel", str(os.cpu_count()))


def refusing(*packages):
    """Flags under which asking for one of these packages fails."""
    return ["-Wno-unused-cli", "-DFETCHCONTENT_FULLY_DISCONNECTED=ON"] + [
        f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in packages
    ]


@pytest.fixture
def sample(root):
    return (root / "examples/sample.log").read_text()


@pytest.fixture
def parsed(logweld, sample):
    return logweld("parse", "--zone", "Asia/Shanghai", input=sample).stdout.decode()


def test_the_readme_shows_what_the_sample_gives(root, sample, parsed):
    assert f"{sample.splitlines()[0]}\n{parsed.splitlines()[0]}\n" in (root / "README.md").read_text()


def test_the_readmes_ranking_is_what_its_command_prints(root, build):
    command, printed = re.search(
        r"scripts/run (rank .*?)\n```\n\n```text\n(.*?)```", (root / "README.md").read_text(), re.DOTALL
    ).groups()
    assert run(build / "logweld", *command.split(), cwd=root) == printed


def test_the_mapper_writes_what_the_command_does(build, sample, parsed):
    assert run(build / "examples/mapper", "Asia/Shanghai", input=sample) == parsed


@pytest.fixture(scope="module")
def installed(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", build, "--prefix", folder / "prefix")
    return (folder / "prefix").rename(folder / "moved")


def test_a_c_program_builds_through_pkg_config(root, installed, tmp_path, sample, parsed):
    folder = next(installed.glob("**/pkgconfig"))
    flags = run("pkg-config", "--cflags", "--libs", "logweld", env=os.environ | {"PKG_CONFIG_PATH": str(folder)})
    strict = ["-std=c23", "-pedantic-errors", "-Wall", "-Wextra", "-Werror", f"-Wl,-rpath,{folder.parent}"]
    run("cc", *strict, root / "examples/c/parse.c", *flags.split(), "-o", tmp_path / "parse")
    assert run(tmp_path / "parse", "Asia/Shanghai", input=sample) == parsed


def test_the_c_header_suits_callers_that_know_only_c99(installed):
    strict = ["-std=c99", "-pedantic-errors", "-Wall", "-Wextra", "-Werror", "-fsyntax-only"]
    run("cc", *strict, f"-I{installed}/include", "-xc", "-", input="#include <logweld/logweld.h>\n")


def test_a_c_project_needs_none_of_the_cores_packages(root, installed, tmp_path, sample, parsed):
    flags = refusing("simdjson", "fmt", "absl")
    build_project(root / "examples/c", tmp_path, f"-DCMAKE_PREFIX_PATH={installed}", *flags)
    assert run(tmp_path / "parse", "Asia/Shanghai", input=sample) == parsed


def test_the_c_library_exports_its_header_and_needs_no_libcurl(root, installed):
    library = next(installed.glob("**/liblogweld.so"))
    declared = set(re.findall(r"\b(logweld_\w+)\(", (root / "include/logweld/logweld.h").read_text()))
    assert set(run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library).split()) == declared
    assert "soname: [liblogweld.so.0]" in run("readelf", "--dynamic", library)
    assert "curl" not in run("ldd", library)


def test_a_separate_project_uses_the_installed_package(root, installed, tmp_path, sample):
    assert run(installed / "bin/logweld", "--version").startswith("logweld ")
    build_project(root / "examples/installed", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={installed}")
    assert run(tmp_path / "build/count_events", input=sample).splitlines() == [
        "2018-05-29 order\t1",
        "2018-05-29 pageview\t1",
        "2018-05-29 search\t1",
        "2018-05-30 pageview\t1",
    ]


@pytest.mark.slow
def test_a_parent_project_mixes_optimisation_levels(root, tmp_path, sample, parsed):
    build_project(root / "tests/package", tmp_path, *refusing("GTest", "benchmark", "CLI11"))
    assert run(tmp_path / "mixed", input=sample) == '{"time_log":0,"active_name":"e","a":1}\n' + parsed


def test_a_build_without_tests_needs_no_test_library(root, tmp_path):
    output = run("cmake", "-S", root, "-B", tmp_path, "-GNinja", "-DBUILD_TESTING=OFF", *refusing("GTest", "benchmark"))
    assert "fetching" not in output


def readmes_program(root):
    """Its snippet in a function, and what that prints for its first line."""
    readme = (root / "README.md").read_text()
    line, printed = re.search(r"```text\n(.*)\n(.*)", readme).groups()
    include, code = re.search(r"```cpp\n(.*?)\n(.*?)```", readme, re.DOTALL).groups()
    return f'{include}\nint main() {{ std::string out, line = R"({line})"; {code} fmt::print("{{}}", out); }}', printed


@pytest.mark.slow
def test_the_manuals_programs_print_what_it_says(root, tmp_path):
    page = "".join(path.read_text() for path in sorted((root / "docs").glob("*.md")))
    programs = re.findall(r"```cpp\n(#include.*?)```\n\n```text\n(.*?)```", page, re.DOTALL)
    programs.append(readmes_program(root))
    project = f'cmake_minimum_required(VERSION 4.4)\nproject(manual CXX)\nadd_subdirectory("{root}" logweld)\n'
    for number, (code, _) in enumerate(programs):
        (tmp_path / f"{number}.cpp").write_text(code)
        project += f"add_executable(p{number} {number}.cpp)\ntarget_link_libraries(p{number} logweld::io)\n"
    (tmp_path / "CMakeLists.txt").write_text(project)
    build_project(tmp_path, tmp_path / "build", "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0")
    assert len(programs) == 6
    for number, (_, printed) in enumerate(programs):
        assert run(tmp_path / f"build/p{number}", cwd=root) == printed
