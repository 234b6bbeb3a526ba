"""Every example in the documentation runs, and prints what the page says."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

from pyharness.stats import interval

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```$", re.MULTILINE | re.DOTALL)
    found = {page.name: pattern.findall(page.read_text()) for page in PAGES}
    return [pytest.param(blocks, id=name) for name, blocks in found.items() if blocks]


@pytest.mark.parametrize("blocks", examples("pycon"))
def test_python(blocks):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "page", None, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.attempted
    assert not results.failed


def test_docstrings():
    assert tuple(doctest.testmod(interval)) == (0, 2)


@pytest.mark.parametrize("blocks", examples("console"))
def test_shell(blocks, tmp_path):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for command, expected in re.findall(
        r"^\$ (.*)\n((?:[^$].*\n|\n)*)", "".join(blocks), re.MULTILINE
    ):
        assert (
            subprocess.check_output(command, shell=True, cwd=tmp_path, env=env, text=True)
            == expected
        )


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\((?!http)([^)#\s]+\.\w+)", page.read_text()):
            assert (page.parent / link).exists(), (page.name, link)
