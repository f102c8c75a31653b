"""What a prompt has to hold, and whether a text holds it.

The same word is not enough: "my parcel from Porto" does not say where someone lives. A text counts
if it comes from the turn where the thing was said, or says it again.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from memories.context import Piece
from memories.language.identifiers import is_identifier
from memories.language.matching import contains, spellings
from memories.language.questions import told_and_asked
from memories.language.turn_sentences import Remark
from memories.language.words import clauses, fold, has_han, sentences, terms
from memories.prompt_wording import translated
from memories.standins.finder import Found

PASSAGE_WORDS = 5  # so many words in a row do not recur by chance
MATCHED_CHARACTERS = 300  # of a long sentence

_NO_OTHER_SUBJECT = re.compile(
    r"(?:i|we|you)\b(?!.*\b(?:my|our|your) (?:\w+ ){1,2}(?:who|that|\w+s)\b)"
)


@dataclass(frozen=True)
class Evidence:
    values: tuple[str, ...]  # any one of these
    turn: int  # where it was said; 0 for the reference notes
    sentence: str  # in which it was said
    question: str = ""
    since: int = 1  # anything earlier was replaced in between, and so does not count
    is_statement: bool = False  # the values are whole clauses, so a part of one can stand for it
    anywhere: bool = False  # a tool call can copy the value from any text

    @classmethod
    def of(cls, found: Found, question: str = "") -> "Evidence":
        text = found.clause or found.remark.text
        parts = tuple(map(_opening, sentences(text)[:5] or [text]))
        since = max((old.turn + 1 for old in found.replaced), default=1)
        return cls(parts, found.turn, found.remark.text, question, since, is_statement=True)

    @property
    def text(self) -> str:
        return self.sentence if self.is_statement else self.values[0]

    @property
    def place(self) -> tuple[int, str]:
        """Two needs that share this share a row of the map."""
        return self.turn, self.text

    def mentioned_in(self, text: str) -> bool:
        if any(contains(text, value) for value in self.values):
            return True
        return self.is_statement and bool(self._answer) and self._answer <= set(_words(text))

    def restated_in(self, text: str) -> bool:
        """Whether a text from another turn says the same thing."""
        if not self.mentioned_in(text):
            return False
        if self.anywhere or any(contains(text, value) for value in self._unmistakable):
            return True
        told = (told_and_asked(sentence)[0] for sentence in sentences(text))
        return any(self._restated_by(clause) for each in told for clause in clauses(each))

    def in_summary_line(self, line: Piece) -> bool:
        [origin] = line.origins
        if origin == self.turn:
            picked = Remark.of_line(line.text).text
            picked = picked.partition(": ")[2] if line.kind == "profile" else picked
            is_part = self.is_statement and any(contains(each, picked) for each in self.values)
            return is_part or self.mentioned_in(line.text)
        if origin == 0 and self.turn in line.turns:  # a model rewords what it summarizes
            return self.reworded_in(line.text)
        return not 0 < origin < self.since and self.restated_in(line.text)

    def reworded_in(self, text: str) -> bool:
        """For what a model wrote from this very turn."""
        shared = len(self._answer.intersection(_words(text)))
        most = self.is_statement and 2 * shared >= len(self._answer) > 0
        return most or self.mentioned_in(text)

    def quoted_from(self, text: str) -> str:
        """The sentence of this text that holds it."""
        if self.sentence in text:
            return self.sentence
        holding = next(filter(self.mentioned_in, sentences(text)), text)
        for label in ("User: ", "Assistant: "):
            holding = holding.removeprefix(label).removeprefix(translated(label, "zh"))
        return holding.strip("“”")

    def _restated_by(self, clause: str) -> bool:
        if not self.mentioned_in(clause):
            return False
        others = set(_words(clause)) - self._answer
        if not others & self._subject:
            return not others  # "Thanks, Priya"
        # "My sister lives in Porto" shares a word, but names another subject on its way there.
        return not self.strays_in(clause) or bool(_NO_OTHER_SUBJECT.match(fold(clause)))

    def strays_in(self, clause: str) -> int:
        """How many words that have nothing to do with it come before the value."""
        words = _words(clause)
        end = max((at for at, word in enumerate(words) if word in self._answer), default=0)
        return len(set(words[:end]) - self._subject - self._answer)

    @cached_property
    def _answer(self) -> frozenset[str]:
        """Its own words. Those that the question supplies say nothing new."""
        own = frozenset(word for value in self.values for word in _words(value))
        return own.difference(_words(self.question)) or own if self.is_statement else own

    @cached_property
    def _subject(self) -> frozenset[str]:
        """The words that say what it is about."""
        own = [clause for clause in clauses(self.sentence) if self.mentioned_in(clause)]
        return frozenset(_words(" ".join([*own, self.question]))) - self._answer

    @cached_property
    def _unmistakable(self) -> list[str]:
        def length(value: str) -> float:
            return len(value) / 2 if has_han(value) else len(value.split())

        return [
            each for each in self.values if is_identifier(each) or length(each) >= PASSAGE_WORDS
        ]


def shared_words(text: str, other: str) -> int:
    return len(set(_words(text)) & set(_words(other)))


@lru_cache(maxsize=20_000)
def _words(text: str) -> list[str]:
    """Chinese goes by single characters, since a pair may straddle two words."""
    return [term for term in terms(spellings(text)[1]) if len(term) == 1 or not has_han(term)]


def _opening(text: str) -> str:
    return text if len(text) <= MATCHED_CHARACTERS else text[:MATCHED_CHARACTERS].rsplit(" ", 1)[0]
