"""Seeded random runs of an agent, with the middleware and without it."""

import asyncio
import random

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import (
    AgentMiddleware,
    ClearToolUsesEdit,
    ContextEditingMiddleware,
    HumanInTheLoopMiddleware,
    after_model,
    before_model,
)
from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage, SystemMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from memories import MemoryMiddleware
from tests.strategies.support import Scripted

THREAD = {"configurable": {"thread_id": "t"}}
CACHED = {"type": "text", "text": "Rules.", "cache_control": {"type": "ephemeral"}}
PHOTO = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}


@tool
def look(item: int) -> str:
    """Look an item up."""
    return f"Item {item} is in stock."


@tool
def buy(item: int) -> str:
    """Buy an item, once a person agrees."""
    return f"Bought {item}."


@before_model
def remind(state, runtime):
    return {"messages": ["Be brief."]} if "Item 1 " in state["messages"][-1].text else None


@after_model(can_jump_to=["model"])
def insist(state, runtime):
    unsure = state["messages"][-1].text == "Unsure."
    return {"messages": ["Try again."], "jump_to": "model"} if unsure else None


class Hint(AgentMiddleware):
    """Adds to one request, and not to the thread."""

    def wrap_model_call(self, request, handler):
        return handler(request.override(messages=[*request.messages, HumanMessage("A hint.")]))

    async def awrap_model_call(self, request, handler):
        return await self.wrap_model_call(request, handler)


def answer(dice):
    def call(name):
        return {"name": name, "args": {"item": dice.randrange(3)}, "id": f"c{dice.random()}"}

    thought = {"type": "thinking", "thinking": "Hm.", "signature": "abc"}
    return dice.choice(
        [
            AIMessage("Yes."),
            AIMessage(f"Reply {dice.random()}"),
            AIMessage([thought, {"type": "text", "text": "No."}]),
            AIMessage("<think>Hm.</think> Maybe. "),
            AIMessage("Unsure."),
            AIMessage(""),
            TimeoutError(),
            AIMessage("", tool_calls=[call("buy")]),
            AIMessage("Let me look.", tool_calls=[call("look"), call("look")]),
            AIMessage("", invalid_tool_calls=[call("look") | {"args": "{", "error": "bad"}]),
        ]
    )


def question(dice):
    asked = [
        HumanMessage("Go on."),
        HumanMessage(f" Question {dice.random()}\r\n", name="ana"),
        HumanMessage([PHOTO]),
        HumanMessage([CACHED, PHOTO]),
    ]
    system = [SystemMessage("Be kind.")] if dice.random() < 0.15 else []
    return {"messages": system + dice.sample(asked, dice.choice([1, 1, 2]))}


async def drain(chunks):
    return [chunk async for chunk in chunks]


WAYS = [
    lambda agent, *given: agent.invoke(*given),
    lambda agent, *given: list(agent.stream(*given, stream_mode="messages")),
    lambda agent, *given: asyncio.run(agent.ainvoke(*given)),
    lambda agent, *given: asyncio.run(drain(agent.astream_events(*given))),
]


def prompts(seed, memory):
    """All that the model is sent. `memory()` gives the middleware to add."""
    dice, replies, saver = random.Random(seed), random.Random(-seed - 1), InMemorySaver()
    llm = Scripted(then=lambda _: answer(replies), disable_streaming=True)
    clearing = ContextEditingMiddleware(edits=[ClearToolUsesEdit(trigger=50, keep=1)])
    others = dice.sample([remind, insist, Hint(), clearing], dice.randrange(5))
    others.append(HumanInTheLoopMiddleware({"buy": True}))
    system = dice.choice([None, "Be right.", SystemMessage([CACHED])])

    def start(ours):
        at = dice.randrange(len(others) + 1)
        middleware = [*others[:at], *ours, *others[at:]]
        return create_agent(
            llm, [look, buy], system_prompt=system, middleware=middleware, checkpointer=saver
        )

    agent, ends, steps = start(memory() if dice.random() < 0.7 else []), [], []
    for _ in range(10):
        move, config, given = dice.random(), THREAD, question(dice)
        state = agent.get_state(THREAD)
        if state.interrupts and move < 0.8:
            given = Command(resume={"decisions": [{"type": dice.choice(["approve", "reject"])}]})
        elif move < 0.15:
            agent = start(memory())  # a restart, or it joins the thread
        elif move < 0.3 and ends:
            config = dice.choice(ends)
        elif move < 0.4 and steps:
            given, config = None, dice.choice(steps)
        elif move < 0.5 and not state.next and (messages := state.values.get("messages")):
            old = dice.choice([message for message in messages if message.type == "human"])
            edits = [RemoveMessage(old.id), HumanMessage("Edited.", id=old.id)]
            given["messages"].insert(0, dice.choice(edits))
        try:
            dice.choice(WAYS)(agent, given, config | {"recursion_limit": 1000})
        except TimeoutError:
            llm.calls.append([])
        ends.append(agent.get_state(THREAD).config)
        steps = [each.config for each in agent.get_state_history(THREAD) if each.next == ("model",)]
    return [[message.model_dump(exclude={"id"}) for message in call] for call in llm.calls]


@pytest.mark.parametrize("seed", range(20))
def test_with_a_buffer_the_model_gets_what_it_would_with_no_middleware(seed, reopen):
    store = reopen() if seed % 2 else None
    assert prompts(seed, lambda: [MemoryMiddleware("buffer", store=store)]) == prompts(seed, list)


@pytest.mark.parametrize("seed", range(8))
def test_a_window_sends_the_end_of_the_thread_from_a_user_message_on(seed):
    windowed = prompts(seed, lambda: [MemoryMiddleware("window:k=1")])
    for sent, whole in zip(windowed, prompts(seed, list), strict=True):
        # Clearing goes by the length of what it is given, so results are compared by their id.
        sent, whole = (
            [each.get("tool_call_id", each) for each in call if each["type"] != "system"]
            for call in (sent, whole)
        )
        assert sent == whole[len(whole) - len(sent) :]
        assert sent == whole or sent[0]["type"] == "human"
