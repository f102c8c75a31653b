"""Finding facts: those that a question needs, and those that a new message may change."""

import numpy as np

from memories.context import Piece
from memories.conversation import Turn
from memories.language.sentence_cues import cues
from memories.language.statements import NAME_KEYS, statements
from memories.language.turn_sentences import Remark, speakers
from memories.language.words import terms
from memories.models.embedder import Embedder
from memories.retrieval.array_buffer import ArrayBuffer
from memories.retrieval.bm25 import InvertedIndex
from memories.retrieval.hybrid_features import Array, MessageIndex, Passage

# Of hybrid's features, those that suit single facts.
WEIGHTS = {
    "meaning": 1.0,
    "words": 1.0,
    "rare_words": 0.1,
    "its_turn": 0.4,
    "words_nearby": 1.5,
    "words_in_session": 0.4,
    "speaker": 2.0,
    "on_the_date": 2.0,
    "soon_after_the_date": 2.0,
    "tells_when": 1.0,
}
MATCHES_PER_CORE_FACT = 3


class FactIndex:
    """A fact is known by its place, in the order in which they were added."""

    def __init__(self, embedder: Embedder) -> None:
        self._messages = MessageIndex(embedder)
        self._terms, self._keys = InvertedIndex(), InvertedIndex()
        self._importance, self._current = ArrayBuffer(), ArrayBuffer()

    def __len__(self) -> int:
        return len(self._messages)

    def add(self, text: str, turn: Turn, tokens: int) -> None:
        names = speakers(turn)
        speaker = next((name for name in names if name and text.startswith(name)), "")
        # Under a heading in the system message, a bare "I" would be the assistant.
        line = text if names[0] else turn.label("User") + text
        piece = Piece("retrieved", line, (turn.number,), None, len(self), turn.day)
        self._messages.add(Passage(piece, text, tokens, True, speaker, turn.at))
        self._terms.add(set(terms(text)))
        self._keys.add(_keys(text))
        self._importance.extend(np.array([_importance(text.removeprefix(speaker).lstrip(":： "))]))
        self._current.extend(np.array([True]))

    def retire(self, place: int) -> None:
        self._current.rows[place] = False

    def piece(self, place: int) -> Piece:
        return self._messages.passages[place].piece

    def ranked(self, query: str, most: int) -> dict[int, float]:
        """Current facts with their scores, in their order of claim on the budget.

        Every fourth is one that matters whatever is asked: "book me a table" names no allergy.
        """
        if not self._current.rows.any():
            return {}
        scores = self._importance.rows
        core = self._best(scores, most)
        if not terms(query):  # "What do you know about me?"
            order = core
        else:
            features = self._messages.features(query)
            scores = np.sum([weight * features[name] for name, weight in WEIGHTS.items()], axis=0)
            # A correction such as "no wait, chocolate" scores as well as what it corrects.
            corrected = self._messages.column("corrects")
            scores = np.where(corrected >= 0, np.maximum(scores, scores[corrected]), scores)
            order = []
            for rank, place in enumerate(self._best(scores, most)):
                turn_of_core, rest = divmod(rank + 1, MATCHES_PER_CORE_FACT)
                order += [place] if rest else [place, core[turn_of_core - 1]]
        odds = np.exp(scores - scores.max()) * self._current.rows
        total = odds.sum() or 1
        return {place: float(odds[place] / total) for place in order}

    def latest(self, most: int) -> list[int]:
        return self._best(np.zeros(len(self)), most)

    def by_words(self, message: str, most: int) -> list[int]:
        """First those with the same key, as "I moved to" and "I live in" have."""
        scores = self._terms.coverage(set(terms(message))) + self._keys.coverage(_keys(message))
        return self._best(scores, most)

    def by_meaning(self, message: str, most: int) -> list[int]:
        return self._best(self._messages.features(message)["meaning"], most)

    def _best(self, scores: Array, most: int) -> list[int]:
        """Of equals, the newest comes first."""
        places = np.flatnonzero(self._current.rows)[::-1]
        if len(places) > most:
            places = places[scores[places] >= np.partition(scores[places], -most)[-most]]
        best: list[int] = places[np.argsort(-scores[places], kind="stable")[:most]].tolist()
        return best


def _keys(text: str) -> set[str]:
    parts = (text, text.partition(": ")[2])  # it may open with a speaker's name
    return {each.key for part in parts for each in statements(part) if not each.adds}


def _importance(text: str) -> float:
    """Who someone is and what they cannot eat outlasts what they did on Tuesday."""
    keys, found = {each.key for each in statements(text)}, cues(text)
    lasting = 3 * (not keys.isdisjoint(NAME_KEYS)) + 2 * bool(keys)
    lasting += 2 * ("preference" in found) + ("introduction" in found) - ("time" in found)
    return lasting + Remark(text).worth / 5
