"""Every turn is sent, but a tool result that the model has read shrinks to its values.

A result changes once, at the call after it was read, when it is still near the end of the prompt.
All that comes before it stays as it was, and so stays cached. memories/digests/ does the shrinking.
"""

from dataclasses import replace
from functools import lru_cache

from memories.context import Context
from memories.conversation import ToolCall, Turn, round_starts
from memories.digests import digest
from memories.models.tokenizer import TokenCounter
from memories.phrases import Phrase, say
from memories.strategies.base import Memory
from memories.strategies.shared.absence_reasons import pushed_out
from memories.strategies.shared.declaration import Guide
from memories.turns import Turns

# A digest is paid for once at the full price, and then saves only cached tokens. At this share of
# its result's size it takes 18 more calls to pay for itself, so a longer one is not used.
WORTHWHILE = 2 / 3


class Digest(Memory):
    name = "digest"
    guide = Guide(
        title="Digest of tool results",
        group="Shorten tool results",
        how="Sends every turn, with each tool result shrunk to its values once it has been read.",
        good="Keeps IDs, names and figures with no model, and keeps the prefix cached.",
        bad="Drops prose and the bodies of code, and still grows with every turn.",
        use="The one to start from for an agent.",
        today="Compaction of tool results",
    )
    shortens_results = True

    def clear(self) -> None:
        super().clear()
        self.digested = Turns()

    def save(self, turn: Turn) -> None:
        super().save(turn)
        turn = self.turns[-1]
        if turn.tools:
            turn = self.models.counter.sized(turn, tools=self._digested(turn.tools))
        self.digested.append(turn)

    def recall(self, query: str) -> Context:
        return self.keep(self.digested)

    def recall_for(self, turn: Turn) -> Context:
        unread = max(round_starts(turn.tools), default=0)
        calls = self._digested(turn.tools[:unread]) + turn.tools[unread:]
        return super().recall_for(replace(turn, tools=calls))

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        return pushed_out(self, turn, self.digested)

    def too_large(self, turn: Turn) -> Phrase | None:
        return super().too_large(self.digested[turn.number - 1])

    def why_shortened(self) -> Phrase:
        return say("the digest of that tool result left it out")

    def _digested(self, calls: tuple[ToolCall, ...]) -> tuple[ToolCall, ...]:
        counter = self.models.counter
        return tuple(replace(call, result=_shorter(call, counter)) for call in calls)


@lru_cache(maxsize=20_000)
def _shorter(call: ToolCall, counter: TokenCounter) -> str | None:
    if not call.result:
        return call.result
    text = digest(call)
    return text if counter.count(text) <= WORTHWHILE * counter.count(call.result) else call.result
