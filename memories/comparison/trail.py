"""Following one value through a lane: which turns hold it, and when the summary did."""

from collections.abc import Sequence

from memories.comparison.step import Step
from memories.context import Context, Piece
from memories.conversation import Turn
from memories.language.matching import contains
from memories.language.statements import NAME_KEYS, statements
from memories.language.topics import named, touched
from memories.language.words import fold, sentences, terms


def mentions(turn: Turn, spellings: Sequence[str]) -> bool:
    return any(contains(words, value) for _, words in turn.parts for value in spellings)


def shared_subject(text: str, question: str, spellings: Sequence[str]) -> int:
    """How much a text has in common with the question, the value itself aside."""
    rest = fold(text)
    for value in spellings:
        rest = rest.replace(fold(value), " ")
    words = {term for term in terms(rest) if len(term) > 1 or term in terms(question)[-1:]}
    topics = set().union(*named(question).values())
    return len(words & set(terms(question))) + len(topics & touched(rest))


class Trail:
    """With an anchor, only that turn and its restatements count: "bus 28" is not someone's age."""

    def __init__(self, spellings: Sequence[str], question: str, anchor: Turn | None = None) -> None:
        self.spellings = spellings
        self.anchor = anchor
        self.said: list[int] = []  # turns that hold it as the conversation has them
        self.echoed: list[int] = []  # turns that hold it only in the lane's own reply
        self.dropped_at: int | None = None  # when a rewrite last took it out of the summary
        self._question = question
        self._coincidences: list[str] = []
        self._followed = 0
        self._summary: str | None = None
        self._in_summary = False

    def follow(self, steps: Sequence[Step], count: int) -> None:
        for step in steps[self._followed : count]:
            if mentions(step.turn, self.spellings) and self._counts(step.turn):
                own = not mentions(step.source, self.spellings)
                (self.echoed if own else self.said).append(step.turn.number)
            if step.after.pieces or self._summary:
                self._follow_summary(step)
        self._followed = count

    def kept_in(self, context: Context) -> int | None:
        holders = (*self.said, *self.echoed)
        return next((number for number in holders if context.kept.has(number)), None)

    def pieces_in(self, context: Context, *kinds: str) -> list[Piece]:
        return [piece for piece in context.pieces if piece.kind in kinds and self._holds(piece)]

    def in_text(self, text: str) -> bool:
        return any(contains(text, value) for value in self.spellings)

    def _follow_summary(self, step: Step) -> None:
        if (summary := step.after.summary) != self._summary:
            present = bool(self.pieces_in(step.after, "summary", "profile"))
            if self._in_summary and not present:
                self.dropped_at = step.turn.number
            self._summary, self._in_summary = summary, present

    def _holds(self, piece: Piece) -> bool:
        if piece.kind == "retrieved":
            number = piece.turns[0]
            return (number in self.said or number in self.echoed) and self.in_text(piece.text)
        if not self.in_text(piece.text):
            return False
        if self.anchor is None:
            return True
        lines = [line for line in piece.text.splitlines() if self.in_text(line)]
        if self.anchor.number not in piece.turns:
            return any(map(self._restates, lines))
        return any(
            self._restates(line) or not any(other in fold(line) for other in self._coincidences)
            for line in lines
        )

    def _counts(self, turn: Turn) -> bool:
        if self.anchor is None or turn.number == self.anchor.number:
            return True
        counts = False
        for speaker, words in turn.parts:
            for sentence in filter(self.in_text, sentences(words)):
                replying = speaker != "User"
                if self._restates(sentence, turn.query if replying else "") or (
                    replying and self._is_users_name()
                ):
                    counts = True
                else:
                    self._coincidences.append(fold(sentence))
        return counts

    def _restates(self, sentence: str, in_reply_to: str = "") -> bool:
        assert self.anchor
        originals = [
            s for _, words in self.anchor.parts for s in sentences(words) if self.in_text(s)
        ]
        if any(fold(original).rstrip(".。!！") in fold(sentence) for original in originals):
            return True
        return shared_subject(f"{sentence} {in_reply_to}", self._question, self.spellings) > 0

    def _is_users_name(self) -> bool:
        """ "Thanks, Priya" tells a model the name without a word about names."""
        assert self.anchor
        stated = statements(self.anchor.query)
        return any(each.key in NAME_KEYS and self.in_text(each.value) for each in stated)
