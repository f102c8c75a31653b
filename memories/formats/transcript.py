"""A pasted transcript: "User: …" and "Assistant: …", two people's names, or plain lines."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from memories.errors import FormatError
from memories.formats.chat import ROLES, Chat, Pairer
from memories.language.words import fold
from memories.phrases import say

_TIME = r"[\[(]?\d[\d:/.,\- ]{2,22}\d(?: ?[AaPp][Mm])?[\])]?"
_NAME = r"(?P<label>[^\W\d_][\w.'-]{0,20}(?: [^\W_][\w.'-]{0,20}){0,2}?)"
_LABELLED = re.compile(
    rf"\s{{0,8}}(?:[->#*] )?(?:{_TIME} (?:- )?)?[*_]{{0,2}}"
    rf"{_NAME}(?: said|说)?"
    rf"(?: {_TIME})?[*_]{{0,2}}[ \u00a0]?(?!(?<=\d):\d\d)[:：](?!//)(?:\*\*|__)?(?P<words>.*)"
)
# Messengers put the name and the time on a line of their own, above the message.
_STAMP = r"(?:\d{1,4}[/.-]\d\d?(?:[/.-]\d{1,4})?,? )?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
_ACCOUNT = r"(?: ?[(<][\w@.-]{1,60}[)>])?"
_HEADINGS = [
    re.compile(rf"(?!\w+ (?:at|by) ){_NAME}{_ACCOUNT}[ \t]{{1,4}}\[?{_STAMP}\]?:?(?P<words>)$"),
    re.compile(rf"{_STAMP}[ \t]{{1,4}}{_NAME}{_ACCOUNT}(?P<words>)$"),
]
_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}m")  # in text copied from a terminal
_SHORT_ROLES = {"q": "user", "a": "assistant"}


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    label: str = ""
    words: str = ""


def opens_with_a_speaker(source: str) -> bool:
    match = _LABELLED.match(_COLOUR.sub("", source.lstrip()[:200]))
    return match is not None and ROLES.get(fold(match["label"])) in ("user", "assistant")


def read(source: str) -> Chat:
    lines = _lines(source)
    speakers = _speakers(lines)
    if not speakers:
        pairer = Pairer(say("plain lines, one user message each").template)
        for line in lines:
            if line.text.strip():
                pairer.add("user", line.text, say("Line {number}", number=line.number))
        return pairer.chat()

    pairer = Pairer(say("a transcript").template)
    messages: list[tuple[_Line, list[str]]] = []
    for line in lines:
        if fold(line.label) in speakers:
            messages.append((line, [line.words]))
        elif messages:
            messages[-1][1].append(line.text)
        elif line.text.strip():
            pairer.skip(say("lines above the conversation"))
    for opening, body in messages:
        label, words = fold(opening.label), "\n".join(body).strip()
        # Between two people, who said it is part of what was said.
        if label not in ROLES | _SHORT_ROLES and words:
            words = f"{opening.label}: {words}"
        pairer.add(speakers[label], words, say("Line {number}", number=opening.number))
    return pairer.chat()


def _lines(source: str) -> list[_Line]:
    lines = []
    texts = [text.rstrip() for text in _COLOUR.sub("", source).split("\n")]
    labelled = _label_style(texts)
    fences_left = source.count("```") // 2 * 2  # a fence that is never closed hides nothing
    for number, text in enumerate(texts, 1):
        match = None if fences_left % 2 else labelled.match(text)
        lines.append(_Line(number, text, *(match.group("label", "words") if match else ())))
        fences_left = max(fences_left - text.count("```"), 0)
    return lines


def _label_style(texts: list[str]) -> re.Pattern[str]:
    """Headings start at the top, and each has text under it, as an agenda's lines have not."""
    opening = [text for text in texts[:200] if text]
    for heading in _HEADINGS:
        found = [heading.match(text) for text in opening]
        with_text = sum(bool(line and not below) for line, below in pairwise(found))
        at_the_top = any(found[:3]) and (found[0] or not _LABELLED.match(opening[0]))
        if at_the_top and with_text > max(1, 0.75 * sum(map(bool, found))):
            return heading
    return _LABELLED


def _speakers(lines: list[_Line]) -> dict[str, str]:
    """Which labels are speakers, and their roles. Any other "Note:" is part of a message."""
    counts = Counter(fold(line.label) for line in lines if line.label)
    known = ROLES | _SHORT_ROLES if "q" in counts else ROLES
    roles: dict[str, str] = {}
    for role in ("user", "assistant"):
        if labels := [label for label in counts if known.get(label) == role]:
            # "Model: X200" inside a message is no speaker once the assistant has a label.
            main = max(labels, key=lambda label: (label in ("user", "assistant"), counts[label]))
            roles |= {
                label: role for label in labels if label in (main, "human", "ai", "用户", "助手")
            }
    opening = next((fold(line.label) for line in lines if line.text.strip()), "")
    system = {opening: "system"} if known.get(opening) == "system" else {}
    if len(set(roles.values())) == 2:
        return roles | system

    others = [label for label, _ in counts.most_common() if label not in roles | system]
    pair = [*list(roles)[:1], *others][:2]
    recurring = all(counts[label] > 1 for label in pair)
    labelled = sum(counts[label] for label in pair) * 2 > sum(
        bool(line.text.strip()) for line in lines
    )
    if len(pair) < 2 or not (opening in pair or recurring or labelled):
        return roles | system if "user" in roles.values() else {}
    if third := next((label for label in others if label not in pair and counts[label] > 1), None):
        line = next(line for line in lines if fold(line.label) == third)
        raise FormatError(
            "Line {line}: “{name}” is a third speaker. A conversation has two sides.",
            line=line.number,
            name=line.label,
        )
    if not roles:
        first, second = (label for label in counts if label in pair)
        return {first: "user", second: "assistant"} | system
    return {pair[1]: "user" if "assistant" in roles.values() else "assistant"} | roles | system
