"""A request to fold new turns into a summary or a profile."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from memories.context import Kind
from memories.conversation import ToolCall, Turn
from memories.errors import ModelError
from memories.language.think_tags import without_thinking
from memories.prompt_wording import (
    ASK_FOR_PROFILE,
    ASK_FOR_SUMMARY,
    BOTH_SOURCES,
    OWN_LANGUAGE,
    Language,
    language_of,
    translated,
)

_BLANK_ROW = re.compile(
    r"[:：] ?(?:unknown|not (?:specified|mentioned)|未知|未提及)\W*$", re.IGNORECASE
)


@dataclass(frozen=True)
class Rewrite:
    kind: Kind
    instructions: str
    previous: str
    turns: tuple[Turn, ...]
    max_tokens: int
    picked: bool = field(default=False, kw_only=True)  # by the stand-in, even if there is a model

    @property
    def language(self) -> Language:
        """Of what is summarized."""
        if all(turn.language == "zh" for turn in self.turns):
            return "zh"
        said = [self.previous, *(f"{turn.user} {turn.assistant or ''}" for turn in self.turns)]
        return language_of("\n".join(said))

    def lines(self) -> list[str]:
        worded = partial(translated, language=self.language)
        earlier = _informative(self.previous) if self.kind == "profile" else self.previous
        # Only our own text is formatted: braces in what people say are plain text.
        question = worded(ASK_FOR_PROFILE if self.kind == "profile" else ASK_FOR_SUMMARY).format(
            sources=worded(BOTH_SOURCES) if earlier else "",
            words=self.max_tokens * 2 // 3 + 1,
            characters=self.max_tokens,
        )
        return [
            *([worded("Earlier: ") + earlier, ""] if earlier else []),
            *(turn.transcript for turn in self.turns),
            "",
            f"{worded(OWN_LANGUAGE)} {worded(self.instructions)}",
            question,
        ]

    def prompt(self) -> str:
        return "\n".join(self.lines())


def _informative(profile: str) -> str:
    """A small model pads a profile with repeats and blanks. Shown those, it writes nothing else."""
    rows = dict.fromkeys(profile.splitlines())
    return "\n".join(row for row in rows if not _BLANK_ROW.search(row))


# Returns the new text, or raises ModelError.
Rewriter = Callable[[Rewrite], str]


def spoken(reply: str) -> str:
    if text := without_thinking(reply):
        return text
    raise ModelError("The model returned no text. If it thinks first, allow a longer reply.")


def length(turn: Turn) -> int:
    return sum(map(len, _texts(turn)))


def portion(
    turns: Sequence[Turn], start: int, most: int | None
) -> tuple[tuple[Turn, ...], int, int]:
    """The oldest turns that fit in `most` characters, from character `start` of the first.

    Also how many turns that finishes, and where in the next one to go on.
    """
    first = turns[0]
    size = length(first) - start
    if most is not None and size > most:
        text = "".join(_texts(first))
        space = max(text.rfind(gap, start + most // 2, start + most) for gap in " \n。")
        stop = space + 1 or start + most
        return (_excerpt(first, start, stop),), 0, stop
    taken = [_excerpt(first, start, start + size) if start else first]
    for turn in turns[1:]:
        size += length(turn)
        if most is not None and size > most:
            break
        taken.append(turn)
    return tuple(taken), len(taken), 0


def _texts(turn: Turn) -> list[str]:
    of_tools = [text for call in turn.tools for text in (call.arguments, call.response)]
    return [turn.query, *of_tools, turn.assistant or ""]


def _excerpt(turn: Turn, start: int, stop: int) -> Turn:
    """Part of a turn, with every word still under its own speaker."""
    cut, at = [], 0
    for text in _texts(turn):
        cut.append(text[max(start - at, 0) : max(stop - at, 0)])
        at += len(text)
    calls = tuple(
        ToolCall.of(call.name, arguments, result)
        for call, arguments, result in zip(turn.tools, cut[1:-1:2], cut[2:-1:2], strict=True)
        if arguments or result
    )
    return replace(turn, user=cut[0], images=(), tools=calls, assistant=cut[-1] or None)
