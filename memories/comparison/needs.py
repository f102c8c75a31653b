"""Needs: what a recorded tool call or reply really took from an earlier turn.

Nobody has to label them. A value that is used now, was said before, and stands neither in the
system prompt nor earlier in its own turn can only have come from memory.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from memories.comparison.evidence import Evidence
from memories.conversation import Turn
from memories.language.identifiers import distinctive_values
from memories.language.matching import contains
from memories.language.sentence_cues import PROPER_NAME
from memories.language.statements import NAME_KEYS, statements
from memories.language.turn_sentences import is_stand_in, speakers
from memories.language.word_index import WordIndex
from memories.language.words import has_han, terms
from memories.phrases import Phrase, say

LONGEST_VALUE = 60  # characters; a longer argument is searched for the values in it


@dataclass(frozen=True)
class Need:
    turn: int
    evidence: Evidence
    by: Literal["tool", "reply", "question"]
    tool: str = ""
    replaced: tuple[Evidence, ...] = ()

    def explained(self, why: Phrase) -> Phrase:
        who = {"tool": f"`{self.tool}`", "reply": say("The reply"), "question": say("The question")}
        source = self.evidence.turn
        return say(
            "{who} at turn {turn} needed {text} from {source}: {why}",
            who=who[self.by],
            turn=self.turn,
            text=f"“{self.evidence.text[:200]}”"
            if self.by == "question"
            else f"`{self.evidence.text}`",
            source=say("turn {turn}", turn=source) if source else say("the reference notes"),
            why=why,
        )


class NeedFinder:
    """For one conversation, which may grow between calls."""

    def __init__(self, index: WordIndex) -> None:
        self._index, self._count = index, 0
        self._names: dict[str, None] = {}  # that the user has given

    def needs(self, turn: Turn, earlier: Sequence[Turn], system: str) -> Iterator[Need]:
        if not (turn.tools or turn.assistant):
            return
        for each in earlier[self._count :]:
            stated = (its.value for its in statements(each.user) if its.key in NAME_KEYS)
            self._names |= dict.fromkeys([*PROPER_NAME.findall(each.user), *stated])
            self._count += 1
        number, in_view = len(earlier) + 1, [system, turn.query]

        def remembered(values: list[str]) -> Iterator[Evidence]:
            for value in dict.fromkeys(values):
                source = next(self._index.turns_with(value, earlier), None)
                if source and not any(contains(text, value) for text in in_view):
                    in_view.append(value)
                    yield Evidence((value,), source, value, anywhere=True)

        for call in turn.tools:
            for evidence in remembered(list(_argument_values(json.loads(call.arguments)))):
                yield Need(number, evidence, "tool", call.name)
            in_view += [call.request, call.response]
        if (reply := turn.assistant) and not is_stand_in(reply):
            in_view += speakers(turn)
            names = [
                name
                for name in PROPER_NAME.findall(reply)
                if name in self._names and not name.isupper()
            ]
            names += (
                [name for name in self._names if has_han(name) and name in reply]
                if has_han(reply)
                else []
            )
            for evidence in remembered(distinctive_values(reply) + names):
                yield Need(number, evidence, "reply")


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
