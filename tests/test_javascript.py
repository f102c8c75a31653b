"""The page's logic that needs no browser, tested in tests/js/ with Node's own runner."""

import json
import os
import random
import subprocess

import pytest

from memories.comparison import Comparison
from memories.comparison.assistant import Assistant
from memories.conversation import Conversation, Fact, ToolCall, Turn
from memories.ui.update_encoder import UpdateEncoder
from tests.support import ROOT, program

LANES = (
    "buffer",
    "window:k=2",
    "token_buffer:max_tokens=40",
    "summary_buffer:max_tokens=60",
    "priority:max_tokens=50",
    "keyword",
    "clear_tools:keep=2,trigger=150",
    "digest:max_tokens=90",
)


def run(name, **environment):
    done = subprocess.run(
        [program("node"), "--test", f"tests/js/{name}.test.js"],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", ["connection", "rows"])
def test_module(name):
    run(name)


def test_the_page_decodes_what_python_encodes(tmp_path):
    file = tmp_path / "updates.json"
    file.write_text(json.dumps(list(updates(random.Random(0)))))
    run("state", UPDATES=str(file))


def updates(chance):
    """Real updates of a conversation that keeps changing, each with what it should decode to."""
    turns = [Turn("My name is Ada.", "Hello.")]
    lanes, assistant, comparison, encoder = LANES, Assistant(), None, None
    for count in range(60):
        tools = tuple(
            ToolCall.of("open", {"n": n}, json.dumps([{"map": count}] * 4), chance.random() < 0.3)
            for n in range(chance.choice([0, 0, 1, 3]))
        )
        new = Turn(f"Box {count} holds{' old' * chance.randrange(9)} maps.", "Noted.", tools=tools)
        change = chance.choice(["add"] * 4 + ["edit", "delete", "lanes"]) if turns[1:] else "add"
        if change == "add":
            turns.append(new)
        elif change == "lanes":
            lanes = tuple(chance.sample(LANES, 4))
        else:
            at = chance.randrange(1, len(turns))
            turns[at : at + 1] = [new] if change == "edit" else []
        facts = (Fact("What is my name?", ("Ada",), turn=1),)
        conversation = Conversation(tuple(turns), facts=facts, lanes=lanes)
        comparison = Comparison(conversation, assistant, earlier=comparison)
        if count % 25 == 0:
            encoder = UpdateEncoder("en")
        # One update while the lanes are behind, and one when they have caught up.
        yield recorded(encoder, comparison, fresh=count % 25 == 0)
        yield recorded(encoder, comparison.run(), fresh=False)


def results_in(context):
    """Each kept turn's number and tool results, and then those of the turn under way."""
    kept = [[turn.number, *(call.response for call in turn.tools)] for turn in context.kept]
    return [*kept, [call.response for call in context.calls]]


def recorded(encoder, comparison, fresh):
    conversation = comparison.conversation
    lanes = [
        [
            {
                "sent": [results_in(call.context) for call in step.calls],
                "after": [turn.number for turn in step.after.kept],
                "summary": step.after.summary or "",
                "tokens": [call.context.tokens for call in step.calls],
                "bill": round(step.bill, 1),
                "fact": (verdict := step.verdicts.get(conversation.facts[0])) and verdict.state,
            }
            for step in lane.steps_of(conversation.turns)
        ]
        for lane in comparison.lanes
    ]
    update = encoder.update(comparison, status={}) | {"fresh": fresh}
    return {"update": update, "said": [turn.user for turn in conversation.turns], "lanes": lanes}
