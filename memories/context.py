"""What a memory gives for one query, and the prompt that is made from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Literal

from memories.conversation import Message, ToolCall, Turn, round_starts
from memories.prompt_wording import labels_in_english, language_of, translated
from memories.turns import Turns

if TYPE_CHECKING:
    from langchain_core.messages import BaseMessage

    from memories.models.tokenizer import TokenCounter

Kind = Literal["profile", "summary", "note", "retrieved"]

# In the order of the prompt. Headings count towards max_tokens, so they are short.
HEADINGS: dict[Kind, str] = {
    "profile": "About the user:",
    "summary": "Summary:",
    "note": "Reference notes:",
    "retrieved": "Said earlier:",
}
_ORDER = {kind: place for place, kind in enumerate(HEADINGS)}


@dataclass(frozen=True)
class Piece:
    """Text that goes into the system message: a summary, or something found for this query."""

    kind: Kind
    text: str
    turns: Sequence[int] = ()  # the turns that it derives from
    score: float | None = None
    position: int = 0  # orders the pieces of one turn, or of the notes
    day: date | None = None  # when a retrieved message was said
    # For each line of a summary, the turn that it was picked from, or 0 for a model's own words.
    origins: tuple[int, ...] = ()
    english: str = ""  # retrieved text with English labels, whatever its own are

    def scored(self, score: float) -> "Piece":
        """A search makes many of these, and `dataclasses.replace` takes over twice as long."""
        return Piece(
            self.kind,
            self.text,
            self.turns,
            score,
            self.position,
            self.day,
            self.origins,
            self.english,
        )

    def headings(self, of_kinds: Mapping[Kind, str]) -> list[str]:
        return [of_kinds[self.kind], *([self.day.isoformat()] if self.day else [])]

    @cached_property
    def lines(self) -> "list[Piece]":
        """Each line as a piece of its own."""
        lines = self.text.split("\n")
        origins = self.origins or (0,) * len(lines)
        pairs = zip(lines, origins, strict=True)
        return [replace(self, text=line, origins=(origin,)) for line, origin in pairs]


@dataclass(frozen=True, slots=True)
class Change:
    """One entry in the log of a memory that keeps facts."""

    action: Literal["added", "updated", "retired"]
    text: str
    before: str = ""  # what an update replaced


@dataclass(frozen=True, slots=True)
class Context:
    kept: Turns = field(default_factory=Turns)  # sent word for word, as chat messages
    pieces: tuple[Piece, ...] = ()
    tokens: int = 0  # all that this adds to a prompt, headings included
    scores: Mapping[int, float] = field(default_factory=dict)  # of kept turns, where they compete
    headings: Mapping[Kind, str] = field(default_factory=lambda: HEADINGS)
    calls: tuple[ToolCall, ...] = ()  # of the turn under way, as they are sent; the oldest go first

    @classmethod
    def build(
        cls,
        counter: "TokenCounter",
        kept: Iterable[Turn] = (),
        pieces: Iterable[Piece] = (),
        max_tokens: int | None = None,
    ) -> "Context":
        """The newest kept turns that fit, then each piece that still fits, first come first."""
        turns = Turns.of(kept).newest_within(max_tokens)
        tokens = turns.tokens
        chosen: list[Piece] = []
        headed: set[str] = set()
        if labels_in_english.get():
            pieces = (replace(piece, text=piece.english or piece.text) for piece in pieces)
        for piece in pieces:
            sent_anyway = piece.kind == "retrieved" and any(map(turns.has, piece.turns))
            if sent_anyway or not piece.text:
                continue
            headings = set(piece.headings(HEADINGS)) - headed
            cost = counter.line(piece.text) + sum(map(counter.line, headings))
            if max_tokens is None or tokens + cost <= max_tokens:
                tokens += cost
                chosen.append(piece)
                headed |= headings
        chosen.sort(key=lambda piece: (_ORDER[piece.kind], *piece.turns[:1], piece.position))
        return cls(turns, tuple(chosen), tokens, headings=_headings(chosen, counter))

    def with_calls(
        self, counter: "TokenCounter", calls: tuple[ToolCall, ...], max_tokens: int | None = None
    ) -> "Context":
        """This context for a turn that has made these tool calls so far.

        The latest round is the question now: it is always sent, and is not counted. The rounds
        before it are memory, and come second only to a summary in their claim on `max_tokens`.
        """
        if not calls:
            return self
        *earlier, first = round_starts(calls)
        summaries = [piece for piece in self.pieces if piece.kind in ("profile", "summary")]
        room = (
            inf if max_tokens is None else max_tokens - Context.build(counter, (), summaries).tokens
        )
        used = 0
        for start in reversed(earlier):
            size = counter.calls(calls[start:first])
            if used + size > room:
                break
            first, used = start, used + size
        rest = self
        if max_tokens is not None and self.tokens + used > max_tokens:
            found = [piece for piece in self.pieces if piece not in summaries]
            found.sort(key=lambda piece: -(piece.score or 0))
            kept = self.kept.newest_within(int(room) - used)
            rest = Context.build(counter, kept, summaries + found, max_tokens - used)
        return replace(rest, tokens=rest.tokens + used, scores=self.scores, calls=calls[first:])

    @property
    def summary(self) -> str | None:
        texts = [piece.text for piece in self.pieces if piece.kind in ("profile", "summary")]
        return "\n".join(texts) or None

    def system_lines(self) -> list[str]:
        """Each heading stands once, and so does each day, above what was said on it."""
        lines: list[str] = []
        headed: set[str] = set()
        for piece in sorted(self.pieces, key=lambda piece: _ORDER[piece.kind]):
            headings = piece.headings(self.headings)
            lines += [*(each for each in headings if each not in headed), piece.text]
            headed.update(headings)
        return lines

    def prompt(self, system: str = "", question: Turn | None = None) -> list[Message]:
        # Exactly one system message, and first: Qwen and others reject a second.
        opening = "\n".join(filter(None, [system, *self.system_lines()]))
        messages: list[Message] = [{"role": "system", "content": opening}] if opening else []
        for turn in self.kept:
            messages += turn.messages()
        if question:
            messages += replace(question, tools=self.calls or question.tools).messages()
        return messages

    def messages(self, system: str = "") -> "list[BaseMessage]":
        """The context as LangChain messages, with `system` joined into the one system message."""
        from langchain_core.messages import convert_to_messages

        return convert_to_messages(self.prompt(system))

    def text(self) -> str:
        """The context as one string, for a prompt template with a `{history}` slot."""
        return "\n".join([*self.system_lines(), *(turn.transcript for turn in self.kept)])


def _headings(pieces: Sequence[Piece], counter: "TokenCounter") -> Mapping[Kind, str]:
    """Each in the language of what stands under it, if that fits in the room of the English one.

    That room never changes, or summaries would fall due at other turns than those paid for.
    """
    headings = HEADINGS
    for kind in {piece.kind for piece in pieces}:
        own = [piece for piece in pieces if piece.kind == kind]
        labelled_in_chinese = any(piece.english not in ("", piece.text) for piece in own)
        if labelled_in_chinese or language_of("\n".join(piece.text for piece in own)) == "zh":
            chinese = translated(HEADINGS[kind], "zh")
            if counter.line(chinese) <= counter.line(HEADINGS[kind]):
                headings = headings | {kind: chinese}
    return headings
