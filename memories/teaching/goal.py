"""What a lesson's challenge or a coding exercise asks of a lane."""

from dataclasses import dataclass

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
        peak = lane.peak_tokens(wanted)
        if self.max_tokens is not None and peak > self.max_tokens:
            found.append(
                say(
                    "it sends up to {used} tokens, and {limit} are allowed",
                    used=peak,
                    limit=self.max_tokens,
                )
            )
        total = score(lane.steps, wanted).total_tokens
        if self.max_total is not None and total > self.max_total:
            found.append(
                say(
                    "it uses {used} tokens in all, and {limit} are allowed",
                    used=total,
                    limit=self.max_total,
                )
            )
        return found


def _missing(fact: Fact, verdict: Verdict) -> Phrase:
    if verdict.state == "outdated":
        return say("“{question}” is outdated: {why}", question=fact.question, why=verdict.reason)
    return say("“{question}” is lost: {why}", question=fact.question, why=verdict.reason)
