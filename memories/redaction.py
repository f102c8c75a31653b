"""Masking phone, card and national ID numbers and e-mail addresses. Order numbers survive."""

import re
from dataclasses import replace

from memories.conversation import Conversation, Fact, Image, ToolCall, Turn
from memories.language.matching import contains

_NARROW = str.maketrans(
    "０１２３４５６７８９－＋＠．（）Ｘ\u00a0\u2011\u2013", "0123456789-+@.()X --"
)
_EMAIL = r"(?<![a-z0-9._%+-])[a-z0-9._%+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,6}"
_UK_ID = r"(?-i:(?<![A-Z])[A-CEGHJ-PR-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D](?![A-Z]))"
_NUMBER = r"(?<![a-z\d])\+?\(?\d(?:(?:[ .-]|\) ?| ?\()?\d){6,60}x?(?![\d@])"
_CANDIDATE = re.compile(f"(?P<email>{_EMAIL})|(?P<id>{_UK_ID})|{_NUMBER}", re.IGNORECASE)

# The nearest such word before a number says what the number is.
_LABEL = re.compile(
    r"(?P<order>\b(?:order|invoice|tracking|booking|reference|ticket|serial)|订单|单号|编号|发票)"
    r"|(?P<phone>phone|\b(?:mobile|cell|tel\b|call|text me|reach me|whatsapp|my number)|电话|手机|联系|致电)"
    r"|(?P<card>\b(?:card|visa|mastercard|amex)\b|卡号|[用行]卡)"
    r"|(?P<id>\b(?:ssn|social security|national id|id number|passport)\b|身份证|证件)",
    re.IGNORECASE,
)
# Only when little stands between: in "my order is late, 555-010-4477" the number is no order's.
_LINKING = re.compile(r"(?:[\s\W_]|number|num|no|id|is|was|code|号码?|是|为)*", re.IGNORECASE)
_SHAPES = {
    "id": r"\d{3}-\d\d-\d{4}|\d{6} ?(?:19|20)\d\d[01]\d[0-3]\d ?\d{3}[\dx]",
    "card": r"\d{4}(?:[ -]\d{4}){3}(?:[ -]\d{1,3})?|\d{4}[ -]\d{6}[ -]\d{5}",
    "phone": r"\+[\d ().-]{8,22}|(?:1[ .-])?(?:\(\d{2,4}\) ?\d{3,4}|\d{3}[ .-]\d{3})[ .-]\d{4}"
    r"|(?:86 ?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|0\d{1,4}(?:[ .-]?\d){7,8}|[2-9]\d\d[2-9]\d{6}",
}
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: \d\d?)?|\d\d?[.-]\d\d?[.-]\d{4}(?: \d\d?)?")


def redact(text: str) -> str:
    narrow = text.translate(_NARROW)  # the same length, so positions carry over
    parts, done = [], 0
    for match in _CANDIDATE.finditer(narrow):
        if kind := match.lastgroup or _kind(
            match[0], narrow[max(match.start() - 40, done) : match.start()]
        ):
            parts += [text[done : match.start()], f"[{kind}]"]
            done = match.end()
    return "".join(parts) + text[done:]


def _kind(number: str, before: str) -> str | None:
    label = next(reversed(list(_LABEL.finditer(before))), None)
    if label and label.lastgroup == "order":
        if _LINKING.fullmatch(before[label.end() :]) and " " not in number:
            return None
        label = None
    if _DATE.fullmatch(number):
        return None
    # Other figures can follow after a space, as an expiry date follows a card.
    groups = number.split(" ")
    stretches = [
        " ".join(groups[start:stop])
        for start in range(len(groups))
        for stop in range(len(groups), start, -1)
    ]
    for stretch in stretches:
        for kind, shape in _SHAPES.items():
            if re.fullmatch(shape, stretch, re.IGNORECASE):
                return kind
        if _passes_luhn(re.sub(r"\D", "", stretch)):
            return "card"
    close_by = label and not re.search(r"\d|[.。!！?？] ?\w", before[label.end() :])
    return label.lastgroup if label and close_by else None


def _passes_luhn(digits: str) -> bool:
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return 13 <= len(digits) <= 19 and sum(value // 10 + value % 10 for value in doubled) % 10 == 0


def redact_turn(turn: Turn) -> Turn:
    return replace(
        turn,
        user=redact(turn.user),
        assistant=turn.assistant and redact(turn.assistant),
        images=tuple(
            Image(redact(image.description), redact(image.source)) for image in turn.images
        ),
        tools=tuple(
            ToolCall.of(call.name, redact(call.arguments), call.result and redact(call.result))
            for call in turn.tools
        ),
    )


def redacted(conversation: Conversation, already: Conversation | None = None) -> Conversation:
    """The conversation as its redaction switch says. What is in `already` is not masked again."""
    if not conversation.redact:
        return conversation
    clean = already if already and already.redact else Conversation()
    clean_turns = set(map(id, clean.turns))
    turns = tuple(
        turn if id(turn) in clean_turns else redact_turn(turn) for turn in conversation.turns
    )
    facts = (
        f if f in clean.facts else _redact_fact(f, conversation, turns) for f in conversation.facts
    )
    return replace(
        conversation,
        turns=turns,
        facts=tuple(filter(None, facts)),
        title=redact(conversation.title),
        about=redact(conversation.about),
        system=redact(conversation.system),
        greeting=redact(conversation.greeting),
        notes=redact(conversation.notes),
    )


def _redact_fact(fact: Fact, original: Conversation, turns: tuple[Turn, ...]) -> Fact | None:
    """A fact whose answer was masked can no longer be tracked, and must not carry the answer."""

    def masked(value: str) -> bool:
        if any(contains(turn.text, value) for turn in turns):
            return False
        return redact(value) != value or any(contains(turn.text, value) for turn in original.turns)

    if any(map(masked, fact.answers)):
        return None
    return replace(
        fact,
        question=redact(fact.question),
        evidence=tuple(map(redact, fact.evidence)),
        outdated=tuple(value for value in fact.outdated if not masked(value)),
    )
