"""Needs: what a recorded tool call or reply really took from earlier in the conversation.

Nobody has to label them. A value that is used now, was said before, and stands neither in the
system prompt, the user's message nor the latest tool results can only have come from memory.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Literal

from memories.comparison.evidence import Evidence
from memories.conversation import ToolCall, Turn, round_starts
from memories.language.identifiers import distinctive_values
from memories.language.matching import contains
from memories.language.sentence_cues import PROPER_NAME
from memories.language.statements import NAME_KEYS, statements
from memories.language.turn_sentences import is_stand_in, speakers
from memories.language.word_index import WordIndex
from memories.language.words import has_han, terms
from memories.phrases import Phrase, say

LONGEST_VALUE = 60  # characters; a longer argument is searched for the values in it
MOST_CANDIDATES = 100


@dataclass(frozen=True)
class Need:
    turn: int
    evidence: Evidence
    by: Literal["tool", "reply", "question"]
    tool: str = ""
    replaced: tuple[Evidence, ...] = ()
    call: int = 0  # which of its turn's model calls, from 0
    source_tool: int | None = None  # for a value from its own turn, which tool call had it
    # The only earlier turns that can have it in any lane, if they are few. A judge reads no others.
    candidates: tuple[int, ...] | None = None

    def explained(self, why: Phrase) -> Phrase:
        who = {"tool": f"`{self.tool}`", "reply": say("The reply"), "question": say("The question")}
        source = say("turn {turn}", turn=self.evidence.turn)
        if self.source_tool is not None:
            source = say("tool call {number} of the same turn", number=self.source_tool + 1)
        elif not self.evidence.turn:
            source = say("the reference notes")
        return say(
            "{who} at turn {turn} needed {text} from {source}: {why}",
            who=who[self.by],
            turn=self.turn,
            text=f"“{self.evidence.text[:200]}”"
            if self.by == "question"
            else f"`{self.evidence.text}`",
            source=source,
            why=why,
        )


class NeedFinder:
    """For one conversation, which may grow between calls."""

    def __init__(self, index: WordIndex) -> None:
        self._index, self._count = index, 0
        self._names: dict[str, None] = {}  # that the user has given
        self._unanswered: list[int] = []  # turns to which each lane has its own reply

    def needs(self, turn: Turn, earlier: Sequence[Turn], system: str) -> Iterator[Need]:
        if not (turn.tools or turn.assistant):
            return
        for each in earlier[self._count :]:
            stated = (its.value for its in statements(each.user) if its.key in NAME_KEYS)
            self._names |= dict.fromkeys([*PROPER_NAME.findall(each.user), *stated])
            self._count += 1
            self._unanswered += [] if each.assistant else [self._count]
        number, tools = len(earlier) + 1, turn.tools
        starts = [*round_starts(tools), len(tools)]
        for call, (before, start, stop) in enumerate(
            zip([0, *starts], starts, [*starts[1:], None], strict=False)
        ):
            in_view = [system, turn.query, *speakers(turn), *map(_words, tools[before:start])]
            used = {
                value: made.name
                for made in tools[start:stop]
                for value in _argument_values(json.loads(made.arguments))
            }
            if stop is None:
                used = dict.fromkeys(self._reply_values(turn.assistant), "")
            for value, tool in used.items():
                said_in = self._index.turns_with(value, earlier)
                source, own = next(said_in, None), None
                if not source:
                    holding = (at for at in range(before) if contains(_words(tools[at]), value))
                    own = next(holding, None)
                if (source or own is not None) and not any(contains(t, value) for t in in_view):
                    in_view.append(value)
                    evidence = Evidence((value,), source or number, value, anywhere=True)
                    others = list(islice(chain(self._unanswered, said_in), MOST_CANDIDATES))
                    few = tuple(sorted(others)) if len(others) < MOST_CANDIDATES else None
                    yield Need(
                        number, evidence, "tool" if tool else "reply", tool, (), call, own, few
                    )

    def _reply_values(self, reply: str | None) -> list[str]:
        if not reply or is_stand_in(reply):
            return []
        names = [n for n in PROPER_NAME.findall(reply) if n in self._names and not n.isupper()]
        if has_han(reply):
            names += [name for name in self._names if has_han(name) and name in reply]
        return distinctive_values(reply) + names


@lru_cache(maxsize=5_000)
def _words(call: ToolCall) -> str:
    return f"{call.request}\n{call.response}"


def _argument_values(value: object) -> Iterator[str]:
    """Anything but what any conversation has by chance, such as "yes" or 2."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _argument_values(item)
    elif isinstance(value, str) and (len(value) > LONGEST_VALUE or re.search(r" [-+*/=] ", value)):
        yield from distinctive_values(value)
    elif value is not None and not isinstance(value, bool):
        text = str(value).strip().removesuffix(".0")
        if (len(text) >= 3 or (len(text) == 2 and not text.isascii())) and terms(text):
            yield text
        yield from (each for each in distinctive_values(text) if " " in text)
