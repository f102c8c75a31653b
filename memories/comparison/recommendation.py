"""Which of the measured memories to use, in words and as a line of code."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from memories.comparison.points import Point, frontier, percent
from memories.phrases import Phrase, say

# With no facts, fewer needs than this could be met by luck.
FEWEST_NEEDS = 5
SMALL_SAVING = 0.02


@dataclass(frozen=True)
class Recommendation:
    best: Point | None
    advice: Phrase  # which memory, or why there is none
    saving: Phrase | None = None

    def document(self, language: str, redacts: bool = False) -> dict[str, Any]:
        return {
            "best": self.best and self.best.memory,
            "advice": self.advice.render(language),
            "against_buffer": self.saving and self.saving.render(language),
            "middleware": self.best and middleware(self.best.memory, redacts),
        }


def middleware(memory: str, redacts: bool = False) -> str:
    return f"MemoryMiddleware({json.dumps(memory, ensure_ascii=False)}{', redact=True' * redacts})"


def recommend(
    points: Sequence[Point], bar: Fraction | None = None, prefers_buffer: bool = False
) -> Recommendation:
    """The cheapest whose recall reaches the bar. With no bar, it must meet every need, and hold as
    many facts as any other that does. With `prefers_buffer`, a small saving is no reason to
    risk losing something in the conversations that are still to come."""
    if not points:
        return Recommendation(None, say("No memory could be run to the end."))
    if not points[0].facts and points[0].needs < FEWEST_NEEDS:
        too_little = say(
            "Too little to go on: no facts, and {count} need(s). Track a fact, or try a longer conversation.",
            count=points[0].needs,
        )
        return Recommendation(None, too_little)
    if bar is None:
        safe = frontier([point for point in points if point.needs_met == point.needs])
        best = safe[-1] if safe and safe[-1].held else None
    else:
        best = next((point for point in frontier(points) if point.held >= bar * point.asked), None)
    if best is None:
        return Recommendation(None, _none_reaches(frontier(points)[-1], bar))
    buffer = next((p for p in points if p.memory == "buffer" and p.held >= best.held), best)
    if prefers_buffer and buffer is not best and best.saving < SMALL_SAVING:
        advice = say("Keep everything, which {does}: {memory}", does=_does(buffer), memory="buffer")
        why = say(
            "The cheapest that reaches the bar is {memory}, and it saves less than {share}.",
            memory=best.memory,
            share=f"{SMALL_SAVING:.0%}",
        )
        return Recommendation(buffer, advice, why)
    if bar is None:
        advice = say("The cheapest that {does}: {memory}", does=_does(best), memory=best.memory)
    else:
        advice = say(
            "The cheapest with a recall of {bar} or more, which {does}: {memory}",
            bar=percent(bar),
            does=_does(best),
            memory=best.memory,
        )
    return Recommendation(best, advice, _saving(best))


def _does(point: Point) -> Phrase:
    held = say("holds {held} of {facts} fact(s)", held=point.facts_held, facts=point.facts)
    met = say("meets {met} of {needs} need(s)", met=point.needs_met, needs=point.needs)
    both = say("{first} and {second}", first=held, second=met)
    return both if point.facts and point.needs else held if point.facts else met


def _none_reaches(closest: Point, bar: Fraction | None) -> Phrase:
    return say(
        "None of these has a recall of {bar}. The closest is {memory}, which {does}.",
        bar=percent(Fraction(1) if bar is None else bar),
        memory=closest.memory,
        does=_does(closest),
    )


def _saving(best: Point) -> Phrase:
    share = f"{abs(best.saving):.0%}"
    if best.memory == "buffer":
        return say("Nothing else that does so costs less than sending everything.")
    if abs(best.saving) < SMALL_SAVING:
        return say("Its bill is about the same as the buffer's, and the buffer can lose nothing.")
    if best.saving < 0:
        return say("Its bill is {share} above the buffer's, which sends everything.", share=share)
    return say("Its bill is {share} below the buffer's, which sends everything.", share=share)
