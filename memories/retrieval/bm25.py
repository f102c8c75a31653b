"""Matching by words. Messages are short, so this is BM25 with k1 = 0: a term counts once, by its IDF."""

from array import array
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray


def idf(matching: int, documents: int) -> float:
    """Inverse document frequency: the rarer a term, the more it counts."""
    return float(np.log1p((documents - matching + 0.5) / (matching + 0.5)))


class InvertedIndex:
    def __init__(self) -> None:
        self._postings: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._size = 0

    def __contains__(self, term: str) -> bool:
        return term in self._postings

    def add(self, terms: set[str]) -> None:
        for term in terms:
            self._postings[term].append(self._size)
        self._size += 1

    def coverage(self, terms: set[str], offsets: tuple[int, ...] = (0,)) -> NDArray[Any]:
        """Each document's score, as a share of the best possible. With `offsets`, a match also
        counts for the documents at those distances."""
        scores, total = np.zeros(self._size), 1e-9
        for documents in self._matches(terms):
            weight = idf(len(documents), self._size)
            scores[np.add.outer(offsets, documents).clip(0, self._size - 1)] += weight
            total += weight
        return scores / total

    def by_group(self, terms: set[str], groups: NDArray[Any]) -> NDArray[Any]:
        """Each group's score, with all its documents taken as one."""
        scores = np.zeros(groups[-1] + 1)
        for documents in self._matches(terms):
            matching = np.unique(groups[documents])
            scores[matching] += idf(len(matching), len(scores))
        return scores

    def _matches(self, terms: set[str]) -> list[NDArray[Any]]:
        return [np.array(self._postings[term]) for term in sorted(terms) if term in self]
