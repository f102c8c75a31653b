"""The models that a memory works with. Each loads only when it is first needed."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from memories.errors import ModelError, StoppedError
from memories.models.embedder import Embedder, LangChainEmbedder, default_embedder
from memories.models.fact_request import FactRequest
from memories.models.summary_request import Rewrite, Rewriter, spoken
from memories.models.tokenizer import TokenCounter, default_counter
from memories.standins.fact_writer import write_facts
from memories.standins.profile_writer import update_profile
from memories.standins.summarizer import summarize

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings
    from langchain_core.language_models import BaseChatModel
    from langchain_core.runnables import RunnableConfig

# Where providers say why a reply ended, and their words for "before it was finished".
_REASON_KEYS = ("finish_reason", "stop_reason", "stopReason", "done_reason", "status")
_UNFINISHED = {
    "length",
    "max_tokens",
    "model_length",
    "model_context_window_exceeded",
    "incomplete",
    "content_filter",
}


class ModelSet:
    def __init__(
        self,
        counter: TokenCounter | None = None,
        embedder: Embedder | None = None,
        rewriter: Rewriter | None = None,
    ) -> None:
        self._counter = counter
        self.embedder = embedder or default_embedder()
        self.rewrite = rewriter or self._built_in
        self.built_in = rewriter is None

    @classmethod
    def of(cls, llm: "BaseChatModel | None", embeddings: "Embeddings | None") -> "ModelSet":
        return cls(
            embedder=None if embeddings is None else LangChainEmbedder(embeddings),
            rewriter=None if llm is None else _asking(llm),
        )

    @cached_property
    def counter(self) -> TokenCounter:
        return self._counter or default_counter()

    def rewriting_with(self, rewriter: Rewriter) -> "ModelSet":
        return ModelSet(self._counter, self.embedder, rewriter)

    def _built_in(self, rewrite: Rewrite) -> str:
        if isinstance(rewrite, FactRequest):  # `similar` would keep a whole memory in the cache
            rewrite = replace(rewrite, similar=tuple)
        return _rewrite_without_a_model(rewrite, self.counter)


@lru_cache(maxsize=20_000)
def _rewrite_without_a_model(rewrite: Rewrite, counter: TokenCounter) -> str:
    if isinstance(rewrite, FactRequest):
        return write_facts(rewrite)
    return (update_profile if rewrite.kind == "profile" else summarize)(rewrite, counter)


def _asking(llm: "BaseChatModel") -> Rewriter:
    def ask(rewrite: Rewrite) -> str:
        if rewrite.picked:
            return _rewrite_without_a_model(rewrite, default_counter())
        try:
            reply = llm.invoke(rewrite.prompt(), _unstreamed())
            reasons = {str(reply.response_metadata.get(key)).lower() for key in _REASON_KEYS}
        except StoppedError:
            raise
        except Exception as error:  # each provider has errors of its own
            # Only the type is named: a provider's message can quote the key.
            raise ModelError("The summarizer failed: {why}", why=type(error).__name__) from error
        if reasons & _UNFINISHED:
            raise ModelError("The summary was cut off. Allow the summarizer a longer reply.")
        return spoken(reply.text)

    return ask


def _unstreamed() -> "RunnableConfig":
    """The caller's callbacks still see the call and its cost, but not those that stream a reply.
    `astream_events` ignores the tag, so its handler is taken out."""
    from langchain_core.callbacks import BaseCallbackManager
    from langchain_core.runnables import ensure_config

    callbacks = ensure_config().get("callbacks")
    if isinstance(callbacks, BaseCallbackManager):
        callbacks = callbacks.copy()
        for handler in [each for each in callbacks.handlers if hasattr(each, "tap_output_aiter")]:
            callbacks.remove_handler(handler)
    return {"tags": ["nostream"], "callbacks": callbacks}
