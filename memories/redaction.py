"""Masking phone, card and national ID numbers and e-mail addresses. Order numbers survive.

A number is judged by its shape, and where that says nothing, by the words before it.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from memories.conversation import Conversation, Fact, Image, ToolCall, Turn
from memories.language.matching import contains

# Full-width forms, spaces and dashes as plain ones. The length stays, so positions carry over.
_NARROW = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), ord(" "))
    | dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), ord("-"))
)
_LETTER = "a-z\u00c0-\u024f"
_LOCAL = rf"[{_LETTER}0-9._%+-]"
_PLAIN_TO_SEE = re.compile(
    rf"(?P<email>(?<!{_LOCAL}){_LOCAL}+(?:'{_LOCAL}+)?"
    rf"@(?:[{_LETTER}0-9-]{{1,63}}\.){{1,6}}[a-z]{{2,24}})"
    r"|(?P<id>(?-i:(?<![A-Z])[A-CEGHJ-PR-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D](?![A-Z])))",  # British
    re.IGNORECASE,
)
# Digits that follow a letter are part of a code, unless the letters are a label or JSON's "\n".
_FIGURES = re.compile(
    r"(?:(?<![a-z\d])|(?<=tel)|(?<=phone)|(?<=[vw]x)|(?<=\\[nrt]))"
    r"\+?\(?\d(?:(?:[ .-]|\)[ -]?| ?\(| - )?\d){6,}(?:x(?![a-z\d]))?",
    re.IGNORECASE,
)
_MOST_GROUPS = 8  # in one number, with spaces between them

_SHAPES = {
    "id": r"\d{3}([ -])\d\d\1\d{4}|\d{6}[ -]?(?:19|20)\d\d ?[01]\d[0-3]\d[ -]?\d{3}[\dx]",
    "card": r"\d{4}(?:[ .-]\d{4}){3}(?:[ -]\d{3})?|\d{4}[ -]\d{6}[ -]\d{5}",
    "phone": r"(?:\(?\+|\+\(|00)[1-9](?:[ ().-]{0,3}\d){7,14}"  # with a country code
    r"|(?:1[ .-]?)?(?:\(\d{2,4}\)[ -]?\d{3,4}[ .-]?|\d{3}(?:[ .-]| - )\d{3}(?:[ .-]| - ))\d{4}"
    r"|1?[2-9]\d\d[2-9]\d{6}"  # North America
    r"|(?:86[ -]?|\(86\) ?)?1[3-9]\d(?:[ .-]?\d{4}){2}"  # a Chinese mobile
    r"|0[1-9]\d{0,3}(?:[ .-]?\d){7,8}",
}
_CARD_DIGITS = re.compile(r"(?:[3-6]\d|2[2-7])\d\d(?:[ -]?\d{3}){3,5}\d{0,2}")
_DATE = re.compile(r"(?<![\d.-])(?:\d{4}([.-])\d\d?\1\d\d?|\d\d?([.-])\d\d?\2\d{4})(?![\d.-])")

# The nearest such word before a number says what the number is.
_LABEL = re.compile(
    r"(?P<mask>\[(?:phone|card|id|email)\])"
    r"|(?P<order>\b(?:order|invoice|tracking|booking|reference|ticket|serial)|订单|单号|编号|发票)"
    r"|(?P<phone>phone|\b(?:mobile|cell|tel\b|call|text me|reach me|whatsapp|my number)"
    r"|电话|手机|座机|联系|致电)"
    r"|(?P<card>\b(?:card|visa|mastercard|amex)\b|卡号|[用行]卡)"
    r"|(?P<id>\b(?:ssn|social security|national id|id number|passport)\b|(?:身份证|证件)(?:编号)?)",
    re.IGNORECASE,
)
# Only when little stands between: in "my order is late, 555-010-4477" the number is no order's.
_LINKING = re.compile(r"(?:[^\w,.;!?。]|_|number|num|no\.?|id|is|was|code|号码?|是|为)*", re.I)

_Span = tuple[int, int, str]  # where something is, and its kind


def redact(text: str) -> str:
    return _Redactor().text(text)


class _Redactor:
    """It remembers what it has masked, since a reply repeats a number without its label."""

    def __init__(self) -> None:
        self._known: dict[str, str] = {}

    def text(self, text: str, label: str = "") -> str:
        found = _PLAIN_TO_SEE.finditer(text.translate(_NARROW))
        masked = _masked(text, ((*match.span(), match.lastgroup or "") for match in found))
        masked = _masked(masked, self._numbers(masked.translate(_NARROW), label))
        # What is left beside a mask can read differently now.
        return text if masked == text else self.text(masked, label)

    def json(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {self.text(name): self.json(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self.json(item, key) for item in value]
        masked = self.text(str(value), key.replace("_", " ") + " ")
        return value if masked == str(value) else masked

    def _numbers(self, text: str, opening: str) -> Iterator[_Span]:
        for match in _FIGURES.finditer(text):
            figures, at = match[0], match.start()
            label = _label(opening + text[max(at - 40, 0) : at])
            spans = list(self._by_shape(figures, label == "order"))
            price = text[at - 1 : at] in tuple("$€£¥￥") or text.startswith("元", match.end())
            other = price or "." in figures or _DATE.search(figures)
            # Nine bare digits have a phone's shape, and after "SSN" they are an ID all the same.
            vague = not spans or (figures.isdigit() and len(figures) == 9)
            if label in _SHAPES and vague and not other:
                spans = [(0, len(figures), label)]
            for start, end, kind in spans:
                self._known[_digits(figures[start:end])] = kind
                yield at + start, at + end, kind

    def _by_shape(self, figures: str, of_an_order: bool) -> Iterator[_Span]:
        """Other figures can stand a space away, as an expiry date follows a card."""
        groups = [group.span() for group in re.finditer(r"\S+", figures)]
        done = 0
        for index, (start, _) in enumerate(groups):
            ends = [end for _, end in groups[index : index + _MOST_GROUPS] if start >= done]
            for end in reversed(ends[1:] if of_an_order and index == 0 else ends):
                number = figures[start:end]
                kind = _shape(number) or self._known.get(_digits(number))
                if (
                    kind == "card"
                    and of_an_order
                    and not index
                    and not _passes_luhn(_digits(number))
                ):
                    return  # a parcel's number, printed in groups
                if kind:
                    yield start, end, kind
                    done = end
                    break


def _masked(text: str, spans: Iterable[_Span]) -> str:
    parts, done = [], 0
    for start, end, kind in spans:
        parts += [text[done:start], f"[{kind}]"]
        done = end
    return "".join(parts) + text[done:]


def _label(before: str) -> str:
    label = next(reversed(list(_LABEL.finditer(before))), None)
    if label is None:
        return ""
    between = before[label.end() :]
    if label.lastgroup == "order":
        return "order" if _LINKING.fullmatch(between) else ""
    return "" if re.search(r"\d|[.。!?] ?\w", between) else label.lastgroup or ""


def _shape(number: str) -> str | None:
    if not 9 <= len(number) <= 32 or _DATE.search(number):
        return None
    for kind, shape in _SHAPES.items():
        if re.fullmatch(shape, number, re.IGNORECASE):
            return kind
    return "card" if _CARD_DIGITS.fullmatch(number) and _passes_luhn(_digits(number)) else None


def _digits(number: str) -> str:
    return re.sub(r"\D", "", number)


def _passes_luhn(digits: str) -> bool:
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(value // 10 + value % 10 for value in doubled) % 10 == 0


def redact_turn(turn: Turn) -> Turn:
    mask = _Redactor()

    def call(made: ToolCall) -> ToolCall:
        arguments = json.loads(ToolCall.of(made.name, made.arguments).arguments)
        result = made.result and mask.text(made.result)
        return ToolCall.of(mask.text(made.name), mask.json(arguments), result)

    def once(turn: Turn) -> Turn:
        return replace(
            turn,
            user=mask.text(turn.user),
            images=tuple(Image(mask.text(i.description), mask.text(i.source)) for i in turn.images),
            tools=tuple(map(call, turn.tools)),
            assistant=turn.assistant and mask.text(turn.assistant),
        )

    masked = once(turn)
    return turn if masked == turn else once(masked)  # the label can come later than the number


def redacted(conversation: Conversation, already: Conversation | None = None) -> Conversation:
    """The conversation as its redaction switch says. What is in `already` is not masked again."""
    if not conversation.redact:
        return conversation
    done = already if already and already.redact else Conversation()
    done_turns = set(map(id, done.turns))
    clean = replace(
        conversation,
        turns=tuple(t if id(t) in done_turns else redact_turn(t) for t in conversation.turns),
        title=redact(conversation.title),
        about=redact(conversation.about),
        system=redact(conversation.system),
        greeting=redact(conversation.greeting),
        notes=redact(conversation.notes),
        # Value by value, or in `words=phone,max_tokens=1000000` the limit would be a phone number.
        lanes=tuple(
            re.sub(r"[^=|,]+", lambda value: redact(value[0]), lane) for lane in conversation.lanes
        ),
    )
    facts = (f if f in done.facts else _redact_fact(f, conversation, clean) for f in clean.facts)
    return replace(clean, facts=tuple(filter(None, facts)))


def _redact_fact(fact: Fact, original: Conversation, clean: Conversation) -> Fact | None:
    """A fact whose answer was masked can no longer be tracked, and must not carry the answer."""

    def masked(value: str) -> bool:
        return not _holds(clean, value) and (redact(value) != value or _holds(original, value))

    evidence = tuple(redact(passage) if masked(passage) else passage for passage in fact.evidence)
    if any(map(masked, fact.answers + evidence)):
        return None
    return replace(
        fact,
        question=redact(fact.question),
        evidence=evidence,
        outdated=tuple(value for value in fact.outdated if not masked(value)),
    )


def _holds(conversation: Conversation, value: str) -> bool:
    texts = [conversation.instructions, conversation.notes]
    return any(contains(text, value) for text in texts + [turn.text for turn in conversation.turns])
