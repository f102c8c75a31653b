"""What happened in one lane at one turn."""

from dataclasses import dataclass, field
from typing import Literal

from memories.comparison.assistant import Reply
from memories.context import Context
from memories.conversation import Fact, Turn
from memories.phrases import Phrase

State = Literal["unsaid", "kept", "retrieved", "summarized", "outdated", "lost"]
HELD: tuple[State, ...] = ("kept", "retrieved", "summarized")


@dataclass(frozen=True, slots=True)
class Verdict:
    state: State
    reason: Phrase
    rewritten_at: int | None = None  # the turn whose change to the summary explains it
    maybe_paraphrased: bool = False

    @property
    def held(self) -> bool:
        return self.state in HELD


@dataclass(frozen=True, slots=True)
class Upkeep:
    """One call to the summarizer."""

    result: Reply
    tokens_in: int
    tokens_out: int


@dataclass(slots=True, eq=False)
class Step:
    source: Turn  # as the conversation has it
    turn: Turn  # as this lane saved it, with its own reply if none was recorded
    sent: Context  # before the turn was saved
    after: Context  # after it, with no query
    reply: Reply | None  # None where the reply was recorded
    prompt_tokens: int
    tokens_in: int  # the prompt, sent again for each tool call
    tokens_out: int
    upkeep: tuple[Upkeep, ...]
    note: Phrase | None
    seconds: float  # until the reply
    verdicts: dict[Fact, Verdict] = field(default_factory=dict)
    finished: bool = False  # false while its facts are still being judged

    @property
    def rounds(self) -> int:
        """Calls to the model for the reply: one, and one more after each tool call."""
        awaiting_reply = 0 if self.source.assistant else len(self.source.tools)
        return 1 + len(self.turn.tools) - awaiting_reply

    @property
    def upkeep_tokens(self) -> int:
        return sum(call.tokens_in + call.tokens_out for call in self.upkeep)

    @property
    def total_tokens(self) -> int:
        return self.tokens_in + self.tokens_out + self.upkeep_tokens

    @property
    def error(self) -> Phrase | None:
        results = [self.reply, *(call.result for call in self.upkeep)]
        return next((result.error for result in results if result and result.error), None)
