"""One memory's recall against its bill, and the points that nothing beats."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from fractions import Fraction

from memories.comparison.score import Score


@dataclass(frozen=True)
class Point:
    memory: str
    facts_held: int
    facts: int
    needs_met: int
    needs: int
    total_tokens: int  # upkeep included
    billed_tokens: int
    cost: float | None
    saving: float

    @classmethod
    def of(cls, memory: str, score: Score) -> "Point":
        return cls(memory, *(getattr(score, field.name) for field in fields(cls)[1:]))

    @property
    def held(self) -> int:
        return self.facts_held + self.needs_met

    @property
    def asked(self) -> int:
        return self.facts + self.needs

    @property
    def recall(self) -> Fraction | None:
        """Exact, so that 19 of 20 reaches a bar of 0.95."""
        return Fraction(self.held, self.asked) if self.asked else None


def percent(share: Fraction) -> str:
    """Rounded down, so that 100% means that nothing was missed."""
    return f"{share * 10_000 // 1 / 100:g}%"


def frontier(points: Sequence[Point]) -> list[Point]:
    """The settings that nothing beats on both counts, cheapest first. The buffer wins a tie: a
    limit that was never reached has not been tested."""
    best: list[Point] = []
    for point in sorted(points, key=lambda p: (p.billed_tokens, -p.held, p.memory != "buffer")):
        if not best or point.held > best[-1].held:
            best.append(point)
    return best
