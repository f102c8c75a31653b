"""Each turn weighs the sum of the keywords in it, and the k heaviest are sent."""

import re
from bisect import bisect_left, insort
from typing import Any

from memories.context import Context
from memories.conversation import Turn
from memories.errors import SpecError
from memories.language.matching import contains
from memories.phrases import Phrase
from memories.strategies.base import Memory
from memories.strategies.shared.absence_reasons import outranked
from memories.strategies.shared.declaration import Guide, setting
from memories.strategies.shared.scored_turns import keep_best


class Weighted(Memory):
    name = "weighted"
    guide = Guide(
        title="Weighted keywords",
        group="Pick by a rule",
        how="Weighs each turn by its keywords and sends the k heaviest.",
        good="Important turns outlast any amount of small talk.",
        bad="A heavy old turn beats the light one that corrects it.",
        use="When some subjects always matter more than others.",
        today="Retrieval by relevance and recency",
    )
    k: int = setting(3, "Turns to send", least=0, most=1000)
    weights: tuple[str, ...] = setting(
        ("name*10", "allergic*9", "birthday*7", "like*5", "叫*10", "过敏*9", "生日*7", "喜欢*5"),
        "Keywords and their weights",
        control="weights",
    )

    @classmethod
    def checked(cls, settings: dict[str, Any]) -> dict[str, Any]:
        settings = super().checked(settings)
        for entry in settings["weights"]:
            if not re.fullmatch(r".+\* *-?\d{1,9}(\.\d+)?", entry):
                raise SpecError(
                    "Write a weight as word*number, such as name*10, not: {text}", text=entry
                )
        return settings

    def clear(self) -> None:
        super().clear()
        # Each turn's weight and number, the lightest and oldest first.
        self.ranking: list[tuple[float, int]] = []

    def save(self, turn: Turn) -> None:
        super().save(turn)
        insort(self.ranking, (self.weigh(turn), len(self.turns)))

    def recall(self, query: str) -> Context:
        heaviest = self.ranking[max(len(self.ranking) - self.k, 0) :]
        return keep_best(self, reversed(heaviest))

    def weigh(self, turn: Turn) -> float:
        table = (entry.rpartition("*") for entry in self.weights)
        said = "\n".join(words for _, words in turn.parts)
        return sum(float(weight) for word, _, weight in table if contains(said, word))

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        weight = self.weigh(turn)
        rank = len(self.ranking) - bisect_left(self.ranking, (weight, turn.number))
        return outranked(rank, f"{weight:g}", self.k, self.max_tokens)
