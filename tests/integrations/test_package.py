import subprocess
import sys

import pytest

from memories.export.python_snippet import snippet
from memories.strategies import REGISTRY, create
from memories.teaching.plugins import load
from tests.strategies.support import OURS
from tests.support import ROOT

OWN_STRATEGY = """
from memories import Memory

class Window(Memory):
    name = "first_turn_only"

    def recall(self, query):
        return self.keep(self.turns[:1])
"""


def test_the_library_loads_neither_gradio_nor_torch():
    code = (
        "import sys; from memories import *; Window().save(Turn('Hi')); Vector()\n"
        "assert not {'gradio', 'torch', 'langchain_classic', 'langchain'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    "spec",
    [
        *OURS,
        'summary:every=2,prompt="Keep \\"names\\".\\nIt\'s {all}."',
        "keyword:words=name",
        "combined:of=keyword(words='my name')|summary(preset=legal),max_tokens=90",
    ],
)
def test_copy_as_python_runs_with_the_lanes_settings(spec, llm, capsys):
    namespace = {"llm": llm, "tools": []}
    exec(snippet(spec).replace("\n#   ", "\n"), namespace)  # the commented part too
    assert namespace["memory"].settings == create(spec).settings
    assert ("Priya" in capsys.readouterr().out) == (spec != "none")
    assert llm.calls


def test_copy_as_python_imports_a_plugin_from_its_own_file(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_STRATEGY)
    load(tmp_path / "mine.py")
    try:
        assert "from mine import Window\n" in snippet("first_turn_only")
    finally:
        del REGISTRY["first_turn_only"]
