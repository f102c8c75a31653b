"""Exercise 3: a search of your own. A solution."""

import re

from memories import Goal, Memory, Piece, setting

GOAL = Goal(scenario="meeting", max_tokens=200)


def words(text):
    """The first four letters of each word. Chinese has no spaces, so it gives character pairs."""
    text = re.sub("[我的是]", " ", text.lower())  # too common to tell turns apart
    return set(re.findall(r"(?=(\b[a-z]{4}|[\u4e00-\u9fff]{2}))", text))


class WordSearch(Memory):
    """Retrieves the k turns that share the most words with the message."""

    name = "word_search"
    k: int = setting(3, "Turns to retrieve", least=0, most=100)

    def recall(self, query):
        found = [
            Piece("retrieved", turn.text, turns=(turn.number,), score=self.score(turn, query))
            for turn in self.turns
        ]
        found.sort(key=lambda piece: piece.score, reverse=True)
        return self.keep(pieces=found[: self.k])

    def score(self, turn, query):
        return len(words(turn.text) & words(query))
