"""How well a sentence answers a question. Above zero it is worth quoting.

Similarity alone cannot tell an answer from a near miss, so several signs are weighed together.
`python -m tests.benchmarks.reader --fit` finds the weights.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from memories.language.cues import asked_for, cues
from memories.language.remarks import Remark
from memories.language.topics import named, touched
from memories.language.words import HAN, content_words, is_chinese, stem
from memories.models.embedder import Embedder

# Each sign's weight with the embedder, and by words alone.
WEIGHTS = {
    "bias": (-10.6, -9.3),
    "covered": (0.3, 2.0),  # how much of the question is found, rare words counting most
    "literal": (1.7, 1.7),  # the share of its words that are found as they are
    "singled_out": (2.3, 2.4),  # one of its words is found here and nowhere else
    "first_word": (1.0, 0.9),  # in "what colour is the car", the colour
    "short_question": (1.4, 1.2),
    "instance": (1.6, 0.9),  # "cello" for "instrument"
    "elsewhere": (-0.4, -0.6),  # it has a topic, and nothing in common with the question's
    "right_kind": (1.1, 1.5),  # "who" finds a name, "where" a place
    "wrong_kind": (-2.1, -2.1),
    "no_figure": (-2.1, -1.9),  # "when" or "how many", and no time or number
    "not_chatter": (4.3, 5.0),  # as most of an assistant's remarks are
    "an_answer": (-1.2, -1.3),
    "informative": (1.0, 1.1),
    "worth": (-1.3, -0.9),  # full of names and numbers, it is likely about something else
    "meaning": (8.0, 0.0),  # cosine with the question
    "meaning_beyond": (5.4, 0.0),  # the same, with the words they share taken out
    "nearest_word": (-4.2, 0.0),  # it merely repeats one word of the question
    "farthest_word": (2.4, 0.0),
    "rivals": (1.1, 0.0),  # the question is as near to everything else
    "blandness": (-5.0, 0.0),  # the sentence is near to everything else
}

LONG_QUESTION = 5  # content words

Signs = dict[str, float]

# They ask for a kind of answer, and are not expected in it.
_ASKING_WORDS = {
    "name",
    "call",
    "type",
    "use",
    "long",
    "time",
    "day",
    "date",
    "go",
    "take",
    "叫",
    "名字",
}
# Something to compare with, when the prompt holds only a sentence or two.
_BACKGROUND = {
    False: ["That sounds good.", "I have something to do.", "It is mine."],
    True: ["听起来不错。", "我有点事要做。", "这是我的。"],
}


@dataclass(frozen=True)
class _Word:
    text: str
    topics: frozenset[str]

    def found_in(self, remark: Remark) -> float:
        if self.literally_in(remark):
            return 1
        if not self.topics.isdisjoint(remark.keys):
            return 0.9
        return 0.6 * len(remark.keys & set(self.text)) / len(self.text) * is_chinese(self.text)

    def literally_in(self, remark: Remark) -> bool:
        return stem(self.text) in remark.keys or (
            is_chinese(self.text) and self.text in remark.text
        )


class Question:
    def __init__(self, text: str) -> None:
        self.text = text
        self.wanted = asked_for(text)
        naming = named(text)
        self.topics = set[str]().union(*naming.values())
        self.keys = Remark(text, by_user=True).keys

        def word(spelling: str) -> _Word:
            holders = [name for name in naming if stem(spelling) in name.split()]
            return _Word(spelling, frozenset(f"#{t}" for name in holders for t in naming[name]))

        spellings = [each for each in _words(text, list(naming)) if stem(each) not in _ASKING_WORDS]
        self.words = [word(each) for each in list(dict.fromkeys(spellings))[:16] or [text]]

    def scores(self, candidates: Sequence[Remark], embedder: Embedder | None) -> list[float]:
        def score(signs: Signs) -> float:
            # A short question can be all paraphrase. A long one that shares no word is another matter.
            if len(self.words) >= LONG_QUESTION and not signs["literal"]:
                return -1
            return sum(WEIGHTS[sign][embedder is None] * value for sign, value in signs.items())

        return [score(signs) for signs in self.signs(candidates, embedder)]

    def signs(self, candidates: Sequence[Remark], embedder: Embedder | None) -> list[Signs]:
        if not candidates:
            return []
        rows = self._signs_in_words(candidates)
        if embedder:
            for row, more in zip(rows, self._signs_in_meaning(candidates, embedder), strict=True):
                row |= more
        return rows

    def _signs_in_words(self, candidates: Sequence[Remark]) -> list[Signs]:
        found = np.array([[word.found_in(each) for word in self.words] for each in candidates])
        rarity = 1 / (1 + (found > 0.5).sum(axis=0) - (found > 0.5))
        rows = []
        for remark, its_found, its_rarity in zip(candidates, found, rarity, strict=True):
            # A row of a profile has no "in" or "called" to go by.
            right_kind = self.wanted in cues(remark.text) or bool(self.wanted and remark.is_row)
            instances = touched(remark.text).difference(*named(remark.text).values())
            rows.append(
                {
                    "bias": 1,
                    "covered": its_found @ its_rarity / its_rarity.sum(),
                    "literal": (its_found == 1).mean(),
                    "singled_out": (its_found * its_rarity).max(),
                    "first_word": its_found[0],
                    "short_question": 1 / len(self.words),
                    "instance": not self.topics.isdisjoint(instances),
                    "elsewhere": bool(self.topics and touched(remark.text)) and not its_found.any(),
                    "right_kind": right_kind,
                    "wrong_kind": bool(self.wanted) and not right_kind,
                    "no_figure": self.wanted in ("time", "number") and not right_kind,
                    "not_chatter": remark.not_chatter,
                    "an_answer": bool(remark.answering) and not remark.worth,
                    "informative": bool(remark.worth),
                    "worth": min(remark.worth / 3, 1),
                }
            )
        return rows

    def _signs_in_meaning(self, candidates: Sequence[Remark], embedder: Embedder) -> list[Signs]:
        texts = [*(each.text for each in candidates), *_BACKGROUND[is_chinese(self.text)]]
        vectors = embedder.documents([self.text, *(word.text for word in self.words), *texts])
        asked, words, said = vectors[0], vectors[1 : -len(texts)], vectors[-len(texts) :]
        rows = []
        for remark, vector in zip(candidates, said, strict=False):
            others = (said.sum(axis=0) - vector) / (len(said) - 1)
            shared = np.linalg.qr(words[[word.literally_in(remark) for word in self.words]].T)[0]
            rests = [each - shared @ (shared.T @ each) for each in (asked, vector)]
            rows.append(
                {
                    "meaning": asked @ vector,
                    "meaning_beyond": rests[0]
                    @ rests[1]
                    / max(np.prod(np.linalg.norm(rests, axis=1)), 1e-3),
                    "nearest_word": (words @ vector).max(),
                    "farthest_word": (words @ vector).min(),
                    "rivals": asked @ others,
                    "blandness": vector @ others,
                }
            )
        return rows


def _words(text: str, known: list[str]) -> list[str]:
    """Content words. Chinese is cut at the known words, and what remains into pairs."""
    chinese = sorted(filter(is_chinese, known), key=len, reverse=True)
    words = [word for word in chinese if word in text]
    for run in content_words(re.sub("|".join(chinese), " ", text) if chinese else text):
        words += re.findall(f"[{HAN}]{{1,2}}", run) or [run]
    return words
