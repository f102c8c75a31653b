"""Exercise 1: bookends.

People say who they are at the start, and a window forgets it. Send the first turn as well as the
last k.

Check your work: python -m memories check assets/workshop/starters/1_bookends.py
"""

from memories import Goal, Memory, setting

GOAL = Goal(scenario="name-and-pet", facts=(1,), max_tokens=100)


class Bookends(Memory):
    """Sends the first turn and the last k."""

    name = "bookends"
    k: int = setting(2, "Recent turns to keep", least=0, most=100)

    def recall(self, query):
        recent = self.turns.last(self.k)
        # Your turn: add the first turn. `self.turns` slices like a list, and may be empty.
        return self.keep([*recent])
