"""Follows the manual's pages as their reader would."""

import fnmatch
import os
import re
import shutil
import sys
from pathlib import Path

from support import BUILD, EXAMPLES, SOURCE, succeed


def blocks_of(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", (SOURCE / page).read_text(), re.MULTILINE | re.DOTALL)


def test_the_readme_example_runs():
    shutil.copytree(EXAMPLES, "examples")
    (code,) = [text for language, text in blocks_of("README.md") if language == "python"]
    assert succeed(sys.executable, "-c", code + "print(mask.shape, rows['a'].shape)") == "(1080, 1920) (1000,)\n"


def test_the_python_page_prints_what_it_says():
    blocks = blocks_of("docs/python.md")
    code, said = ("".join(text for language, text in blocks if language == kind) for kind in ("python", "text"))
    assert succeed(sys.executable, "-c", code) == said != ""


def test_the_testbench_page_prints_what_it_says_and_quotes_the_examples():
    succeed("cmake", "--install", BUILD, "--prefix", "prefix")
    prefix = Path("prefix").absolute()
    path = os.pathsep.join([str(prefix / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])
    quoted = {"systemverilog": "testbench.sv", "python": "testbench.py"}
    printed = []
    for language, text in blocks_of("docs/testbench.md"):
        if language == "sh":
            printed = succeed(
                "bash", "-ec", text, PREFIX=str(prefix), PATH=path, MAKEFLAGS="OPT_FAST=-O0 OPT_GLOBAL=-O0"
            )
        elif language == "text":
            for line in text.splitlines():
                assert fnmatch.filter(printed.splitlines(), line.replace("...", "*")), printed
        else:
            for piece in re.split(r" *\.\.\.\n", text):
                assert piece in Path(quoted[language]).read_text()
    assert len(Path("operands.hex").read_text().splitlines()) == 1000
