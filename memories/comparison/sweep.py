"""Which memory should I use? Every strategy at a range of sizes, recall against the bill."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from memories.comparison.assistant import Assistant
from memories.comparison.comparison import Comparison
from memories.comparison.lane import Progress
from memories.comparison.score import score
from memories.conversation import Conversation
from memories.errors import SpecError
from memories.models.model_set import ModelSet
from memories.phrases import Phrase, say
from memories.strategies import REGISTRY, Buffer, spec

TURN_COUNTS = (1, 2, 3, 5, 8, 13, 20, 40)
TOKEN_LIMITS = (40, 60, 90, 130, 200, 300, 500, 1000, 2000, 4000, 8000)
# With no facts, fewer needs than this could be met by luck.
FEWEST_NEEDS = 5


@dataclass(frozen=True)
class Point:
    memory: str
    facts_held: int
    facts: int
    needs_met: int
    needs: int
    total_tokens: int  # over the whole conversation, upkeep included
    billed_tokens: int

    @property
    def held(self) -> int:
        return self.facts_held + self.needs_met


def candidates(conversation: Conversation, models: ModelSet) -> list[str]:
    """Sizes stop at the first that takes in the whole conversation. A budget applies to each, as
    it would to a lane, so a memory that takes none is left out if it would go over."""
    whole, budget = sum(map(models.counter.turn, conversation.turns)), conversation.budget
    tool_calls = sum(len(turn.tools) for turn in conversation.turns)
    ranges = {
        "k": _up_to(TURN_COUNTS, len(conversation.turns)),
        "keep": _up_to(TURN_COUNTS, tool_calls),
        "max_tokens": _up_to(TOKEN_LIMITS, whole),
    }
    specs = []
    for strategy in (each for each in REGISTRY.values() if tool_calls or not each.shortens_results):
        defaults = strategy.checked({})
        if key := next((key for key in ranges if defaults.get(key) is not None), None):
            for size in ranges[key]:
                with suppress(SpecError):  # a learner's strategy may allow fewer sizes
                    specs.append(spec.within_budget(spec.write(strategy, {key: size}), budget))
        elif strategy is not Buffer or budget is None or whole <= budget:
            specs.append(spec.within_budget(spec.write(strategy, {}), budget))
    return list(dict.fromkeys(specs))


def _up_to(sizes: Sequence[int], whole: int) -> Sequence[int]:
    return sizes[: sum(size < whole for size in sizes) + 1]


def sweep(
    conversation: Conversation, models: ModelSet, specs: Sequence[str]
) -> Iterator[Point | Progress]:
    """A point for each spec, with the progress in between, so that a caller can stop.

    The built-in stand-ins reply and summarize, so a sweep never costs money.
    """
    facts, assistant, comparison = conversation.written_facts, Assistant(models), None
    for memory in specs:
        alone = replace(conversation, facts=facts, lanes=(memory,), model=None)
        comparison = Comparison(alone, assistant, comparison)
        [lane] = comparison.lanes
        yield from lane.catch_up(comparison.analysis, ())
        if lane.crash is None:
            its = score(lane.steps, facts)
            recall = its.facts_held, its.facts, its.needs_met, its.needs
            yield Point(memory, *recall, its.total_tokens, its.billed_tokens)


def frontier(points: Sequence[Point]) -> list[Point]:
    """The settings that nothing beats on both counts, cheapest first."""
    best: list[Point] = []
    for point in sorted(points, key=lambda point: (point.billed_tokens, -point.held)):
        if not best or point.held > best[-1].held:
            best.append(point)
    return best


def advice(points: Sequence[Point]) -> tuple[Point | None, Phrase]:
    """The cheapest setting that meets every need and holds the most facts, or why there is none."""
    if not points or (not points[0].facts and points[0].needs < FEWEST_NEEDS):
        return None, say(
            "Too little to go on: no facts, and {count} need(s). Track a fact, or try a longer conversation.",
            count=points[0].needs if points else 0,
        )
    safe = frontier([point for point in points if point.needs_met == point.needs])
    if not (safe and safe[-1].held):
        return None, say("Within this budget, no memory has all that the conversation needed.")
    best = safe[-1]
    held = say("holds {held} of {facts} fact(s)", held=best.facts_held, facts=best.facts)
    met = say("meets {met} of {needs} need(s)", met=best.needs_met, needs=best.needs)
    both = say("{first} and {second}", first=held, second=met)
    does = both if best.facts and best.needs else held if best.facts else met
    return best, say("The cheapest that {does}: {memory}", does=does, memory=best.memory)


def document(points: Sequence[Point], language: str = "en") -> dict[str, Any]:
    best, words = advice(points)
    return {
        "points": [asdict(point) for point in points],
        "frontier": [point.memory for point in frontier(points)],
        "best": best and best.memory,
        "advice": words.render(language),
    }
