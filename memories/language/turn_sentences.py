"""The sentences of a turn, with who said each, and how much each is worth keeping."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal

from memories.conversation import Turn
from memories.language.identifiers import identifiers
from memories.language.questions import told_and_asked
from memories.language.sentence_cues import PROPER_NAME, cues
from memories.language.statements import NAME_KEYS, own_words, statements
from memories.language.words import HAN, is_chinese, sentences, terms
from memories.prompt_wording import Language, translated

Role = Literal["user", "assistant", "tool", "system", "notes"]

# A reply made with no model opens with this. It says nothing new, so nothing keeps or quotes it.
STAND_IN_OPENINGS = {
    "noted": {"en": "Noted.", "zh": "好的。"},
    "user": {"en": "You said: ", "zh": "你说过："},
    "other": {"en": "From earlier: ", "zh": "之前提到："},
    "also": {"en": "Also close: ", "zh": "也相关："},
    "outdated": {"en": "Outdated: ", "zh": "已过时："},
    "forgotten": {"en": "Forgotten.", "zh": "忘记了。"},
    "unsure": {"en": "Not sure which turn answers that.", "zh": "拿不准答案在哪一轮。"},
    "overview": {"en": "This is what I hold:", "zh": "我留着这些："},
    "empty": {"en": "I hold nothing about you.", "zh": "我没有留着关于你的事。"},
    "request": {"en": "That takes a real model.", "zh": "这需要真正的模型。"},
}
_STAND_IN = tuple(
    text
    for kind, texts in STAND_IN_OPENINGS.items()
    for text in texts.values()
    if kind != "noted"  # a person's reply can open with that too
)
MARKS: dict[Role, str] = {"assistant": "AI: ", "tool": "Tool: "}  # in a summary

_SPEAKER = re.compile(rf"([A-Z][\w.'-]*(?: [A-Z][\w.'-]*)?|[{HAN}]{{2,4}})(?:: |：)")
_FIELD = re.compile(r'"[^"\\]{1,60}": ?(?:"(?:[^"\\]|\\.){1,200}"|-?\d[\d.]*)')


@dataclass(frozen=True)
class Remark:
    text: str
    role: Role = "user"
    speaker: str = ""  # a name, where the transcript gives one
    asks: bool = False  # it is a question or a request
    language: Language = field(default="en", compare=False)  # of its mark

    @cached_property
    def line(self) -> str:
        """As a summary writes it."""
        mark = translated(MARKS.get(self.role, ""), self.language)
        mark = f"{self.speaker}: " if self.speaker else mark
        return mark + (self.text.replace('"', "") if self.role == "tool" else self.text)

    @classmethod
    def of_line(cls, line: str) -> "Remark":
        for role, mark in MARKS.items():
            if line.startswith(mark):
                return cls(line.removeprefix(mark), role)
            if line.startswith(chinese := translated(mark, "zh")):
                return cls(line.removeprefix(chinese), role, language="zh")
        return cls(line)

    @cached_property
    def worth(self) -> float:
        """What users say of themselves and exact values score high, and small talk next to nothing."""
        found = cues(self.text)
        concrete = 2 * ("number" in found) + 1.5 * ("name" in found) + 1.5 * ("time" in found)
        concrete += 2 * bool(identifiers(self.text)) + bool(PROPER_NAME.search(self.text))
        if self.asks or not terms(self.text):
            return 0
        if self.role != "user" and not self.speaker:
            return concrete / (2 if "number" in found else 4)
        keys = {statement.key for statement in statements(self.text)}
        concrete += 3 * (not keys.isdisjoint(NAME_KEYS) or "introduction" in found) + 2.5 * bool(
            keys
        )
        concrete += 2 * ("preference" in found)
        words = len(terms(self.text)) / (3 if is_chinese(self.text) else 1)
        if not concrete and words < (3 if "courtesy" in found else 2 - ("personal" in found)):
            return 0
        concrete += 0.5 * ("place" in found) + 0.1 * min(words, 6)
        return concrete + 1.2 * ("personal" in found) + ("correction" in found)


def speakers(turn: Turn) -> tuple[str, str]:
    """The names that a transcript put before both messages, as in "Jon: Hi!".

    A label on one message alone is no speaker: "Update: I moved".
    """
    user, assistant = (_SPEAKER.match(text) for text in (turn.user, turn.assistant or ""))
    if user and assistant and user[1] != assistant[1] and not is_stand_in(turn.assistant or ""):
        return user[1], assistant[1]
    return "", ""


def is_stand_in(reply: str) -> bool:
    return reply.startswith(_STAND_IN)


def remarks(turn: Turn) -> tuple[Remark, ...]:
    user, assistant = speakers(turn)
    found = remarks_in(turn.query, "user", user)
    for call in turn.tools:
        found += _fields(call.arguments) + _fields(call.result or "")
    if turn.assistant and not is_stand_in(turn.assistant):
        found += remarks_in(turn.assistant, "assistant", assistant)
    return found


@lru_cache(maxsize=50_000)
def remarks_in(message: str, role: Role, speaker: str = "") -> tuple[Remark, ...]:
    found = []
    for sentence in sentences(message[len(speaker) + 1 :] if speaker else message):
        told, asked = told_and_asked(sentence)
        found += [Remark(told, role, speaker)] if told else []
        found += [Remark(asked, role, speaker, asks=True)] if asked else []
    return tuple(found)


@lru_cache(maxsize=10_000)
def _fields(text: str) -> tuple[Remark, ...]:
    """A tool speaks JSON more often than not, which has fields in place of sentences."""
    if not text.startswith(("{", "[")):
        return remarks_in(text, "tool")
    return tuple(Remark(each, "tool") for each in dict.fromkeys(_FIELD.findall(text)))


@lru_cache(maxsize=50_000)
def _own_remarks(message: str, speaker: str) -> tuple[Remark, ...]:
    return tuple(Remark(sentence, "user", speaker) for sentence in own_words(message))


def asserted(turn: Turn, replies: bool = True) -> Iterator[Remark]:
    """What a turn states in earnest: no questions, requests, quotations or suppositions."""
    user = speakers(turn)[0]
    said = turn.query[len(user) + 1 :] if user else turn.query
    yield from _own_remarks(said, user)
    for remark in remarks(turn) if replies else remarks_in(turn.query, "user", user):
        if remark.role == "user" and remark.asks:  # "Can you cancel ZFA04Y?" still gives a value
            yield from (Remark(value, "user", user) for value in identifiers(remark.text))
        elif remark.role != "user" and not remark.asks:
            yield remark if turn.language == "en" else replace(remark, language=turn.language)
