"""Masking phone, card and ID numbers and e-mail addresses.

Nothing is remembered between texts, and a number can come back later without its label. So any
run of seven digits or more is hidden, unless it is plainly something else.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from memories.conversation import Conversation, Fact, Image, ToolCall, Turn
from memories.language.matching import contains

_FEWEST_DIGITS = 7  # a phone number without its area code
_REGIONS = ("US", "CN", "GB", "DE", "FR", "IN")  # others' national numbers become [number]
# Full-width forms, spaces and dashes as plain ones. The length stays, so positions carry over.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\t\u00a0\u2009\u200b\u202f\u3000\u00b7\u2010\u2011\u2012\u2013\u2014\u2212", " " * 6 + "-" * 7
)
_LOCAL, _DOMAIN = r"[a-zÀ-ɏ0-9._%+-]", r"(?:[a-zÀ-ɏ0-9-]{1,63}\.){1,6}[a-z]{2,24}"
_EMAIL = rf"(?i)(?<!{_LOCAL}){_LOCAL}+(?:'{_LOCAL}+)?@{_DOMAIN}"
_BRITISH_ID = r"(?<![A-Z\d])[A-CEGHJ-PR-TW-Z]{2}(?: ?\d\d){3} ?[A-D](?![A-Z\d])"
_GAP, _DAY, _YEAR = r"[ .,_\n-]{1,3}", r"(?:[0-2]?\d|3[01])", r"(?:19|20)\d\d"
_CARD = rf"(?:\d{{13,19}}|\d{{4}}(?:{_GAP}\d{{4}}){{3}}|\d{{4}}{_GAP}\d{{6}}{_GAP}\d{{4,5}})"
_RUN = r"(?:\(?\+ ?|\((?=\d+\)))?\d(?:(?:  ?|[./-]| [/-] | ?\((?=\d+\))|\)[ .-]?)?\d)*(?:[xX]\b)?"
_DATE_OR_TIME = (
    rf"(?<![\d+])(?<!\d[./-])(?:{_YEAR}[./-]{_DAY}[./-]{_DAY}|{_DAY}[./-]{_DAY}[./-]{_YEAR}"
    rf"|{_DAY}/{_DAY}/\d\d)(?![./-]?\d)|(?<!\d)[0-2]?\d(?::[0-5]\d){{1,2}}(?!\d)"
)
_PLAIN = (
    r"(?!\d{3,4}\.\d{4}$|\d{5}\.\d{5}$|\d{3}\.\d{7,8}$)\d+\.\d+"  # a decimal
    r"|\d{1,4} - \d{1,3}"  # a subtraction
    r"|(?!\d{3}\.\d\d\.\d{4}$)\d{1,3}\.\d\d?(?:\.\d+){1,2}"  # a version
    r"|(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.(?=\d)|(?:/\d\d?)?$)){4}"  # an IP address
    rf"|{_YEAR}(?:[/-]{_YEAR}|(?:0\d|1[0-2])[0-3]\d)|(?:\d{{2,5}}0-)?\d\d?0{{3,}}"  # dates, round sums
)
_AMOUNT = r"[1-9]\d*(?:\.\d+)?|[1-9]\d{0,2}(?:[ .]\d{3})+"
_UNIT = r"(?i) ?(?:[%€£]|[美欧日]?元|毫秒|字节|(?:[mnµ]s|[kmgt]i?b|bytes|tokens|usd|eur|dollars|euros)\b)"
# These also follow phone numbers ("days or evenings"), so they vouch only for short figures.
_COUNTED = (
    r"(?i) ?(?:[个人次条件块米秒吨行字]|公[里斤]|(?:[smg]|k[mg]|[km]?hz|kwh|yen|yuan|people|(?:second"
    r"|minute|hour|day|year|mile|meter|metre|ton|pound|user|view|row|line|record|item|unit|word|step)s)\b)"
)
_OTHER_LABEL = (
    r"(?i)(?:(?<![a-z])(?:order|invoice|tracking|booking|reservation|confirmation|ref(?:erence)?|ticket"
    r"|serial|(?<!in )case|transaction|receipt|sku|isbn|version|build|timestamp|created|amount|total|price"
    r"|balance|population|count|size|tokens|seed)|订单|单号|编号|发票|流水号|金额|价格|人口)"
    r"(?P<named>[ _-]?(?:number|num|no\.?|id|code|#|号码?))?(?:[ \"'*`:=#是为]|\b(?:is|was)\b)*$"
)
_PERSONAL_LABEL = (
    r"(?i)(?P<phone>phone|\b(?:mobile|cell|tel|fax|call|contact|whatsapp|[vw]x|qq)\b|电话|手机|座机|联系)"
    r"|(?P<card>\b(?:card|visa|mastercard|amex)\b|卡号|[用行]卡)"
    r"|(?P<id>\b(?:ssn|social security|national id|id number|passport)\b|身份证|证件|护照)"
)
_JSON_TOKEN = r'(?P<value>"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*)(?P<is_key>\s*:)?|\}'


def redact(text: str, label: str = "") -> str:
    """The label is read as if it stood before the text, as a key does before its value."""
    with suppress(ValueError, RecursionError):
        if text.lstrip().startswith(("{", "[")) and json.loads(text):
            return _redact_json(text)
    for find in (_unmistakable, _numbers):
        parts, done = [], len(label)
        for start, end, kind in sorted(find((whole := label + text).translate(_NARROW))):
            parts += [whole[done:start], f"[{kind}]"] if start >= done else []
            done = max(done, end)
        if parts:  # what is left beside a mask can read differently now
            return redact("".join(parts) + whole[done:], label)
    return text


def _redact_json(text: str) -> str:
    """Value by value, so that it stays JSON and its escapes hide nothing."""
    key = ""

    def mask(token: re.Match[str]) -> str:
        nonlocal key
        written, colon = token["value"] or "", token["is_key"] or ""
        value = json.loads(written) if written.startswith('"') else written
        masked = redact(value, "" if colon else key)
        if colon or not written:
            key = masked[-40:].replace("_", " ") + ": "
        return token[0] if masked == value else json.dumps(masked, ensure_ascii=False) + colon

    return re.sub(_JSON_TOKEN, mask, text)


def _unmistakable(text: str) -> Iterator[tuple[int, int, str]]:
    """What is hidden whatever stands near it."""
    for kind, pattern in (("email", _EMAIL), ("id", _BRITISH_ID)):
        yield from ((*match.span(), kind) for match in re.finditer(pattern, text))
    # A lookahead finds overlapping candidates, since other figures can stand just before a card.
    for match in re.finditer(rf"(?<!\d)(?=(({_CARD})(?: \d{{3}}|[xX])?)(?!\d))", text):
        spans = ((*match.span(group), _checksum_kind(match[group])) for group in (1, 2))
        yield from [span for span in spans if span[2]][:1]


def _numbers(text: str) -> Iterator[tuple[int, int, str]]:
    text = re.sub(_DATE_OR_TIME, lambda match: ";" * len(match[0]), text)
    for run in re.finditer(_RUN, text):
        if len(_digits(run[0])) >= _FEWEST_DIGITS:
            (start, end), kind = run.span(), _checksum_kind(run[0])
            before = re.split(r"\[[a-z]+\]|\n\n|[!?。]", text[max(start - 50, 0) : start])[-1]
            start += 0 if kind else _explained(run[0], before, text[end : end + 16])
            if kind or not _is_plain(text[start:end], text[end : end + 16]):
                yield start, end, kind or _kind(text[start:end], before)


def _explained(run: str, before: str, after: str) -> int:
    """How much of the run's start is a price, an order number or part of a code."""
    first = len(run) - len(run.partition(" ")[2].lstrip(" /-"))
    if run[0] in "+(" or _is_phone(run, by_layout=True):
        return 0
    if re.search(r"(?i)(?:[$€£¥￥₹]|\b(?:usd|eur|gbp|cny|rmb)) ?$", before):
        return len(run) if re.fullmatch(_AMOUNT, run) else first
    if label := re.search(_OTHER_LABEL, before):
        # In "the number on the booking is …", the number is not the booking's.
        whose = _label(re.split("[,.;]", before[: label.start()])[-1])
        aside = re.search(r"(?i)\b(?:on|for|with|in|under) (?:\w+ ){1,2}(?:is|was) $", before)
        if whose != "id" and (label["named"] or not (whose or aside)):
            return len(run) if re.fullmatch(r"(?:\d{4} )+\d{1,4}", run) else first
    # Letters make a code, but not those of a label, of an extension, or of an escape such as \n.
    opens = re.search(r"(?i)(?<!\\)[a-z][_-]?$", before)
    closes = " " not in run and re.match(r"(?i)(?!x\d|ext)[a-z]|[_-][a-z]+\d", after)
    personal = _label(before[-16:]) in ("id", "phone") or (run.isdecimal() and _is_phone(run))
    return first if (opens or closes) and not personal else 0


def _is_plain(number: str, after: str) -> bool:
    if re.match(r"[+(]|0\d", number):
        return len(_digits(number)) < _FEWEST_DIGITS
    counted = len(_digits(number)) < 10 and re.match(_COUNTED, after)
    if re.fullmatch(_AMOUNT, number) and (counted or re.match(_UNIT, after)):
        return True
    # In a list, "1.13812345678" only looks like a decimal.
    plain = re.fullmatch(_PLAIN, number) and not any(map(_is_phone, number.split(".")))
    return bool(plain) or len(_digits(number)) < _FEWEST_DIGITS


def _kind(number: str, before: str) -> str:
    if re.fullmatch(r"\d{3}[ .-]\d\d[ .-]\d{4}", number):  # a Social Security number
        return "id"
    phone = number[0] in "+(" or _is_phone(number) or _is_phone(number, by_layout=True)
    return "phone" if phone else _label(before) or "number"


def _label(before: str) -> str:
    """The kind that the nearest label names, if no other figure stands between."""
    words = re.sub("[^ -~]+|_", r" \g<0> ", re.split(r"\d", before)[-1])  # \b needs the spaces
    return ["", *(label.lastgroup or "" for label in re.finditer(_PERSONAL_LABEL, words))][-1]


def _digits(number: str) -> str:
    return "".join(str(int(digit)) for digit in re.findall(r"\d", number))  # of any script


def _checksum_kind(number: str) -> str:
    from stdnum import luhn
    from stdnum.cn import ric

    digits = _digits(number) + "X" * number.endswith(("x", "X"))
    # A Chinese ID. `ric.is_valid` would also demand that its county existed in the birth year.
    has_birthday = re.fullmatch(rf"\d{{6}}{_YEAR}[01]\d{{6}}.", digits)
    if has_birthday and ric.calc_check_digit(digits) == digits[-1]:
        return "id"
    return "card" if re.fullmatch(r"[2-6]\d{12,18}", digits) and luhn.is_valid(digits) else ""


def _is_phone(number: str, by_layout: bool = False) -> bool:
    """Whether it can be dialled as it stands, or else whether it is grouped as phones are."""
    import phonenumbers as phones

    digits, groups = _digits(number), re.findall(r"\d+", number)
    if not 10 <= len(digits) <= 15 or (by_layout and len(groups) < 2):
        return False
    for region in _REGIONS:
        with suppress(phones.NumberParseException):
            parsed = phones.parse(digits, region)
            usual = phones.format_number(parsed, phones.PhoneNumberFormat.NATIONAL)
            layout = re.findall(r"\d+", usual)
            if by_layout and len(layout) > 1 and groups[-len(layout) :] == layout:
                return True
            # Without its leading zero, nearly any number would be valid in Germany.
            if not by_layout and digits.endswith(_digits(usual)) and phones.is_valid_number(parsed):
                return True
    return False


def redact_turn(turn: Turn) -> Turn:
    def call(made: ToolCall) -> ToolCall:
        result = made.result and redact(made.result)
        return ToolCall(redact(made.name), redact(made.arguments), result, made.parallel)

    return replace(
        turn,
        user=redact(turn.user),
        assistant=turn.assistant and redact(turn.assistant),
        images=tuple(Image(redact(i.description), redact(i.source)) for i in turn.images),
        tools=tuple(map(call, turn.tools)),
    )


def redacted(conversation: Conversation, already: Conversation | None = None) -> Conversation:
    """The conversation as its redaction switch says. What is in `already` is not masked again."""
    if not conversation.redact:
        return conversation
    done = already if already and already.redact else Conversation()
    done_turns = set(map(id, done.turns))
    turns = tuple(t if id(t) in done_turns else redact_turn(t) for t in conversation.turns)
    clean = replace(
        conversation,
        turns=turns,
        title=turns[0].headline if _titled_by_opening(conversation) else redact(conversation.title),
        about=redact(conversation.about),
        system=redact(conversation.system),
        greeting=redact(conversation.greeting),
        notes=redact(conversation.notes),
        toolkit=redact(conversation.toolkit),
        lanes=tuple(map(redact, conversation.lanes)),
    )
    facts = (f if f in done.facts else _redact_fact(f, conversation, clean) for f in clean.facts)
    return replace(clean, facts=tuple(filter(None, facts)))


def _titled_by_opening(conversation: Conversation) -> bool:
    """Such a title can end in part of a number, which is too short to be recognized."""
    title, first = conversation.title, next(iter(conversation.turns), Turn(""))
    # The message may have been masked already, without its title.
    start = title.endswith("…") and redact(title.rstrip("…0123456789 .+(-"))
    return bool(title == first.headline != "" or (start and first.headline.startswith(start)))


def _redact_fact(fact: Fact, original: Conversation, clean: Conversation) -> Fact | None:
    """A fact whose answer was masked can no longer be tracked, and must not carry the answer."""

    def masked(value: str) -> bool:
        return not _holds(clean, value) and (redact(value) != value or _holds(original, value))

    evidence = tuple(redact(passage) if masked(passage) else passage for passage in fact.evidence)
    lost = any(not _holds(clean, passage) for passage in set(evidence) - set(fact.evidence))
    if lost or any(map(masked, fact.answers + evidence)):
        return None
    outdated = tuple(value for value in fact.outdated if not masked(value))
    return replace(fact, question=redact(fact.question), evidence=evidence, outdated=outdated)


def _holds(conversation: Conversation, value: str) -> bool:
    texts = [conversation.instructions, conversation.notes]
    return any(contains(text, value) for text in texts + [turn.text for turn in conversation.turns])
