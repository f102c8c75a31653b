"""What happened in one lane at one turn."""

from dataclasses import dataclass, field
from typing import Literal

from memories.comparison.evidence import Evidence
from memories.comparison.needs import Need
from memories.comparison.prompt_cache import CacheUse
from memories.context import Change, Context
from memories.conversation import Fact, ToolCall, Turn
from memories.phrases import Phrase

State = Literal["unsaid", "kept", "retrieved", "summarized", "outdated", "lost"]
Outcome = Literal["held", "outdated", "forgotten", "unsure", "overview", "request", "noted"]
HELD: tuple[State, ...] = ("kept", "retrieved", "summarized")


@dataclass(frozen=True, slots=True)
class Verdict:
    state: State
    reason: Phrase
    rewritten_at: int | None = None  # the turn whose change to the summary explains it
    maybe_paraphrased: bool = False
    quote: str = ""  # the words of the prompt that hold it, or that hold the outdated value

    @property
    def held(self) -> bool:
        return self.state in HELD


@dataclass(frozen=True, slots=True)
class Checked:
    """A sentence of the conversation, and whether one lane's prompt holds it."""

    text: str
    turn: int
    verdict: Verdict


@dataclass(frozen=True)
class Reply:
    text: str | None = None
    tools: tuple[ToolCall, ...] = ()
    model: str = ""  # empty for the built-in stand-ins
    usage: tuple[int, ...] | None = None
    seconds: float = 0
    error: Phrase | None = None
    warning: Phrase | None = None
    unrecorded: bool = False  # a stand-in did it, for want of the model's saved answer
    # The rest is for a reply made with no model.
    outcome: Outcome | None = None
    quote: str | None = None  # the answer, if the finder is sure of it and the lane holds it
    cause: Phrase | None = None
    closest: tuple[Checked, ...] = ()


@dataclass(frozen=True, slots=True)
class Upkeep:
    """One call to the summarizer."""

    result: Reply
    tokens_in: int
    tokens_out: int
    bill: float


@dataclass(frozen=True, slots=True)
class ModelCall:
    """One call to the model that answers: for a round of tool calls, or for the reply."""

    context: Context
    tools_before: int  # how many tool calls the turn had made by then
    prompt_tokens: int
    output_tokens: int
    cache: CacheUse
    bill: float
    buffer_bill: float  # had every turn been sent whole


@dataclass(slots=True, eq=False)
class Step:
    source: Turn  # as the conversation has it
    turn: Turn  # as this lane saved it, with its own reply if none was recorded
    calls: tuple[ModelCall, ...]
    after: Context  # once the turn was saved, with no query
    reply: Reply | None  # None where the reply was recorded
    upkeep: tuple[Upkeep, ...]
    changes: tuple[Change, ...]
    note: Phrase | None
    seconds: float  # until the reply
    shown_tokens: int  # what the memory holds afterwards, or for a search what it sent
    needs: tuple[tuple[Need, Verdict], ...]
    provisional: bool  # the finder went by words alone, while the embedder was loading
    # A fact is judged after the turn, and any other row of the map on what was sent at it.
    verdicts: dict[Fact | Evidence, Verdict] = field(default_factory=dict)
    finished: bool = False  # false while its facts are still being judged

    @property
    def sent(self) -> Context:
        """With the user's message, before any tool call."""
        return self.calls[0].context

    @property
    def prompt_tokens(self) -> int:
        return self.calls[0].prompt_tokens

    @property
    def bill(self) -> float:
        return sum(call.bill for call in self.calls) + sum(call.bill for call in self.upkeep)

    @property
    def upkeep_tokens(self) -> int:
        return sum(call.tokens_in + call.tokens_out for call in self.upkeep)

    @property
    def rewritten_by(self) -> str | None:
        """The model that did this turn's upkeep: "" for a stand-in, and None if none was done."""
        done = (call.result for call in reversed(self.upkeep) if not call.result.error)
        return next((result.model for result in done), None)

    @property
    def unrecorded(self) -> bool:
        results = (self.reply, *(call.result for call in self.upkeep))
        return any(result and result.unrecorded for result in results)

    @property
    def total_tokens(self) -> int:
        return sum(c.prompt_tokens + c.output_tokens for c in self.calls) + self.upkeep_tokens

    @property
    def error(self) -> Phrase | None:
        results = [self.reply, *(call.result for call in self.upkeep)]
        return next((result.error for result in results if result and result.error), None)
