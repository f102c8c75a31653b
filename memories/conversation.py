"""What was said. Lanes, charts and exports all derive from a Conversation."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Any

from memories import limits
from memories.phrases import say
from memories.pricing import Pricing
from memories.prompt_wording import GREETING, Language, language_of, translated

# One chat message, in the shape that OpenAI-compatible endpoints take.
Message = dict[str, Any]

NO_RESULT = "(no result was recorded)"


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: str  # a JSON object
    result: str | None = None
    # It was made together with the call before it. Turns that were stored without this are the same.
    parallel: bool = field(default=False, compare=False)

    @classmethod
    def of(
        cls, name: str, arguments: object, result: str | None = None, parallel: bool = False
    ) -> "ToolCall":
        """Endpoints accept only an object as arguments, so anything else is wrapped in one."""
        try:
            parsed = json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
        except ValueError:
            parsed = arguments
        fields = parsed if isinstance(parsed, dict) else {"input": arguments}
        return cls(name, json.dumps(fields, ensure_ascii=False, default=float), result, parallel)

    @property
    def request(self) -> str:
        return f"{self.name} {self.arguments}"

    @property
    def response(self) -> str:
        return NO_RESULT if self.result is None else self.result


@dataclass(frozen=True)
class Image:
    description: str
    source: str = ""  # a file name or address, kept as a label and never fetched


@dataclass(frozen=True)
class Turn:
    """A user message and all that answers it."""

    user: str
    assistant: str | None = None
    at: datetime | None = None
    tools: tuple[ToolCall, ...] = ()
    images: tuple[Image, ...] = ()
    answered_in: int | None = None  # for a question, the turn that the user says has its answer
    # A memory fills these in when it saves the turn.
    number: int = field(default=0, compare=False)
    tokens: int = field(default=0, compare=False)

    @cached_property
    def query(self) -> str:
        """The user's side. A memory knows an image by its description."""
        images = [f"[Image: {image.description}]" for image in self.images]
        return "\n".join(filter(None, [self.user, *images]))

    @property
    def day(self) -> date | None:
        return self.at and self.at.date()

    @property
    def headline(self) -> str:
        """A title for a conversation that opens with this turn."""
        words = " ".join(self.query.split())
        return words if len(words) <= 60 else f"{words[:60].rsplit(' ', 1)[0]}…"

    @cached_property
    def parts(self) -> tuple[tuple[str, str], ...]:
        """Every text in the turn, in order, with who said it."""
        parts = [("User", self.query)]
        for call in self.tools:
            parts += [("Tool call", call.request), ("Tool result", call.response)]
        if self.assistant:
            parts.append(("Assistant", self.assistant))
        return tuple(parts)

    @cached_property
    def language(self) -> Language:
        """The reply decides where the message is only a number or an "OK"."""
        texts = (self.user, f"{self.user} {self.assistant or ''}")
        return "zh" if "zh" in map(language_of, texts) else "en"

    @cached_property
    def text(self) -> str:
        """With English labels in any language. This is what is searched."""
        return "\n".join(f"{speaker}: {words}" for speaker, words in self.parts)

    @cached_property
    def transcript(self) -> str:
        """With labels in its own language. This is what a prompt quotes."""
        return "\n".join(self.label(speaker) + words for speaker, words in self.parts)

    def label(self, speaker: str) -> str:
        return translated(f"{speaker}: ", self.language)

    @cached_property
    def words(self) -> str:
        """All that was said, without the speakers' labels."""
        return "\n".join(words for _, words in self.parts)

    def messages(self) -> list[Message]:
        messages: list[Message] = [{"role": "user", "content": self.query}]
        for index, call in enumerate(self.tools):
            # Imported ids can repeat, and some endpoints want exactly nine characters.
            call_id = f"c{self.number % 100_000:05}{index % 1000:03}"
            function = {"name": call.name, "arguments": call.arguments}
            request = {"id": call_id, "type": "function", "function": function}
            if not (index and call.parallel):
                requests: list[Message] = []
                messages.append({"role": "assistant", "content": "", "tool_calls": requests})
            requests.append(request)
            messages.append({"role": "tool", "content": call.response, "tool_call_id": call_id})
        if self.assistant:
            messages.append({"role": "assistant", "content": self.assistant})
        return messages


@dataclass(frozen=True)
class Fact:
    """A question, and the text that a prompt needs in order to answer it."""

    question: str
    answers: tuple[str, ...] = ()  # any one of these spellings
    evidence: tuple[str, ...] = ()  # or all of these passages
    turn: int | None = None
    outdated: tuple[str, ...] = ()
    suggested: bool = False  # read from files: a program proposed it, not a person


@dataclass(frozen=True)
class ModelChoice:
    """Which model speaks. Its address and key are never part of a conversation."""

    name: str
    temperature: float | None = None
    reply_tokens: int = 400
    effort: str | None = None  # of reasoning; None leaves the choice to the endpoint
    endpoint: str = ""  # a fingerprint of the address, which tells two servers apart


@dataclass(frozen=True)
class Conversation:
    turns: tuple[Turn, ...] = ()
    title: str = ""
    about: str = ""
    system: str = ""
    greeting: str = ""
    notes: str = ""
    toolkit: str = ""
    facts: tuple[Fact, ...] = ()
    lanes: tuple[str, ...] = ()
    budget: int | None = None  # one max_tokens for every lane
    context_limit: int | None = None
    redact: bool = False
    model: ModelChoice | None = None
    pricing: Pricing = field(default_factory=Pricing)

    def __post_init__(self) -> None:
        limits.check(len(self.turns), limits.TURNS, say("Number of turns"))
        limits.check(len(self.facts), limits.FACTS, say("Number of facts"))
        limits.check(len(self.lanes), limits.LANES, say("Number of lanes"))

    @property
    def written_facts(self) -> tuple[Fact, ...]:
        return tuple(fact for fact in self.facts if not fact.suggested)

    @property
    def instructions(self) -> str:
        """What every prompt opens with. A history may not start with a reply, so the
        assistant's opening greeting goes here."""
        opening = translated(GREETING, language_of(self.greeting))
        greeting = self.greeting and opening + self.greeting
        return "\n".join(filter(None, [self.system, greeting]))


def round_starts(calls: Sequence[ToolCall]) -> list[int]:
    """Where each round begins. A round is the tool calls that one call to the model asked for."""
    return [at for at, call in enumerate(calls) if not (at and call.parallel)]


def common_start(old: Sequence[object], new: Sequence[object]) -> int:
    """How many items the two have in common before they first differ."""
    if old == new[: len(old)]:  # the usual case, and far quicker
        return len(old)
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (a, b) in pairs if a is not b and a != b), min(len(old), len(new)))
