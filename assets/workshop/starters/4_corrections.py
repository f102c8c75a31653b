"""Exercise 4: corrections.

Two facts change. “My budget is now 450 euros” repeats its subject, so the newest match should win.
“Oh wait, make that Thursday” does not, so it has to travel with the turn that it corrects. Run the
check after each step.

Check your work: python -m memories check assets/workshop/starters/4_corrections.py
"""

import re

from memories import Goal, Memory

GOAL = Goal(scenario="changing-plan", max_tokens=80)

CORRECTION = re.compile(r"\b(wait|actually|sorry)\b|不对|错了", re.IGNORECASE)


def words(text):
    """The first four letters of each word. Chinese has no spaces, so it gives character pairs."""
    text = re.sub("[我的是]", " ", text.lower())  # too common to tell turns apart
    return set(re.findall(r"(?=(\b[a-z]{4}|[\u4e00-\u9fff]{2}))", text))


class Threads(Memory):
    """Groups each turn with its corrections, and sends the group that best fits the message."""

    name = "threads"

    def clear(self):
        super().clear()
        self.threads = []  # each is a list of turns

    def save(self, turn):
        super().save(turn)
        # Your turn, second: a correction joins the thread before it, if there is one.
        self.threads.append([self.turns[-1]])

    def recall(self, query):
        def fit(thread):
            told = " ".join(turn.user for turn in thread if not turn.user.endswith(("?", "？")))
            return len(words(told) & words(query))

        # Your turn, first: of two threads that fit equally well, which should win?
        return self.keep(max(self.threads, key=fit, default=[]))
