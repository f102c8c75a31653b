"""A request to draw facts from new turns, and the lines that answer it.

    [new] I have a cat called Tofu.    or    ADD: I have a cat called Tofu.
    [2.1] I live in Lisbon.                  UPDATE 2.1: I live in Lisbon.
    [3.2] ended                              RETIRE 3.2

Fact 3.2 is the second line of the answer at turn 3. So a saved answer names the same fact
whichever others are shown beside it, and whatever was answered at other turns.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Literal

from memories.language.questions import is_question
from memories.language.turn_sentences import speakers
from memories.language.words import terms
from memories.models.summary_request import Rewrite
from memories.prompt_wording import ASK_FOR_FACTS, MARK_CHANGES, MARK_NEW, translated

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
_NEW = re.compile(r"^[\[【](?:new|新增?)[\]】][\s:：]*", re.IGNORECASE)
_NUMBERED = re.compile(r"[\[【](?P<id>\d+[.．]\d+)[\]】][\s:：]*(?P<text>.*)")
# Alone, or set off from the fact: "My lease ended" is a fact.
_ENDED = re.compile(r"(?:^|[-–—.:(（“\"。：] ?)(?:ended|已?作废)\W*$", re.IGNORECASE)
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
        worded = partial(translated, language=self.turns[-1].language)
        known = [f"[{fact.id}] {fact.text}" for fact in self.shown]
        named = any(speakers(turn)[0] for turn in self.turns)
        return [
            *([worded("Known facts:"), *known, ""] if known else []),
            worded("New messages:"),
            *([self.turns[0].label("Assistant") + self.previous] if self.previous else []),
            *(turn.transcript for turn in self.turns),
            "",
            *([worded("Begin each fact with its speaker's name and a colon.")] if named else []),
            f"{worded(ASK_FOR_FACTS)} {worded(MARK_CHANGES if known else MARK_NEW)}",
        ]

    def edits(self, answer: str) -> list[Edit]:
        """A small model may only list facts, or number them on from the known ones. Such lines
        count if they are made mostly of the user's words."""
        lines = list(map(_bare, answer.splitlines()))
        said = {term for turn in self.turns for term in terms(turn.query)}
        latest = max((_place(fact.id) for fact in self.related), default=(0, 0))

        def listed(line: str) -> list[Edit]:
            text = _plain(line)
            is_theirs = 2 * len(said.intersection(terms(text))) > len(set(terms(text)))
            is_fact = not (text.endswith((":", "：")) or is_question(text) or _NOTHING.match(text))
            return [Edit("ADD", text=text)] if is_theirs and is_fact else []

        def read(line: str) -> list[Edit]:
            numbered = _NUMBERED.match(line)
            if numbered and _place(numbered["id"]) > latest:
                return listed(numbered["text"])
            return list(_commands([_spelt_out(line)]))

        marked = [edit for line in lines for edit in read(line)]
        return marked or [edit for line in lines for edit in listed(line)]


def _place(fact_id: str) -> tuple[int, int]:
    turn, line = re.split("[.．]", fact_id)
    return int(turn[:9]), int(line[:9])


def _spelt_out(line: str) -> str:
    """A line that starts with a bracket, as a command."""
    if numbered := _NUMBERED.match(line):
        ended = _ENDED.search(numbered["text"])
        return f"{'RETIRE' if ended else 'UPDATE'} {numbered['id']}: {numbered['text']}"
    return _NEW.sub("ADD: ", line)


def _bare(line: str) -> str:
    """Without a bullet, or a message that a model quoted first."""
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
        match = _COMMAND.match(_spelt_out(_bare(line)))
        if not (match and match["id"]):
            return line
        turn, place = _place(match["id"])
        return line.replace(match["id"], f"{max(turn - dropped, 0)}.{place}", 1)

    return "\n".join(map(shifted, answer.splitlines()))
