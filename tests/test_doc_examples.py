"""Every Python block in the README and the docs runs. A page's blocks share one namespace."""

import re
from textwrap import dedent
from unittest.mock import patch

import pytest

from memories.strategies import REGISTRY
from tests.strategies.support import Scripted
from tests.support import ROOT

BLOCK = re.compile(r"^( *)```python\n(.*?)^\1```", re.DOTALL | re.MULTILINE)
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    namespace = {"__name__": __name__, "llm": Scripted()}
    with patch.dict(REGISTRY):  # an example may register a strategy
        for block in BLOCK.finditer(text):
            lines_before = "\n" * text.count("\n", 0, block.start(2))  # for true line numbers
            exec(compile(lines_before + dedent(block[2]), str(page), "exec"), namespace)
