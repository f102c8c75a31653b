"""A request to draw facts from new turns, and the lines that answer it.

    ADD: I have a cat called Tofu.
    UPDATE 2.1: I live in Lisbon.
    RETIRE 3.2

Fact 3.2 is the second line of the answer at turn 3. So a saved answer names the same fact
whichever others are shown beside it, and whatever was answered at other turns.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from memories.language.questions import is_question
from memories.language.turn_sentences import speakers
from memories.language.words import terms
from memories.models.summary_request import Rewrite
from memories.prompt_wording import FACT_INSTRUCTIONS, FACT_TASK, translated

Action = Literal["ADD", "UPDATE", "RETIRE"]

_VERBS: dict[Action, str] = {
    "ADD": "add(?:ed)?|new|新增|添加|增加",
    "UPDATE": "updated?|replaced?|changed?|更新|修改|替换",
    "RETIRE": "retired?|deleted?|removed?|删除|移除|作废",
}
_BULLET = re.compile(r"^(?:[\s>#*•·+`-]|\d+(?:[.)]\s|[、）]))+|\*\*|`")
_ID = r"[\[(（【#]*(?P<id>\d+[.．]\d+)[\])）】]?"
_COMMAND = re.compile(
    rf"\[?(?:{'|'.join(f'(?P<{action}>{verbs})' for action, verbs in _VERBS.items())})\]?"
    r"(?: facts?|事实)?(?![a-z])"
    # After ADD, only a number in brackets or before a colon is an id: "ADD: 2.5 kg is my limit".
    rf"(?(ADD)(?: ?(?=[\[【]\d|[\d.]+[:：])[\[【]?[\d.]+[\]】]?)?|(?:[\s:：]*{_ID}| ?\[?\d+\]?)?)"
    r"\s*(?P<colon>[:：–—→]|->|- )?\s*(?P<text>.*)",
    re.IGNORECASE,
)
_NOTHING = re.compile(
    r"\W*+(?:none|nothing(?: new| to \w+)?|n/a|无|没有)?\W*$"
    r"|.*(?:\bno (?:new )?(?:facts?|changes?)\b|[无没]有?(?:新的?)?(?:事实|变化))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Edit:
    action: Action
    id: str = ""
    text: str = ""

    @property
    def line(self) -> str:
        return f"{self.action} {self.id}".strip() + (self.text and f": {self.text}")


@dataclass(frozen=True)
class KnownFact:
    id: str
    text: str
    turn: int


@dataclass(frozen=True)
class FactRequest(Rewrite):
    """`previous` is the question, if any, that the first of the turns answers."""

    related: tuple[KnownFact, ...] = ()  # by their words, or by being the latest
    # Near in meaning. It takes the embedder, which neither the stand-in nor a saved answer needs.
    similar: Callable[[], Iterable[KnownFact]] = field(default=tuple, compare=False)

    @cached_property
    def shown(self) -> list[KnownFact]:
        return sorted(dict.fromkeys([*self.related, *self.similar()]), key=lambda fact: fact.turn)

    def lines(self) -> list[str]:
        def worded(english: str) -> str:
            return translated(english, self.turns[-1].language)

        named = any(speakers(turn)[0] for turn in self.turns)
        return [
            worded(FACT_INSTRUCTIONS),
            *([worded("Begin each fact with its speaker's name and a colon.")] if named else []),
            "",
            worded("Known facts:"),
            *([f"[{fact.id}] {fact.text}" for fact in self.shown] or ["-"]),
            worded("New messages:"),
            *([self.turns[0].label("Assistant") + self.previous] if self.previous else []),
            *(turn.transcript for turn in self.turns),
            "",
            worded(FACT_TASK),
        ]

    def edits(self, answer: str) -> list[Edit]:
        """A small model may only list facts. Lines made mostly of the user's words count as such."""
        lines = list(map(_bare, answer.splitlines()))
        if commands := list(_commands(lines)):
            return commands
        said = {term for turn in self.turns for term in terms(turn.query)}
        return [
            Edit("ADD", text=text)
            for text in map(_plain, lines)
            if 2 * len(said.intersection(terms(text))) > len(set(terms(text)))
            and not (text.endswith((":", "：")) or is_question(text) or _NOTHING.match(text))
        ]


def _bare(line: str) -> str:
    """Without a bullet, or the message that a model quoted first as the examples do."""
    return re.sub(r'^["“].*?["”] ?(?:->|→)', "", _BULLET.sub("", line)).strip()


def _commands(lines: Iterable[str]) -> Iterator[Edit]:
    for match in filter(None, map(_COMMAND.match, lines)):
        action = next(action for action in _VERBS if match[action])
        name, text = (match["id"] or "").replace("．", "."), _plain(match["text"])
        if action == "RETIRE":
            yield Edit(action, name)
        # "New York is lovely" is no command.
        elif (name or match["colon"] or match[action] == action) and not _NOTHING.match(text):
            yield Edit(action, name, text)


def _plain(text: str) -> str:
    """Without an id, a speaker's label or quotation marks that a model copied around it."""
    text = re.sub(r"^(?:\[[\d.]+\]:? ?)?(?:User: |用户：)?", "", text.strip())
    return re.sub(r'^["“]([^"“”]*)["”]$', r"\1", text)


def renumbered(answer: str, dropped: int) -> str:
    """The answer as it reads once the conversation has lost its first `dropped` turns."""

    def shifted(line: str) -> str:
        match = _COMMAND.match(_bare(line))
        if not (match and match["id"]):
            return line
        turn, place = re.split("[.．]", match["id"])
        return line.replace(match["id"], f"{max(int(turn[:9]) - dropped, 0)}.{place}", 1)

    return "\n".join(map(shifted, answer.splitlines()))
