"""The memory is asked before every model call of a turn, in a real agent as on the page."""

import json
from dataclasses import replace

import pytest
from langchain.agents.middleware import ClearToolUsesEdit, ContextEditingMiddleware, wrap_model_call
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, convert_to_openai_messages

from memories import MemoryMiddleware, ToolCall, Turn, WithMemory
from memories.comparison import Comparison
from memories.conversation import Conversation
from tests.agent_turns import CHATTER, agent_turns, texts_of
from tests.benchmarks.agents import read_log, replay
from tests.mock_endpoint import objection


def agent_prompts(turns, *middleware):
    messages = [message for turn in turns for message in turn.messages()]
    prompts = replay(read_log(json.dumps(messages)), list(middleware))
    return [convert_to_openai_messages(prompt) for prompt in prompts]


@pytest.mark.parametrize("keep", [0, 1, 3])
@pytest.mark.parametrize("seed", range(3))
def test_clear_tools_sends_what_langchains_clearing_sends(seed, keep):
    theirs = ContextEditingMiddleware(edits=[ClearToolUsesEdit(trigger=0, keep=keep)])
    ours = agent_prompts(agent_turns(seed), MemoryMiddleware(f"clear_tools:keep={keep}"))
    assert ours == agent_prompts(agent_turns(seed), theirs)
    assert "[cleared]" in texts_of(ours[-1])


@pytest.mark.parametrize(
    "memory",
    [
        "digest",
        "token_buffer:max_tokens=200",
        "summary_buffer",
        "window:k=1",
        "combined:of=digest|profile,max_tokens=400",
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_an_agent_is_sent_the_prompts_that_the_page_shows(seed, memory):
    turns = agent_turns(seed)
    [lane] = Comparison(Conversation(turns, lanes=(memory,))).run(()).lanes
    shown = [
        call.context.prompt("", replace(step.turn, assistant=None, tools=()))
        for step in lane.steps
        for call in step.calls
    ]
    sent = agent_prompts(turns, MemoryMiddleware(memory))
    assert list(map(texts_of, sent)) == list(map(texts_of, shown))
    assert not any(map(objection, sent + shown))


def test_ten_large_results_do_not_pile_up_past_the_limit(counter):
    calls = tuple(ToolCall.of("read", {"page": page}, CHATTER * 150) for page in range(10))
    middleware = MemoryMiddleware("token_buffer:max_tokens=500")
    prompts = agent_prompts([Turn("Read it all.", "Done.", tools=calls)], middleware)
    sizes = [sum(map(counter.count, texts_of(prompt))) for prompt in prompts]
    assert len(sizes) == 11 and max(sizes) < 500 + counter.count(CHATTER * 150)
    assert texts_of(prompts[-1])[:2] == ["Read it all.", 'read {"page": 9}']


def test_a_digest_does_not_bring_back_what_another_middleware_hid():
    @wrap_model_call
    def hiding(request, handler):
        hidden = [
            each.model_copy(update={"content": "hidden"}) if each.type == "tool" else each
            for each in request.messages
        ]
        return handler(request.override(messages=hidden))

    prompts = agent_prompts(agent_turns(1), hiding, MemoryMiddleware("digest"))
    assert {m["content"] for prompt in prompts for m in prompt if m["role"] == "tool"} == {"hidden"}


def test_a_tool_loop_written_by_hand_gets_the_same(llm):
    def asking(page):
        return AIMessage("", tool_calls=[{"name": "read", "args": {"page": page}, "id": "c"}])

    llm.script += [asking(1), asking(2), asking(3), "Done."]
    chat, config = WithMemory(llm, "clear_tools:keep=1"), {"configurable": {"session_id": "a"}}
    messages = [HumanMessage("Read.")]
    while (reply := chat.invoke(messages, config)).tool_calls:
        messages += [reply, ToolMessage(f"text {len(messages)}", tool_call_id="c")]
    results = [message.text for message in llm.calls[-1] if isinstance(message, ToolMessage)]
    assert results == ["[cleared]", "[cleared]", "text 5"]
    assert messages[2].text == "text 1"
