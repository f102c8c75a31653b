"""Whether a lane still holds a fact, judged on the prompt that it would build for the question."""

from bisect import bisect_left
from collections.abc import Sequence

from memories.comparison.step import Step, Verdict
from memories.comparison.trail import Trail, mentions, shared_subject
from memories.context import Context, Piece
from memories.conversation import Fact, Turn
from memories.phrases import Phrase, say
from memories.strategies import Memory

UNSAID = Verdict("unsaid", say("it has not been said in the conversation"))
_BEST_FIRST = ["kept", "retrieved", "summarized", "lost"]


class Judge:
    """Judges one fact in one lane. It reads each step once, so turns must be judged in order."""

    def __init__(self, fact: Fact, steps: Sequence[Step], notes: str = "") -> None:
        self._fact, self._steps, self._notes = fact, steps, notes
        self._needed: list[Trail] = []
        self._replaced: list[Trail] = []

    def verdict(self, memory: Memory) -> Verdict:
        """The verdict at the turn that the memory has reached."""
        count = len(memory.turns)
        if count < (self._fact.turn or 1):
            return UNSAID
        if not self._needed:
            self._lay_trails()
        for trail in self._needed + self._replaced:
            trail.follow(self._steps, count)
        if not all(t.said or t.anchor or t.in_text(self._notes) for t in self._needed):
            return UNSAID

        context = memory.recall(self._fact.question)
        unasked = self._steps[count - 1].after
        verdicts = [
            _found(trail, context, unasked) or self._lost(trail, context, memory)
            for trail in self._needed
        ]
        worst = max(verdicts, key=lambda verdict: _BEST_FIRST.index(verdict.state))
        if worst.held:
            return worst
        if stale := next((t for t in self._replaced if _found(t, context, unasked)), None):
            reason = say(
                "only the old value “{old}” is there, and the new one is missing ({why})",
                old=stale.spellings[0],
                why=worst.reason,
            )
            return Verdict("outdated", reason, worst.rewritten_at, worst.maybe_paraphrased)
        if present := sum(verdict.held for verdict in verdicts):
            reason = say(
                "only {present} of {needed} passages are there; another: {why}",
                present=present,
                needed=len(verdicts),
                why=worst.reason,
            )
            return Verdict("lost", reason, worst.rewritten_at, worst.maybe_paraphrased)
        return worst

    def _lay_trails(self) -> None:
        fact = self._fact
        anchor = self._steps[fact.turn - 1].turn if fact.turn else None
        if fact.answers:
            self._needed = [Trail(fact.answers, fact.question, anchor)]
        else:
            self._needed = [Trail([passage], fact.question) for passage in fact.evidence]
        self._replaced = [
            Trail([old], fact.question, self._where_said(old)) for old in fact.outdated
        ]

    def _where_said(self, old: str) -> Turn | None:
        """The turn that gave a replaced value: of those before the change, the most to the point."""
        before = self._steps[: self._fact.turn - 1] if self._fact.turn else []
        return max(
            (step.turn for step in reversed(before) if mentions(step.source, [old])),
            key=lambda turn: shared_subject(turn.text, self._fact.question, [old]),
            default=None,
        )

    def _lost(self, trail: Trail, context: Context, memory: Memory) -> Verdict:
        if not trail.said:
            if trail.anchor:
                turn = trail.anchor.number
                return Verdict("lost", say("turn {turn} does not contain the answer", turn=turn))
            return Verdict("lost", say("it is in the reference notes, and was not retrieved"))
        anchored = trail.anchor and trail.anchor.number in trail.said
        number = trail.anchor.number if trail.anchor and anchored else trail.said[-1]
        summary = _covering(context, number)
        if summary is None or memory.searches:
            return Verdict("lost", memory.explain(number, self._fact.question))

        steps = self._steps[: len(memory.turns)]
        folded_at = 1 + bisect_left(steps, True, key=lambda s: bool(_covering(s.after, number)))
        turn = trail.dropped_at or min(folded_at, len(steps))
        if any(call.result.model for call in steps[turn - 1].upkeep):
            reason = say("not found word for word since the rewrite at turn {turn}", turn=turn)
            return Verdict("lost", reason, turn, maybe_paraphrased=True)
        if summary.kind == "profile":
            dropped = say("its row left the profile at turn {turn}", turn=turn)
            never = say("the profile took no row for it from turn {turn}", turn=number)
        else:
            dropped = say("dropped when the summary was rewritten at turn {turn}", turn=turn)
            never = say("left out of the summary when it was written at turn {turn}", turn=turn)
        return Verdict("lost", dropped if trail.dropped_at else never, turn)


def _covering(context: Context, number: int) -> Piece | None:
    summaries = (piece for piece in context.pieces if piece.kind in ("summary", "profile"))
    return next((piece for piece in summaries if number in piece.turns), None)


def _found(trail: Trail, context: Context, unasked: Context) -> Verdict | None:
    """`unasked` is what the memory sends with no question: anything more, the question fetched."""
    echo = None  # the lane's own reply counts only when nothing else holds the fact
    if number := trail.kept_in(context):
        if unasked.kept.has(number):
            sent = Verdict("kept", say("turn {turn} is sent word for word", turn=number))
        else:
            sent = Verdict("retrieved", say("turn {turn} is picked for this question", turn=number))
        if number in trail.said:
            return sent
        echo = Verdict(sent.state, _echoed(number))
    if pieces := trail.pieces_in(context, "retrieved", "note"):
        piece = min(pieces, key=lambda piece: any(turn in trail.echoed for turn in piece.turns))
        score = f"{piece.score or 0:.2f}"
        if piece.kind == "note":
            return Verdict("retrieved", say("found in the reference notes at {score}", score=score))
        if (number := piece.turns[0]) in trail.said:
            reason = say("turn {turn} is retrieved at {score}", turn=number, score=score)
            return Verdict("retrieved", reason)
        echo = echo or Verdict("retrieved", _echoed(number))
    if trail.pieces_in(context, "summary"):
        return Verdict("summarized", say("it is in the summary"))
    if trail.pieces_in(context, "profile"):
        return Verdict("summarized", say("it is in the profile"))
    return echo


def _echoed(number: int) -> Phrase:
    return say("alive only in this lane's own reply at turn {turn}", turn=number)
