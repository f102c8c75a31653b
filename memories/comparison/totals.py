"""One memory's score, summed over many conversations, and the conversations where it did worst."""

from array import array
from collections import Counter
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from memories.comparison.lane import Lane
from memories.comparison.score import Score, score
from memories.conversation import Conversation
from memories.phrases import Phrase, say

WORST_KEPT = 5


@dataclass(frozen=True)
class Failure:
    """A conversation in which a memory missed something, and one moment at which it did."""

    chat: int
    title: str
    missed: int
    asked: int
    turn: int
    call: int  # from 1
    reason: Phrase

    def document(self, language: str) -> dict[str, Any]:
        return vars(self) | {"reason": self.reason.render(language)}


class Total:
    def __init__(self, memory: str) -> None:
        self.memory = memory
        self.chats = 0  # that it ran to the end; only those are summed
        self.chats_with_misses = 0
        self.error: Phrase | None = None  # the first
        self.worst: list[Failure] = []
        self.sums: Counter[str] = Counter()
        self._bill = self._buffer_bill = 0.0
        self._seconds = array("d")

    def add(self, number: int, conversation: Conversation, lane: Lane) -> Score | None:
        """Returns the lane's own score, unless it failed."""
        steps = lane.steps
        if error := lane.crash or next((step.error for step in steps if step.error), None):
            self.error = self.error or say("Chat {number}: {why}", number=number, why=error)
            return None
        its = score(steps, conversation.facts, conversation.pricing)
        self.chats += 1
        self.sums.update({key: value for key, value in vars(its).items() if value is not None})
        self._bill += sum(step.bill for step in steps)
        self._buffer_bill += sum(call.buffer_bill for step in steps for call in step.calls)
        self._seconds.extend(step.seconds for step in steps)
        asked = its.facts + its.needs
        if missed := asked - its.facts_held - its.needs_met:
            self.chats_with_misses += 1
            title = conversation.title or conversation.turns[0].headline
            self.worst.append(Failure(number, title, missed, asked, *_moment(conversation, lane)))
            self.worst.sort(key=lambda failure: (-failure.missed, failure.asked, failure.chat))
            del self.worst[WORST_KEPT:]
        return its

    @property
    def missed_needs(self) -> int:
        return self.sums["needs"] - self.sums["needs_met"]

    @property
    def missed(self) -> int:
        return self.missed_needs + self.sums["facts"] - self.sums["facts_held"]

    def score(self) -> Score:
        """Counts are summed. The saving and the times are worked out afresh, over all turns."""
        seconds = sorted(self._seconds) or [0]
        ratios: dict[str, Any] = {
            "saving": 1 - self._bill / self._buffer_bill if self._buffer_bill else 0,
            "median_seconds": seconds[(len(seconds) - 1) // 2],
            "p99_seconds": seconds[ceil(len(seconds) * 0.99) - 1],
        }
        return replace(score((), ()), **{**self.sums, **ratios})


def _moment(conversation: Conversation, lane: Lane) -> tuple[int, int, Phrase]:
    """A broken tool call matters most, then any other need, then a fact that is gone at the end."""
    unmet = [pair for step in lane.steps for pair in step.needs if not pair[1].held]
    if unmet:
        need, verdict = min(unmet, key=lambda pair: pair[0].by != "tool")
        return need.turn, need.call + 1, need.explained(verdict.reason)
    verdicts = lane.steps[-1].verdicts
    fact = next(f for f in conversation.facts if verdicts[f].state in ("lost", "outdated"))
    return len(lane.steps), 1, say("{part}: {why}", part=fact.question, why=verdicts[fact].reason)
