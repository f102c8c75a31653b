"""Exercise 1: bookends. A solution."""

from memories import Goal, Memory, setting

GOAL = Goal(scenario="name-and-pet", facts=(1,), max_tokens=100)


class Bookends(Memory):
    """Sends the first turn and the last k."""

    name = "bookends"
    k: int = setting(2, "Recent turns to keep", least=0, most=100)

    def recall(self, query):
        recent = self.turns.last(self.k)
        # A slice is safe when there are no turns yet, and `keep` sends no turn twice.
        return self.keep([*self.turns[:1], *recent])
