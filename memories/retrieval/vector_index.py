"""A FAISS index in which one entry can be found by several texts."""

from array import array
from typing import Any

import numpy as np

from memories.models.embedder import Embedder


class VectorIndex[Entry]:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._entries: list[Entry] = []
        self._first_rows = array("q")  # an entry's texts are the rows from here to the next one's
        self._owners: list[int] = []
        self._waiting: list[str] = []  # embedded together when next searched
        self._faiss: Any = None

    def add(self, entry: Entry, texts: list[str]) -> int:
        """Returns the entry's place."""
        self._first_rows.append(len(self._owners))
        self._owners += [len(self._entries)] * len(texts)
        self._entries.append(entry)
        self._waiting += texts
        return len(self._entries) - 1

    def nearest(self, query: str, k: int) -> list[tuple[Entry, float]]:
        """The k best entries with their cosine similarity, best first."""
        # FAISS pads with -1 when asked for more than it has, so never ask for more.
        k = min(k, len(self._entries))
        if not query.strip() or not k:
            return []
        best: dict[int, float] = {}
        wanted = k
        while len(best) < k:
            wanted = min(wanted * 4, len(self._owners))
            scores, rows = self._ready().search(self._embedder.query(query)[None], wanted)
            for row, score in zip(rows[0].tolist(), scores[0].tolist(), strict=True):
                best.setdefault(self._owners[row], score)
        ranked = sorted(best, key=lambda place: (-best[place], place))
        return [(self._entries[place], best[place]) for place in ranked[:k]]

    def standing(self, query: str, place: int) -> tuple[int, float]:
        """An entry's rank, from 1, and its score."""
        _, scores, rows = self._ready().range_search(self._embedder.query(query)[None], -2)
        best = np.maximum.reduceat(scores[np.argsort(rows, kind="stable")], self._first_rows)
        score = best[place]
        return int((best > score).sum() + (best[:place] == score).sum()) + 1, float(score)

    def _ready(self) -> Any:
        import faiss

        faiss.omp_set_num_threads(1)  # one query at a time: more threads would only spin
        if self._waiting:
            vectors = self._embedder.documents(self._waiting)
            if self._faiss is None:
                self._faiss = faiss.IndexFlatIP(vectors.shape[1])
            self._faiss.add(vectors)
            self._waiting = []
        return self._faiss
