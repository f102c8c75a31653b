"""Counting tokens with a real tokenizer."""

import sys
import threading
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from cachetools import cached

from memories.conversation import ToolCall, Turn
from memories.models.download import model_file, not_loaded
from memories.phrases import say
from memories.settings import settings

_counters: list["TokenCounter"] = []
# `gradio app.py` imports this module anew at each reload, and would load 300 MB each time.
_tokenizers: dict[object, Any] = vars(sys).setdefault("memories_tokenizers", {})


class TokenCounter:
    """Counts the text of messages. The few tokens that a provider wraps around each are left out."""

    def __init__(self, name: str, count: Callable[[str], int]) -> None:
        self.name = name
        self.count = lru_cache(maxsize=200_000)(count)
        self._line_break = max(count("a\nb") - count("a") - count("b"), 0)
        _counters.append(self)

    def line(self, text: str) -> int:
        """The cost of text on a line of its own. Some tokenizers charge for the line break."""
        return self.count(text) + self._line_break

    def turn(self, turn: Turn) -> int:
        return sum(self.count(words) for _, words in turn.parts)

    def calls(self, calls: Iterable[ToolCall]) -> int:
        return sum(self.count(call.request) + self.count(call.response) for call in calls)

    def sized(self, turn: Turn, **changes: Any) -> Turn:
        """A copy of the turn, with any changes, that knows its tokens."""
        turn = replace(turn, **changes)
        return replace(turn, tokens=self.turn(turn))

    def clip(self, text: str, max_tokens: int) -> str:
        """The start of the text that fits, ending with a whole line or word where there is one."""
        if self.count(text) <= max_tokens:
            return text
        size = self.count.__wrapped__  # prefixes are not worth caching
        longest = min(len(text), max_tokens * 20)
        end = bisect_right(range(1, longest + 1), max_tokens, key=lambda n: size(text[:n]))
        start = text[:end]
        for separator in "\n ":
            if len(whole := text[: end + 1].rpartition(separator)[0]) > end // 2:
                start = whole
                break
        while start and size(start) > max_tokens:  # a shorter text can take more tokens
            start = start[:-1]
        return start.rstrip()


def forget_counts() -> None:
    """Empty every cache whose keys are the texts that were counted, or words of them."""
    for counter in _counters.copy():
        counter.count.cache_clear()
    for tokenizer in _tokenizers.copy().values():
        if hasattr(tokenizer.model, "_clear_cache"):  # BPE and Unigram have one
            tokenizer.model._clear_cache()


@cached(_tokenizers, condition=threading.Condition())  # a second caller waits for the first
def load_tokenizer(path: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_truncation()  # an embedder's tokenizer stops counting at the model's limit
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True  # "<s>" typed by a user is just text
    return tokenizer


@cached({}, condition=threading.Condition())
def load_counter(name: str) -> TokenCounter:
    """A Hugging Face model name, a folder, or `tiktoken:ENCODING`."""
    try:
        if name.startswith("tiktoken:"):
            import tiktoken

            encode = tiktoken.get_encoding(name.removeprefix("tiktoken:")).encode_ordinary
        else:
            tokenizer = load_tokenizer(model_file(name, "tokenizer.json"))
            encode = partial(tokenizer.encode, add_special_tokens=False)
        return TokenCounter(name, lambda text: len(encode(text)))
    except Exception as error:  # the hub, the network and the file parser share no base class
        raise not_loaded(say("tokenizer"), name, error) from error


def default_counter() -> TokenCounter:
    return load_counter(settings().tokenizer)
