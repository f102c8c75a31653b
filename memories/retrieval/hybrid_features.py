"""What hybrid weighs when it ranks messages: each feature is an array, with a value for every message."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memories.context import Piece
from memories.language.date_ranges import period
from memories.language.matching import contains
from memories.language.sentence_cues import asked_for, cues
from memories.language.statements import NAME_KEYS
from memories.language.turn_sentences import remarks_in
from memories.language.words import terms
from memories.models.embedder import Embedder
from memories.retrieval.array_buffer import ArrayBuffer
from memories.retrieval.bm25 import InvertedIndex

SHORT = 20  # tokens
SESSION_MESSAGES = 40  # a session of the chat ends after this many, or at a pause
SESSION_PAUSE = timedelta(hours=1)
_DAY = 86_400
_RELATIVE_TIME = re.compile(
    r"\b(?:yesterday|last|ago|next|recently|today|just|since|week|month|year)s?\b|昨天|最近|刚|以前",
    re.I,
)
_ATTRIBUTES = np.dtype(
    [(name, "i4") for name in ("turn", "session", "speaker", "corrects")]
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


class MessageIndex:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self.passages: list[Passage] = []
        self._terms = InvertedIndex()
        self._speakers: dict[str, int] = {}
        self._vectors, self._attributes = ArrayBuffer(), ArrayBuffer()
        self._session = self._session_start = 0
        self._last_by_user = -1
        self._now: datetime | None = None

    def __len__(self) -> int:
        return len(self.passages)

    def add(self, passage: Passage) -> None:
        place, name = len(self), passage.speaker
        body = passage.words[len(name) :]
        at = passage.at and passage.at.replace(tzinfo=None)
        paused = at and self._now and at - self._now > SESSION_PAUSE
        if paused or place - self._session_start >= SESSION_MESSAGES:
            self._session, self._session_start = self._session + 1, place
        self._now = at or self._now

        said = remarks_in(passage.words, "user" if passage.by_user else "assistant", name)
        its_cues, words = cues(body), set(terms(body))
        if passage.by_user and "introduction" in its_cues:
            words |= set(NAME_KEYS)  # "I'm Marta" answers a question about names
        # What an assistant says is seldom asked for later, unless it has a figure in it.
        substantial = passage.by_user or name or "number" in its_cues
        corrects = passage.by_user and passage.tokens <= SHORT and "correction" in its_cues
        attributes = {
            "turn": passage.piece.turns[0] if passage.piece.turns else 0,
            "session": self._session,
            "speaker": self._speakers.setdefault(name, len(self._speakers)) if name else -1,
            "corrects": self._last_by_user if corrects else -1,
            "tokens": passage.tokens,
            "new_words": np.log1p(sum(word not in self._terms for word in words)),
            "states": bool(substantial) and any(remark.worth for remark in said),
            "asks": "?" in body or "？" in body,
            "ends_asking": bool(said) and said[-1].asks,
            "timed": ("time" in its_cues) + bool(_RELATIVE_TIME.search(body)),
            "at": (at - datetime.min).total_seconds() if at else -np.inf,
        }
        self._attributes.extend(np.array([tuple(attributes.values())], _ATTRIBUTES))
        self._terms.add(words | _prefixes(words))
        self.passages.append(passage)
        if passage.by_user:
            self._last_by_user = place

    def column(self, name: str) -> Array:
        """One of the attributes, for every message."""
        return self._attributes.rows[name]

    def features(self, query: str) -> dict[str, Array]:
        if waiting := self.passages[len(self._vectors.rows) :]:
            self._vectors.extend(self._embedder.documents([passage.words for passage in waiting]))
        attributes = self._attributes.rows
        people = [name for name in self._speakers if contains(query, name)]
        words = set(terms(query)).difference(*map(terms, people))
        meaning = _z_score(np.einsum("ij,j->i", self._vectors.rows, self._embedder.query(query)))
        matched = self._terms.coverage(words)
        match = (meaning + _z_score(matched)) / 2
        start, end = self._period(query)
        sessions = attributes["session"]
        return {
            "meaning": meaning,
            "words": self._terms.coverage(_prefixes(words)),
            "rare_words": _z_score(matched),
            "its_turn": _mean_by_turn(meaning, attributes["turn"]),
            "words_nearby": self._terms.coverage(words, offsets=(-1, 0, 1, 2)),
            "words_in_session": _z_score(self._terms.by_group(words, sessions))[sessions],
            "answers_a_match": _shifted(match * attributes["asks"], 1),
            "two_after_a_match": _shifted(match, 2),
            "two_before_a_match": _shifted(match, -2),
            "speaker": attributes["speaker"]
            == (self._speakers[people[0]] if len(people) == 1 else -2),
            "on_the_date": (start <= attributes["at"]) & (attributes["at"] < end),
            "soon_after_the_date": (start - _DAY <= attributes["at"])
            & (attributes["at"] < end + 9 * _DAY),
            "tells_when": attributes["timed"] * (asked_for(query) == "time"),
            "new_words": attributes["new_words"],
            "states_something": attributes["states"],
            "ends_in_a_question": attributes["ends_asking"],
            "length": np.log(attributes["tokens"].clip(1)),
        }

    def _period(self, query: str) -> tuple[float, float]:
        if not (self._now and (named_period := period(query, self._now))):
            return np.inf, np.inf
        start, end = ((moment - datetime.min).total_seconds() for moment in named_period)
        return start, end


def _prefixes(words: set[str]) -> set[str]:
    """So that "adoption" counts for "adopt"."""
    return {f"{word[:4]}-" for word in words if word.isascii() or len(word) > 1}


def _z_score(values: Array) -> Array:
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
