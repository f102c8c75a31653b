"""Which memory should I use? Every strategy at a range of sizes, recall against the bill."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from memories.comparison.assistant import Assistant
from memories.comparison.comparison import Comparison
from memories.comparison.lane import Lane, Progress
from memories.comparison.points import Point, frontier
from memories.comparison.recommendation import recommend
from memories.comparison.score import score
from memories.conversation import Conversation
from memories.errors import SpecError
from memories.models.model_set import ModelSet
from memories.strategies import REGISTRY, Buffer, Memory, spec

__all__ = ["Point", "Size", "candidates", "document", "played", "settings_up_to", "sweep"]

TURN_COUNTS = (1, 2, 3, 5, 8, 13, 20, 40)
TOKEN_LIMITS = (40, 60, 90, 130, 200, 300, 500, 1000, 2000, 4000, 8000)


class Size(NamedTuple):
    turns: int
    tool_calls: int
    tokens: int

    @classmethod
    def of(cls, conversation: Conversation, models: ModelSet) -> "Size":
        turns = conversation.turns
        tool_calls = sum(len(turn.tools) for turn in turns)
        return cls(len(turns), tool_calls, sum(map(models.counter.turn, turns)))


def candidates(conversation: Conversation, models: ModelSet) -> list[str]:
    return settings_up_to(Size.of(conversation, models), conversation.budget)


def settings_up_to(whole: Size, budget: int | None) -> list[str]:
    """Sizes stop at the first that takes in the whole conversation. A budget applies to each, as
    it would to a lane, so a memory that takes none is left out if it would go over."""
    ranges = {
        "k": _up_to(TURN_COUNTS, whole.turns),
        "keep": _up_to(TURN_COUNTS, whole.tool_calls),
        "max_tokens": _up_to(TOKEN_LIMITS, whole.tokens),
    }
    specs = []
    for strategy in (s for s in REGISTRY.values() if whole.tool_calls or not s.shortens_results):
        defaults = strategy.checked({})
        if key := next((key for key in ranges if defaults.get(key) is not None), None):
            for size in ranges[key]:
                with suppress(SpecError):  # a learner's strategy may allow fewer sizes
                    specs.append(spec.within_budget(spec.write(strategy, {key: size}), budget))
        elif strategy is not Buffer or budget is None or whole.tokens <= budget:
            specs.append(spec.within_budget(spec.write(strategy, {}), budget))
    return list(dict.fromkeys(specs))


def _up_to(sizes: Sequence[int], whole: int) -> Sequence[int]:
    return sizes[: sum(size < whole for size in sizes) + 1]


def played(
    conversation: Conversation, assistant: Assistant, specs: Iterable[str]
) -> Iterator[tuple[str, Lane] | Progress]:
    """One lane after another, with the progress in between, so that a caller can stop. They
    share one analysis of the conversation."""
    comparison = None
    for memory in specs:
        comparison = Comparison(replace(conversation, lanes=(memory,)), assistant, comparison)
        [lane] = comparison.lanes
        yield from lane.catch_up(comparison.analysis, ())
        yield memory, lane


def sweep(
    conversation: Conversation,
    models: ModelSet,
    specs: Sequence[str],
    on_failure: Callable[[str], None] = lambda _: None,
) -> Iterator[Point | Progress]:
    """A point for each spec. The stand-ins reply and summarize, so a sweep never costs money.

    Large searches are slow. Once one costs more than a buffer that has everything, its larger
    sizes cannot win, and are left out.
    """
    facts, ceiling, too_dear = conversation.written_facts, inf, set[type[Memory]]()
    wanted = (memory for memory in specs if spec.parse(memory)[0] not in too_dear)
    for each in played(replace(conversation, facts=facts, model=None), Assistant(models), wanted):
        if isinstance(each, str):
            yield each
            continue
        memory, lane = each
        if lane.crash:
            on_failure(memory)
            continue
        point = Point.of(memory, score(lane.steps, facts, conversation.pricing))
        if lane.strategy is Buffer and point.held == point.asked:
            ceiling = point.billed_tokens
        elif lane.searches and point.billed_tokens > ceiling:
            too_dear.add(lane.strategy)
        yield point


def document(
    points: Sequence[Point],
    language: str = "en",
    bar: Fraction | None = None,
    redacts: bool = False,
) -> dict[str, Any]:
    return {
        "points": [asdict(point) for point in points],
        "frontier": [point.memory for point in frontier(points)],
        "min_recall": None if bar is None else float(bar),
        **recommend(points, bar).document(language, redacts),
    }
