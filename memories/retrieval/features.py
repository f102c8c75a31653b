"""The hybrid memory's search: the chance that each message is the one that a question needs.

Each sign below is an array with a value for every message. Their weighted sum, through a softmax,
is the chance. `python -m tests.benchmarks.locomo FOLDER --fit FILE` finds the weights.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memories.context import Piece
from memories.language.cues import asked_for, cues
from memories.language.matching import contains
from memories.language.periods import period
from memories.language.remarks import remarks_in
from memories.language.statements import NAME_KEYS
from memories.language.words import is_chinese, terms
from memories.models.embedder import Embedder
from memories.retrieval.array_buffer import ArrayBuffer

# Each sign's weight for a question in English, and in Chinese.
WEIGHTS = {
    "meaning": (0.79, 1.01),  # cosine with the question, as a z-score
    "words": (
        0.85,
        0.46,
    ),  # the question's words, each by its rarity; "adoption" counts for "adopt"
    "rare_words": (0.1, 0.27),  # the same as a z-score, which makes a lone match stand out
    "its_turn": (0.32, 0.86),  # the turn as a whole is near in meaning
    "words_nearby": (1.76, 1.14),  # the same words in the messages around it
    "words_in_sitting": (0.45, 0.22),
    "answers_a_match": (0.3, 0.42),  # the message before it is a question on the subject
    "two_after_a_match": (0.14, 0.29),  # its speaker is still on the subject
    "two_before_a_match": (0.17, -0.07),
    "speaker": (2.02, 2.02),  # the question names one person, who said this
    "on_the_date": (1.84, 1.84),
    "soon_after_the_date": (1.95, 1.95),  # people report things a few days late
    "tells_when": (1.24, 2.39),  # for a question that asks when
    "new_words": (0.56, 0.6),  # it brings something up for the first time
    "states_something": (2.31, 1.52),
    "ends_in_a_question": (-0.39, -0.76),
    "length": (0.34, 0.73),
}

SHORT = 20  # tokens
SITTING_MESSAGES = 40
SITTING_PAUSE = timedelta(hours=1)
_DAY = 86_400
_RELATIVE_TIME = re.compile(
    r"\b(?:yesterday|last|ago|next|recently|today|just|since|week|month|year)s?\b|昨天|最近|刚|以前",
    re.I,
)
_TRAITS = np.dtype(
    [(name, "i4") for name in ("turn", "sitting", "speaker", "corrects")]
    + [(name, "f4") for name in ("tokens", "new_words", "states", "asks", "ends_asking", "timed")]
    + [("at", "f8")]
)

Array = NDArray[Any]


@dataclass(frozen=True)
class Passage:
    piece: Piece
    words: str
    tokens: int
    by_user: bool = False
    speaker: str = ""
    at: datetime | None = None


class Search:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._passages: list[Passage] = []
        self._places: dict[str, array[int]] = defaultdict(lambda: array("i"))  # by key
        self._speakers: dict[str, int] = {}
        self._vectors, self._traits = ArrayBuffer(), ArrayBuffer()
        self._sitting = self._sitting_start = 0
        self._last_by_user = -1
        self._now: datetime | None = None

    def __len__(self) -> int:
        return len(self._passages)

    def add(self, passage: Passage) -> None:
        place, name = len(self), passage.speaker
        body = passage.words[len(name) :]
        at = passage.at and passage.at.replace(tzinfo=None)
        paused = at and self._now and at - self._now > SITTING_PAUSE
        if paused or place - self._sitting_start >= SITTING_MESSAGES:
            self._sitting, self._sitting_start = self._sitting + 1, place
        self._now = at or self._now

        said = remarks_in(passage.words, "user" if passage.by_user else "assistant", name)
        signs, words = cues(body), set(terms(body))
        if passage.by_user and "introduction" in signs:
            words |= set(NAME_KEYS)  # "I'm Marta" answers a question about names
        # What an assistant says is seldom asked for later, unless it has a figure in it.
        substantial = passage.by_user or name or "number" in signs
        # "Make that Thursday" has no subject of its own, so it is found through what it corrects.
        corrects = passage.by_user and passage.tokens <= SHORT and "correction" in signs
        traits = {
            "turn": passage.piece.turns[0] if passage.piece.turns else 0,
            "sitting": self._sitting,
            "speaker": self._speakers.setdefault(name, len(self._speakers)) if name else -1,
            "corrects": self._last_by_user if corrects else -1,
            "tokens": passage.tokens,
            "new_words": np.log1p(sum(word not in self._places for word in words)),
            "states": bool(substantial) and any(remark.worth for remark in said),
            "asks": "?" in body or "？" in body,
            "ends_asking": bool(said) and said[-1].asks,
            "timed": ("time" in signs) + bool(_RELATIVE_TIME.search(body)),
            "at": (at - datetime.min).total_seconds() if at else -np.inf,
        }
        self._traits.extend(np.array([tuple(traits.values())], _TRAITS))
        for key in words | _starts(words):
            self._places[key].append(place)
        self._passages.append(passage)
        if passage.by_user:
            self._last_by_user = place

    def best(self, query: str, count: int) -> list[tuple[Piece, float]]:
        """Up to `count` pieces with their chances, the best value per token first."""
        if not query.strip() or not self._passages:
            return []
        chances, values = self._chances_and_values(query)
        top = np.argpartition(-values, min(count, len(self)) - 1)[:count]
        ranked = top[np.lexsort((-top, -values[top]))].tolist()
        return [(self._passages[place].piece, float(chances[place])) for place in ranked]

    def standing(self, query: str, turn: int, besides: Collection[int]) -> tuple[int, float]:
        """The rank and chance of the turn's best message, leaving some places out of account."""
        chances, values = self._chances_and_values(query)
        own = np.flatnonzero(self._traits.rows["turn"] == turn).tolist()
        place = max(own, key=lambda place: (place not in besides, values[place]))
        return int((values > values[place]).sum()) + 1, float(chances[place])

    def _chances_and_values(self, query: str) -> tuple[Array, Array]:
        traits = self._traits.rows
        signs, language = self.signs(query), is_chinese(query)
        scores = np.sum([WEIGHTS[name][language] * signs[name] for name in signs], axis=0)
        corrections = np.flatnonzero(traits["corrects"] >= 0)
        scores[corrections] = np.maximum(
            scores[corrections], scores[traits["corrects"][corrections]]
        )
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        return chances, chances / traits["tokens"].clip(1)

    def signs(self, query: str) -> dict[str, Array]:
        if waiting := self._passages[len(self._vectors.rows) :]:
            self._vectors.extend(self._embedder.documents([passage.words for passage in waiting]))
        traits = self._traits.rows
        people = [name for name in self._speakers if contains(query, name)]
        words = set(terms(query)).difference(*map(terms, people))
        meaning = _z(np.einsum("ij,j->i", self._vectors.rows, self._embedder.query(query)))
        matched = self._share_found(words, (0,))
        match = (meaning + _z(matched)) / 2
        start, end = self._period(query)
        return {
            "meaning": meaning,
            "words": self._share_found(_starts(words), (0,)),
            "rare_words": _z(matched),
            "its_turn": _mean_by_turn(meaning, traits["turn"]),
            "words_nearby": self._share_found(words, (-1, 0, 1, 2)),
            "words_in_sitting": self._found_in_sitting(words),
            "answers_a_match": _shifted(match * traits["asks"], 1),
            "two_after_a_match": _shifted(match, 2),
            "two_before_a_match": _shifted(match, -2),
            "speaker": traits["speaker"] == (self._speakers[people[0]] if len(people) == 1 else -2),
            "on_the_date": (start <= traits["at"]) & (traits["at"] < end),
            "soon_after_the_date": (start - _DAY <= traits["at"]) & (traits["at"] < end + 9 * _DAY),
            "tells_when": traits["timed"] * (asked_for(query) == "time"),
            "new_words": traits["new_words"],
            "states_something": traits["states"],
            "ends_in_a_question": traits["ends_asking"],
            "length": np.log(traits["tokens"].clip(1)),
        }

    def _postings(self, keys: set[str]) -> list[Array]:
        return [np.array(self._places[key]) for key in sorted(keys) if key in self._places]

    def _share_found(self, keys: set[str], offsets: tuple[int, ...]) -> Array:
        """How much of the keys' total rarity stands in each message, or at these offsets before it."""
        found, total = np.zeros(len(self)), 1e-9
        for places in self._postings(keys):
            rarity = _rarity(len(places), len(self))
            found[np.add.outer(offsets, places).clip(0, len(self) - 1)] += rarity
            total += rarity
        return found / total

    def _found_in_sitting(self, words: set[str]) -> Array:
        sittings = self._traits.rows["sitting"]
        found = np.zeros(self._sitting + 1)
        for places in self._postings(words):
            holding = np.unique(sittings[places])
            found[holding] += _rarity(len(holding), len(found))
        each_messages: Array = _z(found)[sittings]
        return each_messages

    def _period(self, query: str) -> tuple[float, float]:
        if not (self._now and (named_period := period(query, self._now))):
            return np.inf, np.inf
        start, end = ((moment - datetime.min).total_seconds() for moment in named_period)
        return start, end


def _starts(words: set[str]) -> set[str]:
    return {f"{word[:4]}-" for word in words if word.isascii() or len(word) > 1}


def _rarity(holding: int, among: int) -> float:
    """BM25's inverse document frequency."""
    return float(np.log1p((among - holding + 0.5) / (holding + 0.5)))


def _z(values: Array) -> Array:
    scaled: Array = (values - values.mean()) / (values.std() + 1e-6)
    return scaled


def _mean_by_turn(values: Array, turns: Array) -> Array:
    """Notes belong to no turn, and keep their own value."""
    means = np.bincount(turns, values) / np.bincount(turns).clip(1)
    return np.where(turns > 0, means[turns], values)


def _shifted(values: Array, by: int) -> Array:
    shifted = np.roll(values, by)
    shifted[slice(by) if by > 0 else slice(by, None)] = 0
    return shifted
