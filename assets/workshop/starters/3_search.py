"""Exercise 3: a search of your own.

The meeting is too long to send, and its facts are scattered all through it. Retrieve the k turns
that share the most words with the query.

Check your work: python -m memories check assets/workshop/starters/3_search.py
"""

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
        # Your turn, second: put the best first.
        return self.keep(pieces=found[: self.k])

    def score(self, turn, query):
        # Your turn, first: how many words do `turn.text` and `query` share?
        return 0
