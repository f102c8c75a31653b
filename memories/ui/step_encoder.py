"""One turn of a lane as JSON for the browser.

Each text is sent once and then named by its number, and each context is sent as its changes from
the one before. So the size of a whole lane grows in step with its turns.
"""

from collections.abc import Sequence
from typing import Any

from memories.comparison.evidence import Evidence
from memories.comparison.step import ModelCall, Reply, Step
from memories.context import Context, Piece
from memories.conversation import Fact, ToolCall, Turn
from memories.models.model_set import ModelSet
from memories.phrases import Phrase
from memories.turns import Turns

Json = dict[str, Any]


class StepEncoder:
    models: ModelSet  # those of the comparison at hand

    def __init__(self, language: str) -> None:
        self.language = language
        self.texts: dict[str | Phrase, int] = {}
        self.new_texts: list[str] = []
        self._rows: dict[object, int] = {}

    def text(self, text: str | Phrase) -> int:
        if text not in self.texts:
            self.texts[text] = len(self.texts)
            self.new_texts.append(text if isinstance(text, str) else text.render(self.language))
        return self.texts[text]

    def row(self, row: Fact | Evidence) -> int:
        return self._rows.setdefault(row if isinstance(row, Fact) else row.place, len(self._rows))

    def step(self, steps: Sequence[Step], at: int) -> Json:
        step, calls = steps[at], []
        kept = steps[at - 1].after.kept if at else Turns()
        known: dict[int, ToolCall] = {}
        for call in step.calls:
            calls.append(self._context(call.context, kept, steps) | self._call(call, step, known))
            kept = call.context.kept
        wire: Json = {
            "calls": calls,
            "after": self._context(step.after, kept, steps),
            "tokens": step.turn.tokens,
            "needs": [
                [
                    self.row(need.evidence),
                    verdict.held,
                    self.text(need.explained(verdict.reason)),
                    need.evidence.turn,
                    self.text(need.evidence.text[:200]),
                    self.text(verdict.reason),
                    need.call,
                    need.source_tool,
                ]
                for need, verdict in step.needs
            ]
            or None,
            "total": step.total_tokens,
            "bill": round(step.bill, 1),
            "log": [(each.action, each.text, each.before) for each in step.changes] or None,
            "logBy": next((c.result.model for c in step.upkeep if step.changes), None),
            "rewrittenBy": step.rewritten_by,
            "unrecorded": step.unrecorded or None,
            "note": step.note and step.note.render(self.language),
            "error": step.error and step.error.render(self.language),
        }
        if reply := step.reply:
            wire["reply"] = {
                "text": reply.text,
                "tools": tools_of(step.turn),
                "model": reply.model,
                "usage": reply.usage,
            } | self._check(reply)
        return {key: value for key, value in wire.items() if value is not None}

    def _check(self, reply: Reply) -> Json:
        """What a reply made with no model shows beside its text."""
        closest = [
            [each.turn, self.text(each.text), each.verdict.state, self.text(each.verdict.reason)]
            for each in reply.closest
        ]
        cause = reply.cause and reply.cause.render(self.language)
        return {
            "outcome": reply.outcome,
            "quote": reply.quote and reply.quote[:400],
            "cause": cause,
            "closest": closest,
        }

    def _call(self, call: ModelCall, step: Step, known: dict[int, ToolCall]) -> Json:
        """`known` has the turn's tool calls as the browser knows them, and is brought up to date."""
        first, counter = call.tools_before - len(call.context.calls), self.models.counter
        news = {at: c for at, c in enumerate(call.context.calls, first) if known.get(at) != c}
        known |= news
        tools = [
            [
                at,
                counter.calls([made]),
                self._unless_same(made.response, step.turn.tools[at].response),
            ]
            for at, made in news.items()
        ]
        wire: Json = {"prompt": call.prompt_tokens, "cache": self.text(call.cache.why)}
        wire |= {"bill": round(call.bill, 1)} if call is not step.calls[-1] else {}
        wire |= {"cached": call.cache.cached} if call.cache.cached else {}
        wire |= {} if call.cache.broke_at is None else {"broke": call.cache.broke_at}
        return wire | ({"range": [first, call.tools_before], "tools": tools} if tools else {})

    def _unless_same(self, text: str, original: str) -> int | None:
        return None if text == original else self.text(text)

    def _version(self, turn: Turn, saved: Turn) -> list[Any]:
        if turn == saved:
            return [turn.number]
        tools = [[self.text(c.request), self.text(c.response), c.parallel] for c in turn.tools]
        return [
            turn.number,
            turn.tokens,
            self.text(turn.query),
            tools,
            self.text(turn.assistant or ""),
        ]

    def _context(self, context: Context, kept_before: Turns, steps: Sequence[Step]) -> Json:
        kept = context.kept
        flips = kept.differences(kept_before)
        # A turn comes in as it was saved, unless a version says otherwise.
        entering = (turn for turn in map(kept.get, flips) if turn)
        changed = [turn for turn in entering if turn != steps[turn.number - 1].turn]
        changed += kept.other_versions(kept_before)
        wire = {
            "flips": flips,
            "versions": [self._version(turn, steps[turn.number - 1].turn) for turn in changed],
            "pieces": [self._piece(piece, context) for piece in context.pieces],
            "scores": dict(context.scores),
        }
        return {"tokens": context.tokens} | {key: value for key, value in wire.items() if value}

    def _piece(self, piece: Piece, context: Context) -> list[Any]:
        lines = [piece.text] if piece.kind == "retrieved" else piece.text.split("\n")
        first, last = (piece.turns[0], piece.turns[-1]) if piece.turns else (0, 0)
        rounded = piece.score and round(piece.score, 2)
        texts, headings = (
            list(map(self.text, each)) for each in (lines, piece.headings(context.headings))
        )
        tokens = self.models.counter.line(piece.text)
        return [piece.kind, texts, first, last, rounded, piece.origins, tokens, headings]


def tools_of(turn: Turn) -> list[tuple[str, str, bool]]:
    return [(call.request, call.response, call.parallel) for call in turn.tools]
