"""Chinese conversations that were saved while our wording was all English. The files were written
by the code of commits 04878ea (format version 1) and 403effa (version 2), with numbered answers."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from memories.comparison import Assistant, Comparison
from memories.formats import read_chat
from memories.integrations.sessions import Sessions
from memories.models.saved_answers import SavedAnswers
from memories.stores import open_store
from tests.strategies.support import Scripted

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("version", [1, 2])
def test_a_comparison_opens_with_every_answer(version):
    chat = read_chat((RELEASED / f"chinese-version-{version}.yaml").read_bytes())
    saved = SavedAnswers(chat.saved_answers)
    assistant = Assistant(model=chat.conversation.model, saved_answers=saved)
    comparison = Comparison(chat.conversation, assistant)
    assert comparison.calls_needed() == 0
    steps = [step for lane in comparison.run().lanes for step in lane.steps]
    shown = {r.text for step in steps for r in (step.reply, *(c.result for c in step.upkeep))}
    assert shown == {entry.completion.text for entry in chat.saved_answers.values()}


@pytest.mark.parametrize("version", [1, 2])
def test_a_library_session_pays_for_no_summary_again(version, tmp_path):
    path, llm = shutil.copy(RELEASED / f"chinese-version-{version}.db", tmp_path), Scripted()
    memory = "combined:of=summary_buffer(max_tokens=30,preset=legal)|profile"
    with closing(open_store(f"sqlite:///{path}")) as store:
        context = Sessions(memory, store=store, llm=llm).recall("s", "")
    assert context.system_lines() == ["关于用户：", "第8份摘要", "摘要：", "第7份摘要"]
    assert llm.prompts == []
