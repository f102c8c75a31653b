"""Cutting long text into passages short enough to embed."""

from collections.abc import Callable, Iterator
from textwrap import wrap

from memories.language.words import sentences


def passages(text: str, count: Callable[[str], int], max_tokens: int) -> Iterator[str]:
    """Whole sentences, as many together as fit. A sentence too long to embed is cut up too."""
    passage, size = "", 0
    for sentence in sentences(text):
        parts = -(-count(sentence) // 100)
        for part in wrap(sentence, len(sentence) // parts + 1) if parts > 1 else [sentence]:
            if passage and size + count(part) > max_tokens:
                yield passage
                passage, size = "", 0
            passage, size = f"{passage} {part}".lstrip(), size + count(part)
    if passage:
        yield passage


def note_passages(notes: str, count: Callable[[str], int]) -> list[str]:
    """No passage runs across lines, since each line of notes tends to be one subject."""
    return [passage for line in notes.splitlines() for passage in passages(line, count, 60)]
