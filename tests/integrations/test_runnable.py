import asyncio
from operator import itemgetter

import pytest
from langchain.chat_models import init_chat_model
from langchain_core.embeddings import Embeddings
from langchain_core.messages import (
    AIMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    trim_messages,
)
from langchain_core.output_parsers import JsonOutputParser, StrOutputParser
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder, PromptTemplate
from langchain_core.runnables import (
    ConfigurableField,
    RunnableBranch,
    RunnableLambda,
    RunnablePassthrough,
)
from pydantic import BaseModel

from memories import PlaygroundError, Window, WithMemory
from tests.strategies.support import CHAT, OURS, Scripted

ANA = {"configurable": {"session_id": "ana"}}
BO = {"configurable": {"session_id": "bo"}}
REPLY = "Noted, thank you."
PROMPT = ChatPromptTemplate(
    [("system", "Be brief."), MessagesPlaceholder("history"), ("human", "{input}")]
)


async def gathered(chunks):
    return [chunk async for chunk in chunks]


WAYS = {
    "invoke": lambda chat, given: [chat.invoke(given, ANA)],
    "stream": lambda chat, given: list(chat.stream(given, ANA)),
    "ainvoke": lambda chat, given: [asyncio.run(chat.ainvoke(given, ANA))],
    "astream": lambda chat, given: asyncio.run(gathered(chat.astream(given, ANA))),
}
every_way = pytest.mark.parametrize("call", WAYS.values(), ids=WAYS)


def sent(llm):
    return [(message.type, message.text) for message in llm.calls[-1]]


def saved(chat):
    return [(turn.user, turn.assistant) for turn in chat.sessions.recall("ana", "").kept]


@every_way
def test_a_chat_model_is_sent_its_history(llm, call):
    chat = WithMemory(llm, "window:k=1")
    for words in ("One", "Two", "Three"):
        chunks = call(chat, words)
    assert "".join(chunk.text for chunk in chunks) == REPLY
    assert sent(llm) == [("human", "Two"), ("ai", REPLY), ("human", "Three")]


@every_way
def test_a_chain_is_given_its_history(llm, call):
    chat = WithMemory(PROMPT | llm | StrOutputParser(), Window(k=1))
    call(chat, {"input": "{One}"})
    chunks = call(chat, {"input": "Two"})
    assert "".join(chunks) == REPLY
    assert (len(chunks) > 1) == (call in (WAYS["stream"], WAYS["astream"]))
    assert sent(llm) == [
        ("system", "Be brief."),
        ("human", "{One}"),
        ("ai", REPLY),
        ("human", "Two"),
    ]


@every_way
def test_keys_can_be_set_and_the_history_can_be_text(llm, call):
    answer = PromptTemplate.from_template("{tone}\n{past}\nUser: {question}") | llm
    keys = {"input_key": "question", "history_key": "past", "output_key": "answer"}
    chat = WithMemory(RunnablePassthrough.assign(answer=answer), "buffer", as_text=True, **keys)
    for words in ("One", "Two"):
        call(chat, {"question": words, "tone": "Kind."})
    assert llm.prompts[-1] == f"Kind.\nUser: One\nAssistant: {REPLY}\nUser: Two"


@every_way
def test_a_failed_call_saves_nothing(call):
    chat = WithMemory(Scripted(script=[TimeoutError()]), "buffer")
    with pytest.raises(TimeoutError):
        call(chat, "One")
    assert saved(chat) == []


def test_an_abandoned_stream_saves_nothing(llm):
    chat = WithMemory(llm, "buffer")
    stream = chat.stream("One", ANA)
    next(stream)
    stream.close()
    assert saved(chat) == []


@every_way
def test_thinking_is_never_stored(call):
    chat = WithMemory(Scripted(script=["<think>Hm.</think> Yes.", "<think>Unclosed"]), "buffer")
    call(chat, "One")
    call(chat, "Two")
    assert saved(chat) == [("One", "Yes."), ("Two", None)]


@every_way
def test_a_parsed_reply_is_saved_once(call):
    llm = Scripted(script=['{"output": "It is on its way."}'])
    chat = WithMemory(PROMPT | llm | JsonOutputParser(), "buffer")
    call(chat, "Where is it?")
    assert saved(chat) == [("Where is it?", "It is on its way.")]


def test_sessions_are_kept_apart_and_cleared_apart(llm):
    chat = WithMemory(llm, "buffer")
    chat.batch(["I am Ana.", "I am Bo."], [ANA, BO])
    chat.sessions.clear("ana")
    chat.invoke("Who am I?", BO)
    assert llm.prompts[-1] == f"I am Bo.\n{REPLY}\nWho am I?"
    assert saved(chat) == []


@every_way
@pytest.mark.parametrize(
    "wrapped",
    [
        lambda chain: chain,
        lambda chain: chain.with_config(run_name="bot"),
        lambda chain: chain.with_retry(),
        lambda chain: chain.with_fallbacks([chain]),
        lambda chain: RunnablePassthrough.assign(output=chain),
        lambda chain: {"input": itemgetter("input"), "history": itemgetter("history")} | chain,
        lambda chain: RunnableBranch((lambda _: True, chain), chain),
        lambda chain: chain.configurable_alternatives(ConfigurableField("bot"), other=chain),
    ],
)
def test_a_chain_sends_exactly_one_system_message(llm, call, wrapped):
    chat = WithMemory(wrapped(PROMPT | llm), "summary")
    call(chat, "My name is Ana.")
    call(chat, "Who am I?")
    assert sent(llm) == [("system", "Be brief.\nSummary:\nMy name is Ana."), ("human", "Who am I?")]


@pytest.mark.parametrize(
    "given",
    [
        [SystemMessage("Be brief."), HumanMessage("Who am I?")],
        [("system", "Be brief."), {"role": "user", "content": "Who am I?"}],
        PROMPT.invoke({"history": [], "input": "Who am I?"}),
    ],
)
def test_a_chat_model_takes_messages_with_its_own_system_prompt(llm, given):
    chat = WithMemory(llm.bind(stop=["x"]).with_fallbacks([llm]), "summary_window:k=1")
    chat.invoke("My name is Ana.", ANA)
    chat.invoke(given, ANA)
    assert [kind for kind, _ in sent(llm)] == ["system", "human", "ai", "human"]
    assert sent(llm)[0] == ("system", "Be brief.\nSummary:\nMy name is Ana.")
    assert saved(chat) == [("Who am I?", REPLY)]


@pytest.mark.parametrize("name", OURS)
def test_every_strategy_works_in_a_chain(llm, name):
    chat = WithMemory(PROMPT | llm | StrOutputParser(), name)
    for words in ("My name is Priya.", "What is my name?"):
        assert chat.invoke({"input": words}, ANA) == REPLY
    assert ("Priya" in llm.prompts[-1]) == (name != "none")
    assert [kind for kind, _ in sent(llm)].count("system") == 1


class CatOrNot(Embeddings):
    def embed_documents(self, texts):
        return [[0, 3] if "Tofu" in text else [5, 0] for text in texts]

    def embed_query(self, text):
        return [0, 1]


@pytest.mark.parametrize("spec", ["vector:k=1", "hybrid:max_tokens=30"])
def test_any_langchain_embeddings_can_search(llm, spec):
    chat = WithMemory(llm, spec, embeddings=CatOrNot())
    for turn in CHAT:
        chat.invoke(turn.user, ANA)
    chat.invoke("Zzz?", ANA)
    assert "Tofu" in llm.prompts[-1] and "Leeds" not in llm.prompts[-1]


def test_a_mistake_in_the_wiring_is_named(llm):
    with pytest.raises(PlaygroundError, match="session_id"):
        WithMemory(llm, "buffer").invoke("Hi")
    with pytest.raises(PlaygroundError, match=r"input_key.*question"):
        WithMemory(PROMPT | llm, "buffer").invoke({"question": "Hi"}, ANA)
    with pytest.raises(PlaygroundError, match=r"output_key.*history"):
        WithMemory(RunnablePassthrough(), "buffer").invoke("Hi", ANA)
    with pytest.raises(PlaygroundError, match="Give llm to the memory itself"):
        WithMemory(llm, Window(), llm=llm)
    assert not llm.calls


def test_a_prompt_with_no_slot_for_the_history_is_refused(llm):
    prompt = ChatPromptTemplate([("placeholder", "{chat_history}"), ("human", "{input}")])
    with pytest.raises(PlaygroundError, match=r"no slot named history.*chat_history"):
        WithMemory(prompt | llm, "buffer")


def test_a_slot_inside_text_gets_the_history_as_text(llm):
    prompt = ChatPromptTemplate([("system", "Past: {history}"), ("human", "{input}")])
    chat = WithMemory(prompt | llm, "buffer")
    for message in ("One", "Two"):
        chat.invoke(message, ANA)
    assert sent(llm)[0] == ("system", f"Past: User: One\nAssistant: {REPLY}")


def test_a_numeric_session_id_can_be_recalled_and_cleared(llm, reopen):
    chat = WithMemory(llm, "buffer", store=reopen())
    chat.invoke("One", {"configurable": {"session_id": 17}})
    assert chat.sessions.recall(17, "").kept
    chat.sessions.clear(17)
    assert not chat.sessions.recall("17", "").kept


def calling(name, call_id="c1", **args):
    return AIMessage("", tool_calls=[{"name": name, "args": args, "id": call_id}])


@pytest.mark.parametrize("resent", [slice(-1, None), slice(-2, None), slice(None)])
@pytest.mark.parametrize("in_a_chain", [False, True])
def test_a_tool_loop_written_by_hand_is_one_turn(resent, in_a_chain):
    rounds = [calling("stock", item="kettle"), calling("price", item="kettle"), "Four, at 9."]
    llm = Scripted(script=rounds * 2)
    prompt = ChatPromptTemplate([MessagesPlaceholder("history"), MessagesPlaceholder("input")])
    chat = WithMemory(prompt | llm if in_a_chain else llm, "buffer")
    messages = []
    for question in ("Any kettles?", "And now?"):
        messages.append(HumanMessage(question))
        messages.append(chat.invoke(messages if resent == slice(None) else messages[-1:], ANA))
        while messages[-1].tool_calls:
            messages.append(ToolMessage(f"Result {len(messages)}", tool_call_id="c1"))
            messages.append(chat.invoke(messages[resent], ANA))
            assert sent(llm) == [(message.type, message.text) for message in messages[:-1]]
    assert saved(chat) == [("Any kettles?", "Four, at 9."), ("And now?", "Four, at 9.")]


def test_a_tool_loop_can_use_a_scratchpad():
    llm = Scripted(script=[calling("stock"), "Four."])
    chat = WithMemory((PROMPT + MessagesPlaceholder("steps")) | llm, "buffer")
    call = chat.invoke({"input": "Kettles?", "steps": []}, ANA)
    chat.invoke({"input": "Kettles?", "steps": [call, ToolMessage("4", tool_call_id="c1")]}, ANA)
    assert [kind for kind, _ in sent(llm)] == ["system", "human", "ai", "tool"]
    assert [turn.tools[0].result for turn in chat.sessions.recall("ana", "").kept] == ["4"]


def test_a_result_without_its_call_is_refused_and_a_call_without_its_result_is_closed():
    llm = Scripted(script=[calling("stock")])
    chat = WithMemory(llm, "buffer")
    with pytest.raises(PlaygroundError, match="follows no call"):
        chat.invoke([ToolMessage("4", tool_call_id="c1")], ANA)
    assert not llm.calls
    chat.invoke("Kettles?", ANA)
    chat.invoke("Never mind.", ANA)
    assert [kind for kind, _ in sent(llm)] == ["human", "ai", "tool", "ai", "human"]


def test_user_messages_in_a_row_are_saved_and_examples_are_not(llm):
    chat = WithMemory(llm, "buffer")
    chat.invoke([("user", "2+2"), ("ai", "4"), ("user", "Order 7731."), ("user", "Where?")], ANA)
    assert len(sent(llm)) == 4 and saved(chat) == [("Order 7731.\nWhere?", REPLY)]


@pytest.mark.parametrize("in_a_chain", [False, True])
def test_system_blocks_stay_as_they_are_before_the_summary(llm, in_a_chain):
    block = {"type": "text", "text": "Rules.", "cache_control": {"type": "ephemeral"}}
    rules = SystemMessage([block])
    prompt = ChatPromptTemplate([rules, MessagesPlaceholder("history"), ("human", "{input}")])
    chat = WithMemory(prompt | llm if in_a_chain else llm, "summary")
    for _ in range(2):
        chat.invoke("My name is Ana." if in_a_chain else [rules, "My name is Ana."], ANA)
    summary = {"type": "text", "text": "Summary:\nMy name is Ana."}
    assert [call[0].content for call in llm.calls] == [[block], [block, summary]]


def test_attachments_leave_a_mark_in_the_history(llm):
    photo = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    report = {"type": "file", "base64": "AAAA", "mime_type": "application/pdf"}
    chat = WithMemory(llm, "buffer")
    chat.invoke([HumanMessage([photo, report])], ANA)
    assert llm.calls[0][0].content == [photo, report]
    chat.invoke("And its beak?", ANA)
    assert sent(llm)[0] == ("human", "[File]\n[Image: no description]")


def test_roles_alternate_after_a_reply_that_was_only_thinking():
    llm = Scripted(script=["<think>The budget ran out while"])
    chat = WithMemory(llm, "buffer")
    chat.invoke("One", ANA)
    chat.invoke("Two", ANA)
    assert sent(llm) == [("human", "One"), ("ai", "(no reply)"), ("human", "Two")]


@pytest.mark.parametrize("reply", ["Strip the `<think>` tag first.", "Split on </think> first."])
def test_a_reply_that_mentions_the_tag_is_saved_whole(reply):
    chat = WithMemory(Scripted(script=[reply]), "buffer")
    chat.invoke("How?", ANA)
    assert saved(chat) == [("How?", reply)]


class Meal(BaseModel):
    dish: str
    minutes: int


@pytest.mark.parametrize("include_raw", [False, True])
@pytest.mark.parametrize("schema", [Meal, Meal.model_json_schema()], ids=["class", "json"])
def test_structured_output_is_saved_as_json(schema, include_raw):
    llm = Scripted(then=lambda _: calling("Meal", dish="dal", minutes=20))
    chat = WithMemory(llm.with_structured_output(schema, include_raw=include_raw), "buffer")
    chat.invoke("Supper?", ANA)
    chat.invoke("Again?", ANA)
    meal = '{"dish": "dal", "minutes": 20}'
    assert sent(llm) == [("human", "Supper?"), ("ai", meal), ("human", "Again?")]


@pytest.mark.parametrize("streams", [True, False])
def test_stream_events_save_the_turn_and_show_no_summary(streams):
    llm = Scripted(disable_streaming=not streams)
    chat = WithMemory(llm, "summary_window", llm=Scripted(then=lambda _: "Notes."))
    events = asyncio.run(gathered(chat.astream_events("One", ANA, version="v2")))
    assert saved(chat) == [("One", REPLY)] and "Notes." not in str(events)
    assert events[-1]["data"]["output"].text == REPLY


def test_whatever_takes_messages_is_sent_messages(llm):
    trim = trim_messages(max_tokens=9, token_counter=len)
    for chat in (
        WithMemory(trim | llm, "buffer"),
        WithMemory(RunnablePassthrough() | llm, "buffer"),
        WithMemory(RunnableLambda(lambda messages: messages) | llm, "buffer", as_messages=True),
    ):
        chat.invoke("One", ANA)
        chat.invoke("Two", ANA)
        assert sent(llm) == [("human", "One"), ("ai", REPLY), ("human", "Two")]


def test_a_configurable_model_is_sent_messages(llm, monkeypatch):
    monkeypatch.setattr("langchain.chat_models.base._init_chat_model_helper", lambda **_: llm)
    model = init_chat_model(configurable_fields=["model"])
    for wrapped in (model, model.with_config(tags=["bot"]) | StrOutputParser()):
        chat = WithMemory(wrapped, "buffer")
        chat.invoke("One", ANA)
        chat.invoke("Two", ANA)
        assert sent(llm) == [("human", "One"), ("ai", REPLY), ("human", "Two")]
