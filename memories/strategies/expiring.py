"""Forgets by age. The clock is the conversation's own: the time of its latest turn."""

from bisect import bisect_left
from datetime import UTC, datetime, timedelta

from memories.context import Context
from memories.conversation import Turn
from memories.phrases import Phrase, say
from memories.strategies.shared.absence_reasons import pushed_out
from memories.strategies.shared.declaration import Guide, setting
from memories.strategies.shared.running_summary import RunningSummary

SUMMARY_TOKENS = 120


class Expiring(RunningSummary):
    name = "expiring"
    guide = Guide(
        title="Last {days} day(s)",
        group="Send the turns as they are",
        how="Forgets each turn when it is a given number of days old.",
        good="Stale plans go away by themselves.",
        bad="A name expires as soon as a lunch order does.",
        use="Assistants that are used for weeks. It only stops sending a turn; a store still keeps it.",
        today="A time to live (TTL)",
    )
    days: float = setting(7.0, "Days until a turn expires", least=0, most=36_500)
    compress: bool = setting(False, "Summarize what expires instead of dropping it")

    def clear(self) -> None:
        super().clear()
        self.now: datetime | None = None
        self.times: list[datetime] = []  # a turn with no time of its own has the clock's

    def tick(self, turn: Turn) -> None:
        if at := turn.at:
            at = at.astimezone(UTC).replace(tzinfo=None) if at.tzinfo else at
            self.now = max(at, self.now or at)

    def save(self, turn: Turn) -> None:
        super().save(turn)
        self.tick(turn)
        if self.now:
            self.times += [self.now] * (len(self.turns) - len(self.times))
        if self.compress:
            due = self.expired() - self.folded
            room = SUMMARY_TOKENS
            if self.max_tokens is not None:
                room = min(room, self.max_tokens // 2)
                if due > 0 or self.size(self.unfolded) > self.max_tokens:
                    staying = self.unfolded.newest_within(self.max_tokens - room)
                    due = max(due, len(self.unfolded) - len(staying))
            self.fold(max(due, 0), room)

    def recall(self, query: str) -> Context:
        return self.with_summary(self.unfolded if self.compress else self.turns[self.expired() :])

    def expired(self) -> int:
        now, lifetime = self.now or datetime.min, timedelta(days=self.days)
        return bisect_left(self.times, True, key=lambda said: now - said <= lifetime)

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        if self.compress:
            return super().why_absent(turn, query)
        if self.now is None or turn.number > self.expired():
            return pushed_out(self, turn)
        age = (self.now - self.times[turn.number - 1]) / timedelta(days=1)
        return say(
            "expired: turn {turn} is {age} days old, and the limit is {days}",
            turn=turn.number,
            age=f"{age:.1f}",
            days=f"{self.days:g}",
        )
