"""What a lane's summary compressed, lost and got wrong, for a lesson to quote."""

import re

from memories.comparison.lane import Lane
from memories.conversation import Conversation
from memories.language.matching import contains
from memories.language.words import sentences

NUMBERS = ("summary_tokens", "summarized_tokens", "missing", "stale", "invented")
TEXTS = ("writer", "missing_values", "stale_values", "invented_values")

# A number, or a word with a capital that does not begin its sentence.
_NAME_OR_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*|(?<=[a-z,] )[A-Z][A-Za-z]+")


def measure_summary(lane: Lane, conversation: Conversation) -> dict[str, int | str]:
    """Of the summary or profile after the last turn. A value counts only word for word."""
    after, counter = lane.steps[-1].after, lane.setup.assistant.models.counter
    pieces = [piece for piece in after.pieces if piece.kind in ("summary", "profile")]
    text = "\n".join(piece.text for piece in pieces)
    numbers = {number for piece in pieces for number in piece.turns}
    turns = [step.turn for step in lane.steps if step.turn.number in numbers]
    said = "\n".join(turn.transcript for turn in turns)
    facts = [f for f in conversation.facts if any(contains(said, each) for each in f.answers)]
    written = (value for each in sentences(text) for value in _NAME_OR_NUMBER.findall(each))
    lacking = [fact for fact in facts if not any(contains(text, each) for each in fact.answers)]
    found = {
        "missing": [fact.answers[0] for fact in lacking],
        "stale": [old for fact in lacking for old in fact.outdated if contains(text, old)],
        "invented": [value for value in dict.fromkeys(written) if not contains(said, value)],
    }
    writer = next(filter(None, (step.rewritten_by for step in reversed(lane.steps))), "")
    return {
        "writer": writer.rpartition("/")[2],
        "summary_tokens": counter.count(text),
        "summarized_tokens": sum(turn.tokens for turn in turns),
        **{name: len(values) for name, values in found.items()},
        **{f"{name}_values": ", ".join(values) for name, values in found.items()},
    }
