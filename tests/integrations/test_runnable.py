import asyncio
from operator import itemgetter

import pytest
from langchain_core.embeddings import Embeddings
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_core.output_parsers import JsonOutputParser, StrOutputParser
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder, PromptTemplate
from langchain_core.runnables import ConfigurableField, RunnableBranch, RunnablePassthrough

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
