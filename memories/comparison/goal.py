"""What a lesson's challenge or a coding exercise asks of a lane."""

from dataclasses import dataclass

from memories.comparison.lane import Lane
from memories.conversation import Conversation
from memories.phrases import Phrase, say


@dataclass(frozen=True)
class Goal:
    """Hold the facts after the last turn, within the limits that are set."""

    scenario: str = ""
    facts: tuple[int, ...] = ()  # by number; all of them if empty
    max_tokens: int | None = None  # of memory, in any one prompt
    max_total: int | None = None  # over the whole conversation, upkeep included
    memories: tuple[str, ...] = ()  # the strategies allowed; any if empty

    def shortfalls(self, lane: Lane, conversation: Conversation) -> list[Phrase]:
        """Empty when the lane meets the goal."""
        if self.memories and lane.strategy.name not in self.memories:
            return [say("this challenge is for: {names}", names=", ".join(self.memories))]
        if lane.crash or len(lane.steps) < len(conversation.turns):
            return [lane.crash or say("it has not finished playing")]
        wanted = [
            fact
            for at, fact in enumerate(conversation.facts, 1)
            if at in self.facts or not self.facts
        ]
        memory = lane.memory_after(lane.steps)
        verdicts = lane.steps[-1].verdicts
        found = [
            say("“{question}” is lost: {why}", question=fact.question, why=verdicts[fact].reason)
            for fact in wanted
            if not verdicts[fact].held
        ]
        asked = [memory.recall(fact.question) for fact in wanted]
        peak = max(context.tokens for context in [*asked, *(step.sent for step in lane.steps)])
        if self.max_tokens is not None and peak > self.max_tokens:
            found.append(
                say(
                    "it sends up to {used} tokens, and {limit} are allowed",
                    used=peak,
                    limit=self.max_tokens,
                )
            )
        total = sum(step.total_tokens for step in lane.steps)
        if self.max_total is not None and total > self.max_total:
            found.append(
                say(
                    "it uses {used} tokens in all, and {limit} are allowed",
                    used=total,
                    limit=self.max_total,
                )
            )
        return found
