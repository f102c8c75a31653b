"""Noticing that a server dropped part of a prompt without saying so, as Ollama does.

The only sign is its token count. Its tokenizer is unknown, so the count is held against a floor
that ordinary text stays above with any tokenizer.
"""

import re
from collections.abc import Sequence

from memories.conversation import Message

# Truncation leaves at least half a context window. A smaller count means an unreported cache.
SMALLEST_TRUNCATED = 1_000
MARGIN = 0.95

_CJK = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")
_CLOSING_MARK = re.compile(r"[A-Za-z0-9][.,!?:;]+(?!\S)")
_REPEATS = re.compile(r"(.)\1+")


def fewest_tokens(messages: Sequence[Message]) -> float:
    """Two for a message, one for a word or the mark after it, and 0.4 for a Chinese character."""
    total = 0.0
    for message in messages:
        arguments = [call["function"]["arguments"] for call in message.get("tool_calls", [])]
        text = _REPEATS.sub(r"\1", " ".join([message["content"] or "", *arguments]))
        rest, characters = _CJK.subn("", text)
        words = sum(any(map(str.isalnum, word)) for word in rest.split())
        total += 2 + words + len(_CLOSING_MARK.findall(rest)) + 0.4 * characters
    return MARGIN * total


def saw_less(prompt: Sequence[Message], counted: int) -> bool:
    if not SMALLEST_TRUNCATED <= counted < fewest_tokens(prompt):
        return False
    # A server that cached the earlier turns may count only the latest exchange.
    only_the_latest = fewest_tokens(prompt[-1:]) <= counted <= 2 * fewest_tokens(prompt[-2:])
    return not only_the_latest
