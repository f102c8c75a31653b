"""Which memory should I use? Every strategy at a range of sizes, recall against tokens."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from memories.comparison.assistant import Assistant
from memories.comparison.comparison import Comparison
from memories.comparison.lane import Progress
from memories.comparison.score import score
from memories.conversation import Conversation
from memories.errors import PlaygroundError, SpecError
from memories.models.kit import Kit
from memories.strategies import REGISTRY, spec

TURN_COUNTS = (1, 2, 3, 5, 8, 13, 20, 40)
TOKEN_LIMITS = (40, 60, 90, 130, 200, 300, 500, 1000, 2000)


@dataclass(frozen=True)
class Point:
    memory: str
    facts_held: int
    facts: int
    total_tokens: int  # over the whole conversation, upkeep included


def candidates(conversation: Conversation, kit: Kit) -> list[str]:
    """Sizes stop at the first that takes in the whole conversation."""
    if not conversation.facts:
        raise PlaygroundError("A sweep needs at least one fact to track.")
    whole = sum(map(kit.counter.turn, conversation.turns))
    ranges = {
        "k": _up_to(TURN_COUNTS, len(conversation.turns)),
        "max_tokens": _up_to(TOKEN_LIMITS, whole),
    }
    specs = []
    for strategy in REGISTRY.values():
        defaults = strategy.checked({})
        if key := next((key for key in ranges if defaults.get(key) is not None), None):
            for size in ranges[key]:
                with suppress(SpecError):  # a learner's strategy may allow fewer sizes
                    specs.append(spec.write(strategy, {key: size}))
        else:
            specs.append(spec.write(strategy, {}))
    return specs


def _up_to(sizes: Sequence[int], whole: int) -> Sequence[int]:
    return sizes[: sum(size < whole for size in sizes) + 1]


def sweep(conversation: Conversation, kit: Kit, specs: Sequence[str]) -> Iterator[Point | Progress]:
    """A point for each spec, with the progress in between, so that a caller can stop.

    The built-in stand-ins reply and summarize, so a sweep never costs money.
    """
    for memory in specs:
        alone = replace(conversation, lanes=(memory,), budget=None, model=None)
        [lane] = Comparison(alone, Assistant(kit)).lanes
        yield from lane.catch_up(alone, ())
        if lane.crash is None:
            result = score(lane.steps, conversation.facts)
            yield Point(memory, result.facts_held, result.facts, result.total_tokens)


def frontier(points: Sequence[Point]) -> list[Point]:
    """The settings that nothing beats on both counts, cheapest first. The last is the cheapest
    that holds the most facts."""
    best: list[Point] = []
    for point in sorted(points, key=lambda point: (point.total_tokens, -point.facts_held)):
        if not best or point.facts_held > best[-1].facts_held:
            best.append(point)
    return best


def document(points: Sequence[Point]) -> dict[str, Any]:
    best = [point.memory for point in frontier(points)]
    return {"points": [asdict(point) for point in points], "frontier": best, "best": best[-1]}
