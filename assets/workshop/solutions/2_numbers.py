"""Exercise 2: numbers. A solution."""

from memories import Goal, Memory, say

GOAL = Goal(scenario="support-call", facts=(2, 4), max_tokens=170)


class Numbers(Memory):
    """Sends the turns in which the user gave a number, and the latest turn."""

    name = "numbers"

    def recall(self, query):
        wanted = [turn for turn in self.turns if any(letter.isdigit() for letter in turn.user)]
        return self.keep([*wanted, *self.turns.last(1)])

    def why_absent(self, turn, query):
        return say("the user gave no number in turn {turn}", turn=turn.number)
