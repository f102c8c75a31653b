"""The context of a strategy in which turns compete."""

from collections.abc import Iterable
from dataclasses import replace

from memories.context import Context
from memories.strategies.base import Memory


def keep_best(memory: Memory, best_first: Iterable[tuple[float, int]]) -> Context:
    """Under a token limit it is the lowest scores that must go, not the oldest turns."""
    scores: dict[int, float] = {}
    used = 0
    for score, number in best_first:
        tokens = memory.turns[number - 1].tokens
        if memory.max_tokens is None or used + tokens <= memory.max_tokens:
            scores[number] = score
            used += tokens
    return replace(memory.keep(memory.turns[number - 1] for number in scores), scores=scores)
