"""The latest turn, for follow-ups, and then the messages that do most for the question per token.

It searches single messages rather than turns, by meaning and by words at once, and needs no LLM.
How a message is scored is in models/search.py.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from memories.context import Context, Piece
from memories.conversation import Turn
from memories.language.passages import note_passages, passages
from memories.language.remarks import speakers
from memories.phrases import Phrase, say
from memories.retrieval.features import Passage, Search
from memories.strategies.base import Guide, Memory, token_limit
from memories.strategies.vector import EMBEDDER_TOKENS, outranked


class Hybrid(Memory):
    name = "hybrid"
    guide = Guide(
        how="Keeps the latest turn, and fills the rest with the messages that the question needs.",
        good="The most recall per token, with no model calls.",
        bad="Sends fragments, so it is poor at “sum up everything”.",
        use="The one to start from in a real application.",
    )
    searches = True
    max_tokens: int = token_limit(500)

    def clear(self) -> None:
        super().clear()
        self.search = Search(self.models.embedder)
        self.speakers: set[str] = set()

    def save(self, turn: Turn) -> None:
        super().save(turn)
        self.speakers.update(filter(None, speakers(turn)))
        for role, words in self._messages(turn):
            # A message that opens with its speaker's name needs no other label.
            label = re.split("[:：]", words, maxsplit=1)[0]
            speaker = label if label in self.speakers else ""
            line = words if speaker else f"{role}: {words}"
            piece = Piece("retrieved", line, (len(self.turns),), None, len(self.search), turn.day)
            tokens = self.models.counter.line(line)
            self.search.add(Passage(piece, words, tokens, role == "User", speaker, turn.at))

    def recall(self, query: str) -> Context:
        latest = self.turns.last(1).newest_within(self.max_tokens)
        found = self.search.best(query, count=self.max_tokens // 8 + 16)
        return self.keep(latest, [replace(piece, score=score) for piece, score in found])

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        if not query.strip():
            return say("there is no question to search with")
        sent = {piece.position for piece in self.recall(query).pieces}
        rank, score = self.search.standing(query, turn.number, besides=sent)
        return outranked(rank, f"{score:.2f}", None, self.max_tokens)

    def add_notes(self, notes: str) -> None:
        for text in note_passages(notes, self.models.counter.count):
            piece = Piece("note", text, position=len(self.search))
            self.search.add(Passage(piece, text, self.models.counter.line(text)))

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
