"""What a lesson's challenge or a coding exercise asks of a lane."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from memories.comparison.lane import Lane
from memories.comparison.score import score
from memories.comparison.step import Verdict
from memories.conversation import Conversation, Fact
from memories.errors import FormatError
from memories.phrases import Phrase, say
from memories.strategies import spec


@dataclass(frozen=True)
class Goal:
    """Hold the facts after the last turn, within the limits that are set."""

    scenario: str = ""
    facts: tuple[int, ...] = ()  # by number; all of them if empty
    max_tokens: int | None = None  # of memory, in any one prompt
    max_total: int | None = None  # over the whole conversation, upkeep included
    memories: tuple[str, ...] = ()  # the strategies allowed; any if empty
    max_billed: int | None = None  # the bill, in which a cached token counts for less
    needs: bool = False  # every need must be met too

    @property
    def ranks_by(self) -> Literal["total", "billed"]:
        return "total" if self.max_billed is None else "billed"

    def cost(self, lane: Lane) -> int:
        """Of the lanes that meet the goal, the one with the lowest cost is the best."""
        result = score(lane.steps, ())
        return result.billed_tokens if self.ranks_by == "billed" else result.total_tokens

    def check(self, conversation: Conversation) -> None:
        """Refuse a goal that would pass or fail only because of a slip in writing it."""
        for name in self.memories:
            spec.strategy_named(name)
        for number in self.facts:
            if not 1 <= number <= len(conversation.facts):
                raise FormatError(
                    "The goal asks for fact {number}, and the scenario has {count} fact(s).",
                    number=number,
                    count=len(conversation.facts),
                )

    def shortfalls(self, lane: Lane, conversation: Conversation) -> list[Phrase]:
        """Empty when the lane meets the goal."""
        self.check(conversation)
        if self.memories and lane.strategy not in map(spec.strategy_named, self.memories):
            return [say("this challenge is for: {names}", names=", ".join(self.memories))]
        wanted = [
            fact
            for at, fact in enumerate(conversation.facts, 1)
            if at in self.facts or not self.facts
        ]
        played = 0 < len(lane.steps) == len(conversation.turns)
        if lane.crash or not (played and set(wanted) <= lane.steps[-1].verdicts.keys()):
            return [lane.crash or say("it has not finished playing")]
        verdicts = lane.steps[-1].verdicts
        found = [_missing(fact, verdicts[fact]) for fact in wanted if not verdicts[fact].held]
        if self.needs:
            needs = (pair for step in lane.steps for pair in step.needs)
            found += [need.explained(its.reason) for need, its in needs if not its.held]
        return found + list(self._over_limits(lane, wanted))

    def _over_limits(self, lane: Lane, facts: Sequence[Fact]) -> Iterator[Phrase]:
        peak, result = lane.peak_tokens(facts), score(lane.steps, facts)
        if self.max_tokens is not None and peak > self.max_tokens:
            yield say(
                "it sends up to {used} tokens, and {limit} are allowed",
                used=peak,
                limit=self.max_tokens,
            )
        if self.max_total is not None and result.total_tokens > self.max_total:
            yield say(
                "it uses {used} tokens in all, and {limit} are allowed",
                used=result.total_tokens,
                limit=self.max_total,
            )
        if self.max_billed is not None and result.billed_tokens > self.max_billed:
            yield say(
                "it is billed as {used} tokens, and {limit} are allowed",
                used=result.billed_tokens,
                limit=self.max_billed,
            )


def _missing(fact: Fact, verdict: Verdict) -> Phrase:
    if verdict.state == "outdated":
        return say("“{question}” is outdated: {why}", question=fact.question, why=verdict.reason)
    return say("“{question}” is lost: {why}", question=fact.question, why=verdict.reason)
