"""How well a sentence answers a question. Above zero it is worth quoting.

Similarity alone cannot tell an answer from a near miss, so several signs are added up. The
weights are a rounded logistic fit to the scenarios in tests/benchmarks/reader/.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from memories.language.cues import asked_for, cues
from memories.language.remarks import Remark
from memories.language.topics import named
from memories.language.words import HAN, content_words, is_chinese, stem
from memories.models.embedder import Embedder

WEIGHTS = {
    "bias": -6.0,
    "covered": 4.0,  # the share of the question's words found, themselves or by topic
    "shares_a_word": 1.0,
    "on_topic": 1.0,
    "off_topic": -1.0,  # the question names a topic, and the sentence does not touch it
    "right_kind": 1.0,  # "when" finds a time, "how many" a number
    "wrong_kind": -1.0,
    "informative": 1.0,
    "chatter": -1.0,  # an assistant's remark with nothing concrete in it
    "meaning": 5.0,  # cosine of the two embeddings
    "nearest_words": 1.0,  # the same, word by word
}

# They ask for a kind of answer, and are not expected in it.
_ASKING_WORDS = {"name", "call", "type", "use", "long", "time", "day", "date", "go", "take", "叫", "名字"}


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
        return stem(self.text) in remark.keys or (is_chinese(self.text) and self.text in remark.text)


class Question:
    def __init__(self, text: str) -> None:
        self.text = text
        self.wanted = asked_for(text)
        naming = {word: frozenset(f"#{t}" for t in topics) for word, topics in named(text).items()}
        self.topics = frozenset().union(*naming.values())

        def topics_of(word: str) -> frozenset[str]:
            holders = [name for name in naming if stem(word) in name.split() or word == name]
            return frozenset().union(*(naming[name] for name in holders))

        words = [word for word in _words(text, list(naming)) if stem(word) not in _ASKING_WORDS]
        self.words = [_Word(word, topics_of(word)) for word in dict.fromkeys(words)][:16]
        self.keys = self.topics | Remark(text, by_user=True).keys

    def scores(self, candidates: Sequence[Remark], embedder: Embedder | None) -> list[float]:
        rows = self.signs(candidates, embedder)
        return [sum(WEIGHTS[sign] * value for sign, value in row.items()) for row in rows]

    def signs(self, candidates: Sequence[Remark], embedder: Embedder | None) -> list[dict[str, float]]:
        rows = [self._signs_in_words(remark) for remark in candidates]
        if embedder is None or not candidates:
            # What the embeddings typically add for a sentence with this much in common.
            guesses = [(0.25 + 0.4 * row["covered"], 0.5 + 0.45 * row["covered"]) for row in rows]
        else:
            guesses = self._similarities(candidates, embedder)
        return [
            row | {"meaning": meaning, "nearest_words": nearest}
            for row, (meaning, nearest) in zip(rows, guesses, strict=True)
        ]

    def _signs_in_words(self, remark: Remark) -> dict[str, float]:
        found = [word.found_in(remark) for word in self.words]
        on_topic = not self.topics.isdisjoint(remark.keys)
        right_kind = self.wanted in cues(remark.text)
        return {
            "bias": 1,
            "covered": sum(found) / len(found) if found else 0.5 * (on_topic or right_kind),
            "shares_a_word": any(word.literally_in(remark) for word in self.words),
            "on_topic": on_topic,
            "off_topic": bool(self.topics) and not on_topic,
            "right_kind": right_kind,
            "wrong_kind": bool(self.wanted) and not right_kind,
            "informative": remark.worth > 0,
            "chatter": not remark.by_user and not remark.worth,
        }

    def _similarities(self, candidates: Sequence[Remark], embedder: Embedder) -> list[tuple[float, float]]:
        asked = [word.text for word in self.words] or [self.text]
        offered = [_words(remark.text, [])[:16] or [remark.text] for remark in candidates]
        texts = [self.text, *asked, *(r.text for r in candidates), *(w for ws in offered for w in ws)]
        vector = dict(zip(texts, embedder.documents(texts), strict=True))
        asked_vectors = np.array([vector[word] for word in asked])
        return [
            (
                float(vector[self.text] @ vector[remark.text]),
                float((asked_vectors @ np.array([vector[w] for w in words]).T).max(axis=1).mean()),
            )
            for remark, words in zip(candidates, offered, strict=True)
        ]


def _words(text: str, known: list[str]) -> list[str]:
    """Content words. Chinese is cut at the known words, and what remains into pairs."""
    chinese = sorted(filter(is_chinese, known), key=len, reverse=True)
    words = [word for word in chinese if word in text]
    for run in content_words(re.sub("|".join(chinese), " ", text) if chinese else text):
        words += re.findall(f"[{HAN}]{{1,2}}", run) or [run]
    return words
