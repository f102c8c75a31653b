"""The latest turn, for follow-ups, and then the messages that do most for the question per token.

It searches single messages rather than turns, by meaning and by words at once, and needs no LLM.
Each message gets a value for every feature below. Their weighted sum, through a softmax, is the
probability that the question needs that message. Probability per token decides who gets the room.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from memories.context import Context, Piece
from memories.conversation import Turn
from memories.language.passages import note_passages, passages
from memories.language.turn_sentences import speakers
from memories.language.words import is_chinese
from memories.models.embedder import EMBEDDER_TOKENS
from memories.phrases import Phrase, say
from memories.retrieval.hybrid_features import Array, MessageIndex, Passage
from memories.strategies.base import Memory
from memories.strategies.shared.absence_reasons import outranked
from memories.strategies.shared.declaration import Guide, token_limit

# For a question in English, and in Chinese. `python -m tests.benchmarks.locomo --fit` finds them.
WEIGHTS = {
    "meaning": (0.79, 1.01),  # cosine with the question, as a z-score
    "words": (0.85, 0.46),  # BM25 on the question's words
    "rare_words": (0.1, 0.27),  # the same as a z-score, which makes a lone match stand out
    "its_turn": (0.32, 0.86),  # the turn as a whole is near in meaning
    "words_nearby": (1.76, 1.14),  # the same words in the messages around it
    "words_in_session": (0.45, 0.22),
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


class Hybrid(Memory):
    name = "hybrid"
    guide = Guide(
        title="Search + recent",
        group="Search and combine",
        how="Keeps the latest turn, and fills the rest with the messages that the question needs.",
        good="The most recall per token, with no model calls.",
        bad="Sends fragments, so it is poor at “sum up everything”.",
        use="Chats too long to send whole, or too slow for the cache.",
        today="Hybrid retrieval over the history",
    )
    searches = True
    max_tokens: int = token_limit(500)

    def clear(self) -> None:
        super().clear()
        self.index = MessageIndex(self.models.embedder)
        self.speakers: set[str] = set()

    def save(self, turn: Turn) -> None:
        super().save(turn)
        self.speakers.update(filter(None, speakers(turn)))
        for role, words in self._messages(turn):
            # A message that opens with its speaker's name needs no other label.
            label = re.split("[:：]", words, maxsplit=1)[0]
            speaker = label if label in self.speakers else ""
            line = words if speaker else turn.label(role) + words
            english = words if speaker else f"{role}: {words}"
            turns, position = (len(self.turns),), len(self.index)
            piece = Piece("retrieved", line, turns, None, position, turn.day, english=english)
            tokens = self.models.counter.line(english)  # as when the weights were fitted
            self.index.add(Passage(piece, words, tokens, role == "User", speaker, turn.at))

    def recall(self, query: str) -> Context:
        latest = self.turns.last(1).newest_within(self.max_tokens)
        if not (query.strip() and self.index):
            return self.keep(latest)
        probabilities, per_token = self.rank(query)
        most = min(self.max_tokens // 8 + 16, len(self.index))  # more than can fit
        top = np.argpartition(-per_token, most - 1)[:most]
        best_first = top[np.lexsort((-top, -per_token[top]))].tolist()  # of equals, the newest
        found = (self.index.passages[at].piece for at in best_first)
        scored = [piece.scored(float(probabilities[piece.position])) for piece in found]
        return self.keep(latest, scored)

    def rank(self, query: str) -> tuple[Array, Array]:
        """Each message's probability, and that divided by its tokens."""
        features, language = self.index.features(query), is_chinese(query)
        scores = np.sum([WEIGHTS[name][language] * features[name] for name in features], axis=0)
        # "Make that Thursday" has no subject of its own, so it scores as well as what it corrects.
        corrected = self.index.column("corrects")
        scores = np.where(corrected >= 0, np.maximum(scores, scores[corrected]), scores)
        odds = np.exp(scores - scores.max())
        probabilities = odds / odds.sum()
        return probabilities, probabilities / self.index.column("tokens").clip(1)

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        if not query.strip():
            return say("there is no question to search with")
        sent = {piece.position for piece in self.recall(query).pieces}
        probabilities, per_token = self.rank(query)
        own = np.flatnonzero(self.index.column("turn") == turn.number).tolist()
        best = max(own, key=lambda at: (at not in sent, per_token[at]))
        rank = int((per_token > per_token[best]).sum()) + 1
        return outranked(rank, f"{probabilities[best]:.2f}", None, self.max_tokens)

    def add_notes(self, notes: str) -> None:
        for text in note_passages(notes, self.models.counter.count):
            piece = Piece("note", text, position=len(self.index))
            self.index.add(Passage(piece, text, self.models.counter.line(text)))

    def prepare(self, upcoming: Sequence[Turn]) -> None:
        texts = [words for turn in upcoming for _, words in self._messages(turn)]
        self.models.embedder.documents(texts)
        self.models.embedder.queries([turn.query for turn in upcoming])

    def _messages(self, turn: Turn) -> Iterator[tuple[str, str]]:
        """A message too long to embed, or to fit, is searched passage by passage."""
        count = self.models.counter.count
        longest = min(2 * EMBEDDER_TOKENS, max(self.max_tokens // 2, 20))
        for role, words in turn.parts:
            for passage in (
                [words]
                if count(words) <= longest
                else passages(words, count, min(longest // 3, 40))
            ):
                yield role, passage
