"""`--min-recall`, which turns a comparison into a check for CI."""

import re
from collections.abc import Sequence
from fractions import Fraction

from memories.comparison.points import Point, percent
from memories.errors import PlaygroundError
from memories.phrases import Phrase, say


def bar_of(text: str | None) -> Fraction | None:
    """A bare 95 is refused: if it meant 95%, then 1 could mean 1% as well as everything."""
    if text is None:
        return None
    if match := re.fullmatch(r"(\d{1,9}\.?\d{0,30}|\.\d{1,30}) ?(%?)", text.strip()):
        bar = Fraction(match[1]) / (100 if match[2] else 1)
        if bar <= 1:
            return bar
    raise PlaygroundError(
        "--min-recall takes a share from 0 to 1, such as 0.95, or a percentage, such as 95%. "
        "It has “{text}”.",
        text=text[:40],
    )


def shortfalls(points: Sequence[Point], bar: Fraction | None) -> list[Phrase]:
    if bar is None:
        return []
    if points and not any(point.asked for point in points):
        return [
            say(
                "--min-recall has nothing to measure: there are no facts, and nothing said earlier "
                "was needed later."
            )
        ]
    return [
        say(
            "{memory} has a recall of {recall} ({held} of {asked}), below {bar}.",
            memory=point.memory,
            recall=percent(point.recall),
            held=point.held,
            asked=point.asked,
            bar=percent(bar),
        )
        for point in points
        if point.recall is not None and point.recall < bar
    ]
