"""Counting tokens with a real tokenizer."""

import threading
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from weakref import WeakSet

from memories.conversation import Turn
from memories.errors import ModelError
from memories.settings import settings

_counters: "WeakSet[TokenCounter]" = WeakSet()
_listing = threading.Lock()


class TokenCounter:
    """Counts the text of messages. The few tokens that a provider wraps around each are left out."""

    def __init__(
        self, name: str, count: Callable[[str], int], forget_words: Callable[[], None] | None = None
    ) -> None:
        self.name = name
        self.forget_words = forget_words  # empties the tokenizer's own cache
        self.count = lru_cache(maxsize=200_000)(count)
        self._line_break = max(count("a\nb") - count("a") - count("b"), 0)
        with _listing:
            _counters.add(self)

    def line(self, text: str) -> int:
        """The cost of text on a line of its own. Some tokenizers charge for the line break."""
        return self.count(text) + self._line_break

    def turn(self, turn: Turn) -> int:
        return sum(self.count(words) for _, words in turn.parts)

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
    """Empty every counter's cache, whose keys are the texts that it counted."""
    with _listing:
        for counter in _counters:
            counter.count.cache_clear()
            if counter.forget_words:
                counter.forget_words()


def _tiktoken(encoding: str) -> Callable[[str], int]:
    import tiktoken

    encode = tiktoken.get_encoding(encoding).encode_ordinary
    return lambda text: len(encode(text))


def _hugging_face(name: str) -> TokenCounter:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tokenizers import Tokenizer

    if Path(name).is_dir():
        path = str(Path(name) / "tokenizer.json")
    else:
        cached = try_to_load_from_cache(name, "tokenizer.json")
        path = cached if isinstance(cached, str) else hf_hub_download(name, "tokenizer.json")
    tokenizer = Tokenizer.from_file(path)
    tokenizer.no_truncation()  # an embedder's tokenizer stops counting at the model's limit
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True  # "<s>" typed by a user is just text
    # BPE and Unigram models keep the words that they have seen.
    forget = getattr(tokenizer.model, "_clear_cache", None)
    return TokenCounter(
        name, lambda text: len(tokenizer.encode(text, add_special_tokens=False)), forget
    )


@cache
def load_counter(name: str) -> TokenCounter:
    """A Hugging Face model name, a folder, or `tiktoken:ENCODING`."""
    try:
        if name.startswith("tiktoken:"):
            return TokenCounter(name, _tiktoken(name.removeprefix("tiktoken:")))
        return _hugging_face(name)
    except Exception as error:  # the hub, the network and the file parser share no base class
        raise ModelError(
            "The tokenizer {name} could not be loaded: {why}", name=name, why=first_line(error)
        ) from error


def first_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0][:300]


_loading = threading.Lock()


def default_counter() -> TokenCounter:
    with _loading:
        return load_counter(settings().tokenizer)
