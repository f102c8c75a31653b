"""Exercise 2: numbers.

Order numbers and prices are what a support agent must not lose. Send the turns in which the user
gave a number, and the latest turn. Then make the memory say why the others are absent.

Check your work: python -m memories check assets/workshop/starters/2_numbers.py
"""

from memories import Goal, Memory, say

GOAL = Goal(scenario="support-call", facts=(2, 4), max_tokens=170)


class Numbers(Memory):
    """Sends the turns in which the user gave a number, and the latest turn."""

    name = "numbers"

    def recall(self, query):
        # Your turn: this sends everything. Look for a digit in `turn.user`.
        wanted = list(self.turns)
        return self.keep([*wanted, *self.turns.last(1)])

    def why_absent(self, turn, query):
        # Your turn: give the real reason. The check does not read it; the forgetting map shows it.
        return say("turn {turn} was left out", turn=turn.number)
