"""A line about each conversation in a file, for choosing among them."""

from dataclasses import dataclass
from datetime import date

from memories.errors import PlaygroundError
from memories.formats.recognize import Found
from memories.phrases import Phrase

FIRST_LINE_CHARACTERS = 120


@dataclass(frozen=True)
class Overview:
    number: int  # from 1
    title: str
    first_line: str = ""  # of the first user message
    day: date | None = None  # of the first turn that has one
    turns: int = 0
    tool_calls: int = 0
    characters: int = 0  # in messages, replies, tool calls and their results
    problem: Phrase | None = None  # why it cannot be read


def overview(found: list[Found]) -> list[Overview]:
    """Reads every conversation, and holds on to none."""
    return [_overview(number, each) for number, each in enumerate(found, 1)]


def _overview(number: int, found: Found) -> Overview:
    try:
        turns = found.read().conversation.turns
    except PlaygroundError as error:
        return Overview(number, found.title, problem=error.phrase)
    calls = [call for turn in turns for call in turn.tools]
    return Overview(
        number,
        found.title,
        first_line=_shortened(turns[0].query),
        day=next((turn.day for turn in turns if turn.day), None),
        turns=len(turns),
        tool_calls=len(calls),
        characters=sum(len(turn.user) + len(turn.assistant or "") for turn in turns)
        + sum(len(call.name) + len(call.arguments) + len(call.result or "") for call in calls),
    )


def _shortened(message: str) -> str:
    line = " ".join(message.split())
    return line if len(line) <= FIRST_LINE_CHARACTERS else line[: FIRST_LINE_CHARACTERS - 1] + "…"
