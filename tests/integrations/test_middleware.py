import asyncio

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import before_model
from langchain.agents.structured_output import ToolStrategy
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from pydantic import BaseModel

from memories import MemoryMiddleware, open_store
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


def checkpointed(llm, *middleware, saver=None, **options):
    saver = saver or InMemorySaver()
    return create_agent(llm, [weather], middleware=middleware, checkpointer=saver, **options)


def test_a_fork_takes_the_summary_back_and_a_return_pays_for_nothing(llm, reopen):
    notes, saver = Scripted(then=lambda prompt: f"Notes {len(notes.calls)}."), InMemorySaver()
    agent = checkpointed(llm, MemoryMiddleware("summary", llm=notes, store=reopen()), saver=saver)
    points = []
    for words in ("Hello.", "Book Oslo."):
        agent.invoke(*saying(words))
        points.append(agent.get_state(saying("")[1]).config)
    agent.invoke({"messages": ["Book Riga."]}, points[0])
    assert llm.prompts[-1] == "Summary:\nNotes 1.\nBook Riga."
    assert "Oslo" not in str(reopen().read("library:default", "ana"))
    agent.invoke({"messages": ["Thanks."]}, points[1])
    assert llm.prompts[-1] == "Summary:\nNotes 2.\nThanks."
    agent = checkpointed(llm, MemoryMiddleware("summary", llm=notes, store=reopen()), saver=saver)
    agent.invoke(*saying("Bye."))
    assert llm.prompts[-1] == "Summary:\nNotes 4.\nBye." and len(notes.calls) == 5


def test_taking_up_a_thread_gives_up_on_a_summarizer_that_is_down(llm):
    notes = Scripted(then=lambda _: OSError())
    history = [message for n in range(100) for message in (("user", str(n)), ("ai", "Yes."))]
    agent = checkpointed(llm, MemoryMiddleware("summary", llm=notes))
    agent.invoke({"messages": [*history, "And?"]}, saying("")[1])
    assert llm.prompts[-1].endswith("99\nYes.\nAnd?") and len(notes.calls) <= 4


def test_a_message_that_is_added_mid_turn_stays_with_its_turn():
    @before_model
    def remind(state, runtime):
        return {"messages": ["Be brief."]} if state["messages"][-1].type == "tool" else None

    llm, memory = Scripted(script=[asks_for("Oslo"), "Wet."]), MemoryMiddleware("window:k=1")
    agent = checkpointed(llm, remind, memory)
    assert agent.invoke(*saying("Oslo?")).keys() == {"messages"}
    assert [turn.user for turn in memory.sessions.recall("ana", "").kept] == ["Oslo?\nBe brief."]
    agent.invoke(*saying("Thanks."))
    assert llm.prompts[-1] == "Oslo?\n\nRain in Oslo\nBe brief.\nWet.\nThanks."


def test_a_run_that_ends_with_structured_output_is_a_turn():
    class City(BaseModel):
        name: str

    call = {"name": "City", "args": {"name": "Oslo"}, "id": "c1"}
    llm = Scripted(then=lambda _: AIMessage("", tool_calls=[call]))
    agent = checkpointed(llm, MemoryMiddleware("window:k=1"), response_format=ToolStrategy(City))
    for words in ("One", "Two", "Three"):
        agent.invoke(*saying(words))
    assert [message.text for message in llm.calls[-1] if message.type == "human"] == [
        "Two",
        "Three",
    ]


def test_a_checkpointer_that_is_lost_in_a_restart_does_not_wipe_the_store(llm, tmp_path):
    store, lasting = open_store(f"file://{tmp_path}"), InMemorySaver()
    for saver, words in [(InMemorySaver(), "One."), (lasting, "Two."), (lasting, "Three.")]:
        restarted = MemoryMiddleware("buffer", store=store)
        create_agent(llm, [], middleware=[restarted], checkpointer=saver).invoke(*saying(words))
    asked = [message.text for message in llm.calls[-1] if message.type == "human"]
    assert asked == ["One.", "Two.", "Three."]


def test_a_session_can_span_threads(llm):
    agent = checkpointed(llm, MemoryMiddleware("buffer"))

    def say_in(thread, words, **more):
        settings = {"session_id": "ana", "thread_id": thread, **more}
        agent.invoke({"messages": [words]}, {"configurable": settings})
        return [message.text for message in llm.calls[-1] if message.type == "human"]

    say_in("a", "One")
    point = agent.get_state({"configurable": {"thread_id": "a"}}).config["configurable"]
    assert say_in("b", "Two") == ["One", "Two"]
    assert say_in("a", "Three") == ["One", "Two", "Three"]
    assert say_in("a", "Four", checkpoint_id=point["checkpoint_id"]) == ["One", "Two", "Four"]


def test_with_no_checkpointer_a_history_that_is_sent_again_is_not_doubled(llm):
    agent, messages = agent_with(llm, "buffer"), []
    for words in ("Again", "Again", "Again"):
        messages = agent.invoke({"messages": [*messages, words]}, saying("")[1])["messages"]
        assert llm.calls[-1] == messages[:-1]


def test_earlier_turns_of_a_thread_are_sent_masked(llm):
    agent = checkpointed(llm, MemoryMiddleware("buffer", redact=True), system_prompt="a@shop.com")
    first = [SystemMessage("She is ana@example.com."), HumanMessage("I am ana@example.com.")]
    agent.invoke({"messages": first}, saying("")[1])
    agent.invoke(*saying("He is bo@example.com."))
    assert llm.prompts[-1] == (
        "a@shop.com\nShe is [email].\nI am [email].\nNoted, thank you.\nHe is bo@example.com."
    )


def test_a_result_too_long_to_store_does_not_cost_the_reply():
    llm = Scripted(script=[asks_for("row " * 60_000), "Many rows."])
    assert agent_with(llm, "window").invoke(*saying("Count."))["messages"][-1].text == "Many rows."


def test_the_summarizer_is_not_streamed_but_its_call_is_seen(llm):
    class Calls(BaseCallbackHandler):
        count = 0

        def on_llm_end(self, *_, **__):
            self.count += 1

    async def streamed(events):
        return [
            e["data"]["chunk"].text async for e in events if e["event"] == "on_chat_model_stream"
        ]

    memory, calls = MemoryMiddleware("summary", llm=Scripted(script=["Notes."])), Calls()
    given, config = saying("Hi")
    events = checkpointed(llm, memory).astream_events(given, config | {"callbacks": [calls]})
    assert "".join(asyncio.run(streamed(events))) == "Noted, thank you." and calls.count == 2
