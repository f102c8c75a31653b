"""Many conversations through the same memories. One conversation is in memory at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from memories.comparison import sweep
from memories.comparison.assistant import Assistant
from memories.comparison.lane import Progress
from memories.comparison.points import Point
from memories.comparison.recommendation import Recommendation, recommend
from memories.comparison.score import Score
from memories.comparison.totals import Total
from memories.conversation import Conversation
from memories.formats import Chat
from memories.models.model_set import ModelSet
from memories.phrases import Phrase, say
from memories.pricing import Pricing
from memories.strategies import spec

# A sweep goes on with a quick setting that cannot win, down to this recall, to show what the bar
# costs. One that embeds or summarizes is slow, and stops at once.
WORTH_SHOWING = Fraction(9, 10)

BatchProgress = Progress | Literal["chat done"]


@dataclass
class Batch:
    """Call `compare` or `sweep` once, and run it to its end. The results are then in `totals`."""

    numbers: Sequence[int]
    read: Callable[[int], Chat]
    models: ModelSet
    pricing: Pricing
    budget: int | None = None
    bar: Fraction | None = None
    redacts: bool = False
    totals: dict[str, Total] = field(default_factory=dict)
    dropped: dict[str, Phrase] = field(default_factory=dict)  # by a sweep, and why

    def compare(
        self,
        lanes: Sequence[str],
        assistant_for: Callable[[Chat], Assistant] | None = None,
        on_score: Callable[[int, str, Score], None] = lambda *_: None,
    ) -> Iterator[BatchProgress]:
        """With no `assistant_for`, the built-in stand-ins reply and summarize."""
        self.totals = {memory: Total(memory) for memory in lanes}
        for number in self.numbers:
            chat = self.read(number)
            assistant = assistant_for(chat) if assistant_for else Assistant(self.models)
            yield from self._play(number, chat.conversation, assistant, self.totals, on_score)

    def sweep(self) -> Iterator[BatchProgress]:
        """It goes through the chats twice. The buffer goes first, to count all that is asked and
        so to tell how much a setting may miss. Every other setting is dropped once it cannot win."""
        buffer, sizes, assistant = Total("buffer"), {}, Assistant(self.models)
        for number in self.numbers:
            conversation = self._for_a_sweep(number)
            sizes[number] = sweep.Size.of(conversation, self.models)
            yield from self._play(number, conversation, assistant, {"buffer": buffer})
        largest = sweep.Size(*map(max, zip(*sizes.values(), strict=True)))
        running = {memory: Total(memory) for memory in sweep.settings_up_to(largest, self.budget)}
        if running.pop("buffer", None):
            self.totals["buffer"] = buffer
        embedding = {memory for memory in running if spec.create(memory).searches}
        whole = Point.of("buffer", buffer.score())
        # The longest chats come first, since that is where a setting is likeliest to fail.
        for count, number in enumerate(sorted(sizes, key=lambda n: -sizes[n].tokens), 1):
            yield from self._play(number, self._for_a_sweep(number), assistant, running)
            for memory, total in list(running.items()):
                if total.error:
                    self.totals[memory] = running.pop(memory)
                elif count < len(sizes) and (why := self._lost(total, whole, memory in embedding)):
                    self.dropped[memory] = why
                    del running[memory]
        self.totals |= running

    def points(self) -> list[Point]:
        """A memory that failed on any chat has none: its sums would look too cheap."""
        return [Point.of(t.memory, t.score()) for t in self.totals.values() if not t.error]

    def recommendation(self) -> Recommendation:
        return recommend(self.points(), self.bar, prefers_buffer=len(self.numbers) > 1)

    def document(self, language: str = "en") -> dict[str, Any]:
        lanes = [
            {
                "memory": total.memory,
                "error": total.error and total.error.render(language),
                "score": asdict(total.score()),
                "chats": total.chats,
                "chats_with_misses": total.chats_with_misses,
                "worst": [failure.document(language) for failure in total.worst],
            }
            for total in self.totals.values()
        ]
        return {
            "chats": len(self.numbers),
            "tokenizer": self.models.counter.name,
            "pricing": asdict(self.pricing),
            "lanes": lanes,
            "dropped": [
                {"memory": memory, "reason": why.render(language)}
                for memory, why in self.dropped.items()
            ],
            **sweep.document(self.points(), language, self.bar),
            **self.recommendation().document(language, self.redacts),
        }

    def _for_a_sweep(self, number: int) -> Conversation:
        conversation = self.read(number).conversation
        return replace(conversation, facts=conversation.written_facts)

    def _play(
        self,
        number: int,
        conversation: Conversation,
        assistant: Assistant,
        totals: dict[str, Total],
        on_score: Callable[[int, str, Score], None] = lambda *_: None,
    ) -> Iterator[BatchProgress]:
        conversation = replace(
            conversation, pricing=self.pricing, budget=self.budget, model=assistant.model
        )
        for each in sweep.played(conversation, assistant, totals):
            if isinstance(each, str):
                yield each
            elif score := totals[each[0]].add(number, conversation, each[1]):
                on_score(number, each[0], score)
        yield "chat done"

    def _lost(self, total: Total, buffer: Point, embeds: bool) -> Phrase | None:
        """Why a setting cannot be the best, whatever it does on the remaining chats."""
        slow = embeds or total.sums["upkeep_tokens"] > 0
        at_most = buffer.asked - total.missed
        below = total.missed_needs if self.bar is None else at_most < self.bar * buffer.asked
        if below and (slow or at_most < WORTH_SHOWING * buffer.asked):
            return say(
                "it had missed {missed} after {count} chat(s)",
                missed=total.missed,
                count=total.chats,
            )
        unbeatable = "buffer" in self.totals and buffer.held == buffer.asked
        if slow and unbeatable and total.sums["billed_tokens"] > buffer.billed_tokens:
            return say(
                "after {count} chat(s) it had cost more than the buffer does for all",
                count=total.chats,
            )
        return None
