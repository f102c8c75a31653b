"""Every turn is stored with its embedding, and the k nearest to the question are sent.

Nothing is kept for being recent, so a follow-up such as "and the second one?" finds nothing.
"""

from collections.abc import Sequence

from memories.context import Context, Piece
from memories.conversation import Turn
from memories.language.passages import note_passages, passages
from memories.models.embedder import EMBEDDER_TOKENS
from memories.phrases import Phrase, say
from memories.retrieval.vector_index import VectorIndex
from memories.strategies.base import Memory
from memories.strategies.shared.absence_reasons import outranked
from memories.strategies.shared.declaration import Guide, setting


class Vector(Memory):
    name = "vector"
    guide = Guide(
        title="Search by meaning",
        group="Search and combine",
        how="Sends the k turns nearest in meaning to the message.",
        good="Finds an old fact with a prompt of a flat size.",
        bad="Misses follow-ups, and can fetch an outdated value.",
        use="Long histories, with questions that name their subject.",
        langchain="VectorStoreRetrieverMemory",
        today="Retrieval (RAG) over the history",
    )
    searches = True
    k: int = setting(3, "Turns to retrieve", least=0, most=1000)

    def clear(self) -> None:
        super().clear()
        self.index: VectorIndex[Piece] = VectorIndex(self.models.embedder)
        self.places: list[int] = []  # where each turn is in the index, which also holds notes

    def save(self, turn: Turn) -> None:
        super().save(turn)
        turns = (len(self.turns),)
        piece = Piece("retrieved", turn.transcript, turns, day=turn.day, english=turn.text)
        self.places.append(self.index.add(piece, self._views(turn)))

    def recall(self, query: str) -> Context:
        nearest = self.index.nearest(query, self.k)
        return self.keep(pieces=[piece.scored(score) for piece, score in nearest])

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        if not query.strip():
            return say("there is no question to search with")
        rank, score = self.index.standing(query, self.places[turn.number - 1])
        return outranked(rank, f"{score:.2f}", self.k, self.max_tokens)

    def add_notes(self, notes: str) -> None:
        for position, passage in enumerate(note_passages(notes, self.models.counter.count)):
            self.index.add(Piece("note", passage, position=position), [passage])

    def prepare(self, upcoming: Sequence[Turn]) -> None:
        self.models.embedder.documents([text for turn in upcoming for text in self._views(turn)])
        self.models.embedder.queries([turn.query for turn in upcoming])

    def _views(self, turn: Turn) -> list[str]:
        """The texts by which a turn can be found: itself, and whatever lies past the point
        where the embedder stops reading."""
        count = self.models.counter.count
        views, read = [turn.text], 0
        if count(turn.text) > EMBEDDER_TOKENS:
            for passage in passages(turn.text, count, 32):
                read += count(passage)
                if read > EMBEDDER_TOKENS:
                    views.append(passage)
        return views
