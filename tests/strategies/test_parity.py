"""The classic strategies against langchain-classic, after every turn."""

import re

import pytest
from langchain_classic import memory as classic
from langchain_core.embeddings import Embeddings
from langchain_core.vectorstores import InMemoryVectorStore

from memories import create
from memories.models.embedder import default_embedder
from tests.strategies.support import CHAT, Scripted, numbered


class SameEmbedder(Embeddings):
    def embed_documents(self, texts):
        return default_embedder().documents(texts).tolist()

    def embed_query(self, text):
        return default_embedder().query(text).tolist()


def lister():
    """A summarizer whose summary lists the messages that it was shown, in either's prompt."""
    return Scripted(then=lambda prompt: " ".join(re.findall(r"#\d+#", prompt)))


def in_step(ours, theirs, turns, keys=("input", "output")):
    for turn in turns:
        ours.save(turn)
        theirs.save_context({keys[0]: turn.user}, {keys[1]: turn.assistant})
        yield ours.recall(""), theirs.load_memory_variables({keys[0]: "?"})


def plain(messages):
    return [(message.type, message.content.removeprefix("Summary:\n")) for message in messages]


def test_buffer_matches_as_messages_and_as_text():
    theirs = classic.ConversationBufferMemory(
        return_messages=True, human_prefix="User", ai_prefix="Assistant"
    )
    for context, loaded in in_step(create("buffer"), theirs, CHAT):
        assert context.messages() == loaded["history"]
        assert context.text() == theirs.buffer_as_str


@pytest.mark.parametrize("k", [0, 1, 3])
def test_window_matches(k):
    theirs = classic.ConversationBufferWindowMemory(k=k, return_messages=True)
    for context, loaded in in_step(create("window", k=k), theirs, CHAT):
        assert context.messages() == loaded["history"]


@pytest.mark.parametrize("limit", range(0, 90, 9))
def test_token_buffer_matches_but_for_a_reply_left_without_its_question(limit):
    theirs = classic.ConversationTokenBufferMemory(
        llm=Scripted(), max_token_limit=limit, return_messages=True
    )
    for context, loaded in in_step(create("token_buffer", max_tokens=limit), theirs, CHAT):
        assert context.messages() == loaded["history"][len(loaded["history"]) % 2 :]


def test_summary_matches():
    ours, theirs = lister(), classic.ConversationSummaryMemory(llm=lister(), return_messages=True)
    for context, loaded in in_step(create("summary", llm=ours), theirs, numbered(8)):
        assert plain(context.messages()) == plain(loaded["history"])
    assert len(ours.calls) == len(theirs.llm.calls)


def test_summary_buffer_matches_until_it_overflows_and_then_covers_the_same_turns(counter):
    limit = 10 * counter.turn(numbered(1)[0])
    theirs = classic.ConversationSummaryBufferMemory(
        llm=lister(), max_token_limit=limit, return_messages=True
    )
    ours = create("summary_buffer", max_tokens=limit, llm=lister())
    for context, loaded in in_step(ours, theirs, numbered(13)):
        mine, history = plain(context.messages()), plain(loaded["history"])
        assert bool(context.summary) == bool(theirs.moving_summary_buffer)
        assert re.findall(r"#\d+#", str(mine)) == re.findall(r"#\d+#", str(history))
        verbatim = mine[bool(context.summary) :]
        assert verbatim == history[-len(verbatim) :]
    assert context.summary and context.tokens <= limit
    assert theirs.llm.get_num_tokens_from_messages(loaded["history"]) > limit


@pytest.mark.filterwarnings("ignore:When using CombinedMemory")
def test_summary_window_matches_a_combined_summary_and_window():
    shared = {"input_key": "input", "return_messages": True}
    theirs = classic.CombinedMemory(
        memories=[
            classic.ConversationSummaryMemory(llm=lister(), memory_key="summary", **shared),
            classic.ConversationBufferWindowMemory(k=2, memory_key="recent", **shared),
        ]
    )
    for context, loaded in in_step(create("summary_window:k=2", llm=lister()), theirs, numbered(6)):
        assert plain(context.messages()) == plain(loaded["summary"] + loaded["recent"])


@pytest.mark.parametrize("k", [1, 3])
def test_vector_retrieves_the_same_turns_with_the_same_scores(k):
    store = InMemoryVectorStore(SameEmbedder())
    theirs = classic.VectorStoreRetrieverMemory(
        retriever=store.as_retriever(search_kwargs={"k": k}), return_docs=True
    )
    ours = create("vector", k=k)
    for _ in in_step(ours, theirs, CHAT, keys=("User", "Assistant")):
        for query in ["What is my name?", "Which pet do I own?", "When do I travel?"]:
            best_first = sorted(ours.recall(query).pieces, key=lambda piece: -piece.score)
            documents = theirs.load_memory_variables({"User": query})["history"]
            assert [piece.text for piece in best_first] == [d.page_content for d in documents]
            scores = [score for _, score in store.similarity_search_with_score(query, k)]
            assert [piece.score for piece in best_first] == pytest.approx(scores, abs=1e-4)
