"""The Python package as pip installs it. scripts/test --all runs this in a new environment for each way to install."""

import importlib.metadata
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import logweld


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_print_what_the_page_says(root, tmp_path, page):
    shutil.copytree(root / "examples", tmp_path / "examples")
    examples = re.findall(r"```python\n([^`]*)```\n\n```text\n(.*?)```", (root / page).read_text(), re.DOTALL)
    assert len(examples) == (root / page).read_text().count("```python") > 0
    for code, printed in examples:
        assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == printed


@pytest.mark.installed
def test_it_brings_the_command_and_its_types_and_requires_nothing():
    assert Path(logweld.__file__).is_relative_to(sys.prefix)
    version = importlib.metadata.version("logweld")
    assert subprocess.check_output([f"{sys.prefix}/bin/logweld", "--version"], text=True) == f"logweld {version}\n"
    assert logweld.__version__ == version
    assert {"py.typed", "_native.pyi"} <= {file.name for file in importlib.metadata.files("logweld")}
    assert all("extra ==" in requirement for requirement in importlib.metadata.requires("logweld"))
