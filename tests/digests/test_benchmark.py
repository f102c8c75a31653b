"""The agent benchmark's replay and measures, on a log that is small enough to check by eye."""

import json

import pytest
from langchain.agents.middleware import ClearToolUsesEdit, ContextEditingMiddleware
from langchain_core.messages import AIMessage, HumanMessage

from tests.benchmarks import agents


def asks(*orders):
    functions = [{"name": "find", "arguments": json.dumps({"order": order})} for order in orders]
    calls = [{"id": "same", "type": "function", "function": function} for function in functions]
    return {"role": "assistant", "content": None, "tool_calls": calls}


def answers(text):
    return {"role": "tool", "content": text, "tool_call_id": "same"}


MESSAGES = [
    {"role": "system", "content": "Help."},
    {"role": "user", "content": "Find W1 and W2."},
    asks("W1", "W2"),
    answers("Replaced by W7"),
    answers("Replaced by W77"),
    {"role": "assistant", "content": "Both were replaced."},
    {"role": "user", "content": "Find the first one's replacement."},
    asks("W7"),
    answers("Sent"),
]


def test_the_agent_is_sent_the_recorded_messages():
    log = agents.read_log(json.dumps({"messages": MESSAGES}))
    sent = [list(map(agents.parts, prompt)) for prompt in agents.replay(log, [])]
    assert sent == [list(map(agents.parts, log[:end])) for end in (2, 5, 7)]


def test_a_call_is_incomplete_when_its_value_was_cleared():
    log = agents.read_log(json.dumps(MESSAGES))
    clearing = ContextEditingMiddleware(edits=[ClearToolUsesEdit(trigger=0, keep=1)])
    totals = agents.measure(log, agents.replay(log, [clearing]))
    assert (totals["complete"], totals["calls"]) == (2, 3)


@pytest.mark.parametrize(("words", "price"), [(10, 1), (2000, 0.1)])
def test_only_a_long_prefix_is_billed_at_a_tenth(words, price):
    first, second = HumanMessage("word " * words), AIMessage("Yes.")
    expected = agents.tokens([first]) * (1 + price) + agents.tokens([second])
    assert agents.bill([[first], [first, second]]) == pytest.approx(expected)
