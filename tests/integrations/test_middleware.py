import asyncio

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from memories import MemoryMiddleware
from tests.strategies.support import Scripted

both_ways = pytest.mark.parametrize(
    "run",
    [
        lambda agent, *given: agent.invoke(*given),
        lambda agent, *given: asyncio.run(agent.ainvoke(*given)),
    ],
    ids=["sync", "async"],
)


@tool
def weather(city: str) -> str:
    """The weather in a city."""
    return f"Rain in {city}"


def asks_for(city):
    return AIMessage("", tool_calls=[{"name": "weather", "args": {"city": city}, "id": "call_0"}])


def saying(words, thread="ana"):
    return {"messages": [("user", words)]}, {"configurable": {"thread_id": thread}}


def agent_with(llm, memory, **options):
    return create_agent(llm, [weather], middleware=[MemoryMiddleware(memory)], **options)


@both_ways
def test_calls_and_results_are_remembered_with_their_turn(run):
    llm = Scripted(script=[asks_for("Oslo"), asks_for("Rome"), "<think>Hm.</think>Wet."])
    agent = agent_with(llm, "window:k=1")
    run(agent, *saying("Oslo or Rome?"))
    assert llm.calls[1][-1].text == "Rain in Oslo"
    run(agent, *saying("And tomorrow?"))
    texts = ["Oslo or Rome?", "", "Rain in Oslo", "", "Rain in Rome", "Wet.", "And tomorrow?"]
    assert [message.text for message in llm.calls[-1]] == texts
    assert llm.calls[-1][1].tool_calls[0]["args"] == {"city": "Oslo"}
    run(agent, *saying("Hello.", thread="bo"))
    assert llm.prompts[-1] == "Hello."


@both_ways
def test_the_memory_replaces_the_checkpointers_history(llm, run):
    agent = agent_with(llm, "window:k=1", checkpointer=InMemorySaver())
    for words in ("One", "Two", "Three"):
        run(agent, *saying(words))
    assert llm.prompts[-1] == "Two\nNoted, thank you.\nThree"


@both_ways
def test_instructions_and_summary_make_one_system_message(llm, run):
    agent = agent_with(llm, "summary", system_prompt="Be brief.")
    run(agent, *saying("My name is Ana."))
    for _ in range(2):
        run(agent, {"messages": [("system", "Be kind."), ("user", "Hi")]}, saying("")[1])
    assert [(message.type, message.text) for message in llm.calls[-1]] == [
        ("system", "Be brief.\nBe kind.\nSummary:\nMy name is Ana."),
        ("human", "Hi"),
    ]


@both_ways
def test_a_run_that_fails_saves_nothing(run):
    llm = Scripted(script=[asks_for("Oslo"), TimeoutError()])
    agent = agent_with(llm, "buffer")
    with pytest.raises(TimeoutError):
        run(agent, *saying("Oslo?"))
    run(agent, *saying("Hello."))
    assert llm.prompts[-1] == "Hello."
