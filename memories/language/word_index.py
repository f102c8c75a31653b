"""Finds the turns that contain a value, without reading every turn again."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from memories.conversation import Turn
from memories.language.matching import contains, spellings
from memories.language.words import HAN

_WORD = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+|\d+")


class WordIndex:
    """For one conversation, which may grow between calls."""

    def __init__(self) -> None:
        self._count = 0
        self._turns_with: dict[str, list[int]] = defaultdict(list)

    def turns_with(self, value: str, turns: Sequence[Turn]) -> Iterator[int]:
        """Their numbers, in order."""
        for turn in turns[self._count :]:
            self._count += 1
            for word in _words(" ".join(spellings(turn.words))):
                self._turns_with[word].append(self._count)
        everything = range(1, len(turns) + 1)
        rarest = [
            min(
                (self._turns_with.get(word, []) for word in _words(each)),
                key=len,
                default=everything,
            )
            for each in spellings(value)
        ]
        numbers = (number for number, _ in groupby(heapq.merge(*rarest)))
        within = takewhile(lambda number: number <= len(turns), numbers)
        return (number for number in within if contains(turns[number - 1].words, value))


def _words(text: str) -> set[str]:
    return {word.rstrip("s") for word in _WORD.findall(text)}  # a value matches its plural
