"""Whether one prompt holds a piece of evidence, and if not, why not."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from memories.comparison.evidence import Evidence
from memories.comparison.needs import Need
from memories.comparison.step import Step, Verdict
from memories.context import Context, Piece
from memories.conversation import ToolCall, Turn
from memories.phrases import Phrase, say
from memories.strategies import Memory

CROWDED_OUT = say("this turn's tool results leave it no room in the token limit")


@dataclass(frozen=True)
class Judge:
    """Judges the context that a lane gave for `query` after the first `count` of its steps."""

    context: Context
    query: str
    steps: Sequence[Step]
    count: int
    memory: Callable[[], Memory]  # as it was then; it is only needed to explain a loss
    tools: tuple[ToolCall, ...] = ()  # that the turn under way has called, whether sent or not
    candidates: Sequence[int] | None = None  # if known, the only other turns that can hold it

    def verdict_on(self, need: Need) -> Verdict:
        return replace(self, candidates=need.candidates).verdict(need.evidence, need.replaced)

    def verdict(self, evidence: Evidence, replaced: Sequence[Evidence] = ()) -> Verdict:
        return self.found(evidence) or self.or_outdated(self._lost(evidence), replaced)

    def or_outdated(self, lost: Verdict, replaced: Sequence[Evidence]) -> Verdict:
        for old in reversed(replaced):
            if stale := self.found(old):
                reason = say(
                    "only the old value “{old}” is there, and the new one is missing ({why})",
                    old=old.text,
                    why=lost.reason,
                )
                return replace(lost, state="outdated", reason=reason, quote=stale.quote)
        return lost

    def found(self, evidence: Evidence) -> Verdict | None:
        echo = None  # the lane's own reply counts only when nothing else holds it
        for number, verdict in self._holders(evidence):
            if number in (0, evidence.turn) or evidence.restated_in(
                self.steps[number - 1].source.text
            ):
                return verdict
            reason = say("alive only in this lane's own reply at turn {turn}", turn=number)
            echo = echo or replace(verdict, reason=reason)
        return echo

    def _holders(self, evidence: Evidence) -> Iterator[tuple[int, Verdict]]:
        """Each place in the prompt that holds it, with its turn if that is sent in its own words."""
        kept = self.context.kept
        own = kept.get(evidence.turn)
        if own and (self._is_whole(own) or evidence.mentioned_in(own.text)):
            quote = evidence.sentence if self._is_whole(own) else evidence.quoted_from(own.text)
            yield evidence.turn, self._kept(own, evidence, quote)
        for text in (text for call in self.context.calls for text in (call.request, call.response)):
            if evidence.restated_in(text):
                reason = say("it is in this turn's tool calls")
                yield 0, Verdict("kept", reason, quote=evidence.quoted_from(text))
        others = (
            kept.since(evidence.since)
            if self.candidates is None
            else map(kept.get, self.candidates)
        )
        for turn in filter(None, others):
            if evidence.restated_in(turn.text):
                yield turn.number, self._kept(turn, evidence, evidence.quoted_from(turn.text))
        for piece in self.context.pieces:
            number, score = piece.turns[0] if piece.turns else 0, f"{piece.score or 0:.2f}"
            holds = (
                evidence.reworded_in if self._rewords(piece, evidence) else evidence.mentioned_in
            )
            if piece.kind not in ("retrieved", "note") or not holds(piece.text):
                continue
            replaced = 0 < number < evidence.since
            if number == evidence.turn or (not replaced and evidence.restated_in(piece.text)):
                reason = (
                    say("turn {turn} is retrieved at {score}", turn=number, score=score)
                    if number
                    else say("found in the reference notes at {score}", score=score)
                )
                yield number, Verdict("retrieved", reason, quote=evidence.quoted_from(piece.text))
        if line := _in_summary(evidence, self.context):
            in_profile = line.kind == "profile"
            reason = say("it is in the profile") if in_profile else say("it is in the summary")
            yield 0, Verdict("summarized", reason, quote=evidence.quoted_from(line.text))

    def _rewords(self, piece: Piece, evidence: Evidence) -> bool:
        """Whether it is a fact that a model drew from the evidence's turn."""
        if piece.kind != "retrieved" or evidence.turn not in piece.turns:
            return False
        step = self.steps[evidence.turn - 1]
        return bool(step.changes) and any(call.result.model for call in step.upkeep)

    def _is_whole(self, turn: Turn) -> bool:
        saved = self.steps[turn.number - 1].turn
        return turn is saved or turn == saved

    def _kept(self, turn: Turn, evidence: Evidence, quote: str) -> Verdict:
        """Whatever the memory does not send without a question, the question fetched."""
        number = turn.number
        if not self._is_whole(turn):
            said = evidence.mentioned_in(f"{turn.query}\n{turn.assistant or ''}")
            reason = say("turn {turn} is sent shortened, and still has it", turn=number)
            return Verdict("kept" if said else "summarized", reason, quote=quote)
        if self.steps[self.count - 1].after.kept.has(number):
            return Verdict(
                "kept", say("turn {turn} is sent word for word", turn=number), quote=quote
            )
        reason = say("turn {turn} is picked for this question", turn=number)
        return Verdict("retrieved", reason, quote=quote)

    def _lost(self, evidence: Evidence) -> Verdict:
        if not evidence.turn:
            return Verdict("lost", say("it is in the reference notes, and was not retrieved"))
        if reason := self._lost_to_tool_results(evidence):
            return Verdict("lost", reason)
        memory, summary = self.memory(), _covering(self.context, evidence.turn)
        if summary and not memory.searches:
            return self._lost_in_a_rewrite(evidence, summary)
        reason = memory.explain(evidence.turn, self.query)
        alike = (turn.number for turn in self.context.kept if evidence.mentioned_in(turn.text))
        if not evidence.is_statement and (number := next(alike, None)):
            reason = say(
                "{why}; turn {turn} has “{value}” too, but does not say the same",
                why=reason,
                turn=number,
                value=evidence.text,
            )
        reworded = any(self._rewords(piece, evidence) for piece in self.context.pieces)
        return Verdict("lost", reason, maybe_paraphrased=reworded)

    def _lost_to_tool_results(self, evidence: Evidence) -> Phrase | None:
        """Where it was in a result that is sent shortened, or made way for this turn's results."""
        memory = self.memory()
        if evidence.turn > self.count:
            left_out = self.tools[: len(self.tools) - len(self.context.calls)]
            crowded_out = any(evidence.mentioned_in(f"{c.request}\n{c.response}") for c in left_out)
        elif self.context.kept.has(evidence.turn):
            crowded_out = False
        elif self.tools and replace(self, context=memory.recall(self.query)).found(evidence):
            crowded_out = memory.max_tokens is not None
        else:
            return None
        return CROWDED_OUT if crowded_out else memory.why_shortened()

    def _lost_in_a_rewrite(self, evidence: Evidence, summary: Piece) -> Verdict:
        def first_step(start: int, condition: Callable[[Context], object]) -> int:
            at = bisect_left(
                self.steps, True, start, self.count, key=lambda s: bool(condition(s.after))
            )
            return min(at, self.count - 1)

        folded = first_step(0, lambda context: _covering(context, evidence.turn))
        gone = first_step(
            folded, lambda context: not _in_summary(evidence, context, (0, evidence.turn))
        )
        turn = gone + 1
        if any(call.result.model for call in self.steps[gone].upkeep):
            reason = say("not found word for word since the rewrite at turn {turn}", turn=turn)
            return Verdict("lost", reason, turn, maybe_paraphrased=True)
        if summary.kind == "profile":
            dropped = say("its row left the profile at turn {turn}", turn=turn)
            never = say("the profile took no row for it from turn {turn}", turn=evidence.turn)
        else:
            dropped = say("dropped when the summary was rewritten at turn {turn}", turn=turn)
            never = say("left out of the summary when it was written at turn {turn}", turn=turn)
        return Verdict("lost", dropped if gone > folded else never, turn)


def _summaries(context: Context) -> Iterator[Piece]:
    return (piece for piece in context.pieces if piece.kind in ("summary", "profile"))


def _covering(context: Context, number: int) -> Piece | None:
    return next((piece for piece in _summaries(context) if number in piece.turns), None)


def _in_summary(
    evidence: Evidence, context: Context, origins: Collection[int] = ()
) -> Piece | None:
    """The line that holds it. With `origins`, only lines from those turns are read."""
    lines = (
        line
        for piece in _summaries(context)
        for line in piece.lines
        if not origins or line.origins[0] in origins
    )
    return next(filter(evidence.in_summary_line, lines), None)
