"""Only the turns that contain one of the words. Everything else is let go at once."""

from memories.context import Context
from memories.conversation import Turn
from memories.language.matching import contains
from memories.phrases import Phrase, say
from memories.strategies.base import Memory
from memories.strategies.shared.declaration import Guide, setting
from memories.turns import Turns


class Keyword(Memory):
    name = "keyword"
    guide = Guide(
        title="Keywords only",
        group="Pick by a rule",
        how="Keeps only the turns that contain one of the words.",
        good="Cheap and predictable, with no model.",
        bad="Misses the same thing said in other words.",
        use="When you know in advance what matters.",
        today="Filtering messages by a rule",
    )
    words: tuple[str, ...] = setting(
        ("name", "remember", "叫", "记住"), "Words that make a turn worth keeping"
    )

    def clear(self) -> None:
        super().clear()
        self.matching = Turns()

    def save(self, turn: Turn) -> None:
        super().save(turn)
        if any(contains(said, word) for _, said in turn.parts for word in self.words):
            self.matching.append(self.turns[-1])

    def recall(self, query: str) -> Context:
        return self.keep(self.matching)

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        if self.matching.has(turn.number):
            return say("newer turns with a keyword fill the {limit} tokens", limit=self.max_tokens)
        words = ", ".join(self.words)
        return say("turn {turn} has none of the words: {words}", turn=turn.number, words=words)
