"""The six classic strategies with token counts, here and in langchain-classic.

`python -m tests.benchmarks.replay FILE...` takes the turns from files in place of generated text.
"""

import sys
import time
import warnings
from pathlib import Path

import faiss
import numpy as np
from langchain_classic import memory as classic
from langchain_core.documents import Document
from langchain_core.language_models import FakeListLLM
from langchain_core.vectorstores import VectorStore
from sentence_transformers import SentenceTransformer

from memories.caches import forget_texts
from memories.comparison import Comparison
from memories.conversation import Conversation
from memories.models.embedder import default_embedder
from memories.models.tokenizer import default_counter
from memories.settings import DEFAULT_MODEL
from tests.benchmarks import text
from tests.benchmarks.locomo import conversations

SIX = [
    "buffer",
    "window:k=3",
    "token_buffer:max_tokens=500",
    "summary:max_tokens=120",
    "summary_buffer:max_tokens=500",
    "vector:k=3",
]


class FaissStore(VectorStore):
    """As lean a store as LangChain's memory can be given."""

    def __init__(self, model):
        self.model, self.index, self.texts = model, faiss.IndexFlatIP(384), []

    def add_texts(self, texts, metadatas=None, **_):
        self.texts += texts
        self.index.add(self.model.encode(list(texts), normalize_embeddings=True))
        return []

    def similarity_search(self, query, k=3, **_):
        _, rows = self.index.search(
            np.array([self.model.encode(query, normalize_embeddings=True)]), k
        )
        return [Document(self.texts[row]) for row in rows[0] if row >= 0]

    @classmethod
    def from_texts(cls, *_, **__):
        raise NotImplementedError


def with_langchain(chat, model):
    count = default_counter().count.__wrapped__  # the same tokenizer, without our cache
    llm = FakeListLLM(
        responses=[chat.turns[0].text], custom_get_token_ids=lambda words: [0] * count(words)
    )
    memories = [
        classic.ConversationBufferMemory(),
        classic.ConversationBufferWindowMemory(k=3),
        classic.ConversationTokenBufferMemory(llm=llm, max_token_limit=500),
        classic.ConversationSummaryMemory(llm=llm),
        classic.ConversationSummaryBufferMemory(llm=llm, max_token_limit=500),
        classic.VectorStoreRetrieverMemory(
            retriever=FaissStore(model).as_retriever(search_kwargs={"k": 3})
        ),
    ]
    for turn in chat.turns:
        for memory in memories:
            count(memory.load_memory_variables({"input": turn.user})["history"] + turn.user)
            memory.save_context({"input": turn.user}, {"output": turn.assistant})


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def chats(files):
    said = [turn for chat in conversations(files) for turn in chat.turns if turn.assistant]
    for count in (200, 1000):
        if files:
            yield "from the files", Conversation(tuple(said[:count]), lanes=tuple(SIX))
        for language in () if files else ("en", "zh"):
            yield language, text.conversation(count, language, SIX)


def run(files=()):
    warnings.simplefilter("ignore")
    model = SentenceTransformer(DEFAULT_MODEL, device="cpu")
    with_langchain(text.conversation(5), model)
    Comparison(text.conversation(5, lanes=SIX)).run()
    for source, chat in chats(files):
        forget_texts()
        default_embedder()._cache.clear()
        ours, theirs = seconds(Comparison(chat).run), seconds(with_langchain, chat, model)
        print(
            f"replay, {len(chat.turns)} turns, {source}: {ours:.1f} s against {theirs:.1f} s, {theirs / ours:.1f}x",
            flush=True,
        )


if __name__ == "__main__":
    run([Path(name) for name in sys.argv[1:]])
