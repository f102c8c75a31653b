"""k places, and turns compete for them. A turn earns priority when a later turn draws on it."""

from memories.context import Context
from memories.conversation import Turn
from memories.language.words import terms
from memories.phrases import Phrase, say
from memories.strategies.base import Memory
from memories.strategies.shared.declaration import Guide, setting
from memories.strategies.shared.scored_turns import keep_best


class Priority(Memory):
    name = "priority"
    guide = Guide(
        title="Most used turns",
        group="Pick by a rule",
        how="Holds k turns, and evicts the one that is drawn on least.",
        good="Keeps what the conversation keeps coming back to.",
        bad="A fact said once is evicted before it is ever needed.",
        use="Conversations that circle a few subjects.",
        today="Eviction of the least used",
    )
    k: int = setting(4, "Turns to hold", least=0, most=1000)

    def clear(self) -> None:
        super().clear()
        self.priorities: dict[int, int] = {}  # by turn number
        self.evictions: dict[int, Phrase] = {}

    def save(self, turn: Turn) -> None:
        super().save(turn)
        # Only a real turn raises a priority. A question asked on the side is never saved.
        for number in self.priorities:
            if subjects(turn) & subjects(self.turns[number - 1]):
                self.priorities[number] += 1

        latest = len(self.turns)
        self.priorities[latest] = 1
        if len(self.priorities) > self.k:
            # The newcomer is spared, or it would never have its chance to be drawn on.
            lowest = min(self.priorities, key=lambda n: (n == latest, self.priorities[n], n))
            self.evictions[lowest] = say(
                "evicted at turn {turn} with the lowest priority, {priority}",
                turn=latest,
                priority=self.priorities.pop(lowest),
            )

    def recall(self, query: str) -> Context:
        standings = [(priority, number) for number, priority in self.priorities.items()]
        return keep_best(self, sorted(standings, reverse=True))

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        crowded = say("turns of higher priority fill the {limit} tokens", limit=self.max_tokens)
        return self.evictions.get(turn.number, crowded)


def subjects(turn: Turn) -> set[str]:
    """The user's content words. One Chinese character in common would be too little."""
    return {term for term in terms(turn.query) if len(term) > 1}
