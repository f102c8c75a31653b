"""Several memories under one budget. They are served in the order given, and nothing goes twice."""

from collections.abc import Sequence
from typing import Any

from memories.context import Change, Context, Piece
from memories.conversation import Turn
from memories.errors import SpecError
from memories.language.turn_sentences import Remark
from memories.phrases import Phrase, say
from memories.strategies import spec
from memories.strategies.base import Memory
from memories.strategies.shared.declaration import Guide, setting
from memories.turns import Turns

MOST_PARTS = 6


class Combined(Memory):
    name = "combined"
    guide = Guide(
        title="Your own mix",
        group="Search and combine",
        how="Joins other memories under one budget, sending nothing twice.",
        good="One part covers what another misses.",
        bad="The first parts can use up the budget of the last.",
        use="A window for follow-ups, with a search or a profile for the past.",
        langchain="CombinedMemory",
        today="Short-term with long-term memory",
    )
    of: tuple[str, ...] = setting(
        ("window(k=2)", "vector(k=2)"),
        "The parts, in order of their claim on the budget",
        control="parts",
    )

    @classmethod
    def checked(cls, settings: dict[str, Any]) -> dict[str, Any]:
        settings = super().checked(settings)
        nested = any(part.lower().startswith(cls.name) for part in map(str.strip, settings["of"]))
        if nested or not 1 <= len(settings["of"]) <= MOST_PARTS:
            raise SpecError(
                "Combine from 1 to {most} memories, none of them combined.", most=MOST_PARTS
            )
        parts = tuple(spec.write(*spec.parse(part), nested=True) for part in settings["of"])
        return settings | {"of": parts}

    def clear(self) -> None:
        super().clear()
        self.parts: list[Memory] = []
        for strategy, settings in map(spec.parse, self.of):
            if self.max_tokens is not None and settings.get("max_tokens") is not None:
                settings["max_tokens"] = min(settings["max_tokens"], self.max_tokens)
            self.parts.append(strategy(models=self.models, **settings))
        self.searches = any(part.searches for part in self.parts)
        self._shortening = next((part for part in self.parts if part.shortens_results), None)
        self.shortens_results = self._shortening is not None

    def save(self, turn: Turn) -> None:
        super().save(turn)
        for part in self.parts:
            part.save(turn)

    def recall(self, query: str) -> Context:
        return self.recall_for(Turn(query))

    def recall_for(self, turn: Turn) -> Context:
        """The first part that shortens tool results does so for the turn under way as well."""
        context, calls = Context(), turn.tools
        for part in self.parts:
            if part is self._shortening:
                offered = part.recall_for(turn)
                calls = offered.calls
            else:
                offered = part.recall(turn.query)
            context = self._with(context, offered)
        return context.with_calls(self.models.counter, calls, self.max_tokens)

    def why_shortened(self) -> Phrase:
        return (self._shortening or self.parts[0]).why_shortened()

    def _with(self, context: Context, more: Context) -> Context:
        """What is already in stays in; of the rest, as much as fits."""
        room = None if self.max_tokens is None else self.max_tokens - context.tokens
        kept = more.kept.newest_within(room)
        if context.kept:
            new = Turns.of(turn for turn in more.kept if not context.kept.has(turn.number))
            kept = Turns.of([*context.kept, *new.newest_within(room)])
        pieces = list(context.pieces)
        for piece in sorted(more.pieces, key=lambda piece: -(piece.score or 0)):
            if piece.kind in ("summary", "profile"):
                # Line by line, so that some of it can stay when not all of it fits.
                pieces += piece.lines
            elif not any(_overlap(piece, earlier) for earlier in context.pieces):
                pieces.append(piece)
        return self._without_repeats(self.keep(kept, pieces))

    def _without_repeats(self, context: Context) -> Context:
        """A line of summary adds nothing when the same words are sent anyway."""
        if not context.summary:
            return context
        pieces = [piece for piece in context.pieces if piece.kind in ("retrieved", "note")]
        sent = Context(context.kept, tuple(pieces)).text()
        for piece in context.pieces:
            if Remark.of_line(piece.text).text not in sent:
                pieces.append(piece)
                sent += f"\n{piece.text}"
        return self.keep(context.kept, pieces)

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        reasons = [
            say("{part}: {why}", part=part.name, why=self._in(part, turn, query))
            for part in self.parts
        ]
        joined = reasons[0]
        for reason in reasons[1:]:
            joined = say("{first}; {second}", first=joined, second=reason)
        return joined

    def _in(self, part: Memory, turn: Turn, query: str) -> Phrase:
        offered = part.recall(query)
        found = any(p.kind == "retrieved" and turn.number in p.turns for p in offered.pieces)
        if found or offered.kept.has(turn.number):
            return say("it has turn {turn}, but the shared budget ran out", turn=turn.number)
        return part.explain(turn.number, query)

    def changes(self) -> Sequence[Change]:
        return [change for part in self.parts for change in part.changes()]

    def prepare(self, upcoming: Sequence[Turn]) -> None:
        for part in self.parts:
            part.prepare(upcoming)

    def add_notes(self, notes: str) -> None:
        for part in self.parts:
            part.add_notes(notes)

    def tick(self, turn: Turn) -> None:
        for part in self.parts:
            part.tick(turn)


def _overlap(piece: Piece, other: Piece) -> bool:
    same_source = (piece.kind, piece.turns) == (other.kind, other.turns)
    return same_source and (piece.kind == "retrieved" or piece.text == other.text)
