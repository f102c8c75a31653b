"""The models that a memory works with. Each loads only when it is first needed."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from memories.errors import ModelError
from memories.models.counter import Counter, default_counter
from memories.models.embedder import Embedder, LangChainEmbedder, default_embedder
from memories.models.rewrite import Rewrite, Rewriter, spoken
from memories.standins.profiler import update_profile
from memories.standins.summarizer import summarize

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings
    from langchain_core.language_models import BaseChatModel


class Kit:
    def __init__(
        self,
        counter: Counter | None = None,
        embedder: Embedder | None = None,
        rewriter: Rewriter | None = None,
    ) -> None:
        self._counter = counter
        self.embedder = embedder or default_embedder()
        self.rewrite = rewriter or self._built_in
        self.built_in = rewriter is None

    @classmethod
    def of(cls, llm: "BaseChatModel | None", embeddings: "Embeddings | None") -> "Kit":
        return cls(
            embedder=None if embeddings is None else LangChainEmbedder(embeddings),
            rewriter=None if llm is None else _asking(llm),
        )

    @cached_property
    def counter(self) -> Counter:
        return self._counter or default_counter()

    def rewriting_with(self, rewriter: Rewriter) -> "Kit":
        return Kit(self._counter, self.embedder, rewriter)

    def _built_in(self, rewrite: Rewrite) -> str:
        return _rewrite_without_a_model(rewrite, self.counter)


@lru_cache(maxsize=20_000)
def _rewrite_without_a_model(rewrite: Rewrite, counter: Counter) -> str:
    return (update_profile if rewrite.kind == "profile" else summarize)(rewrite, counter)


def _asking(llm: "BaseChatModel") -> Rewriter:
    def ask(rewrite: Rewrite) -> str:
        try:
            reply = llm.invoke(rewrite.prompt(), {"tags": ["nostream"]}).text
        except Exception as error:  # each provider has errors of its own
            # Only the type is named: a provider's message can quote the key.
            raise ModelError("The summarizer failed: {why}", why=type(error).__name__) from error
        return spoken(reply)

    return ask
