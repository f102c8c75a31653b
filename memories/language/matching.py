"""Whether a text contains a value, whatever its case, width, or way of writing numbers and dates."""

import re
import unicodedata
from functools import lru_cache

from memories.language.words import fold

MONTHS = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
]  # fmt: skip
MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + "|sept"

_SMALL = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]  # fmt: skip
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = (
    {word: value for value, word in enumerate(_SMALL)}
    | {word: 20 + 10 * index for index, word in enumerate(_TENS)}
    | {digit: value for value, digit in enumerate("零一二三四五六七八九")}
    | {"两": 2}
)
_SCALES = {"hundred": 100, "thousand": 1000, "十": 10, "百": 100, "千": 1000, "万": 10_000}
_NUMERALS = "零一二两三四五六七八九十百千万"
_ENGLISH_NUMBER = re.compile(
    rf"\b(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL)})\b"
    rf"(?: (?:hundred|thousand)\b(?: and)?(?:[- ](?:{'|'.join(_TENS + _SMALL)})\b){{0,2}}){{0,3}}"
)
_CHINESE_NUMBER = re.compile(
    rf"^[{_NUMERALS}]{{1,12}}$|(?<!周)[{_NUMERALS}]{{1,12}}(?=[岁个月日号点元块天年只位人次周楼])"
)


def month_number(name: str) -> int:
    return [month[:3] for month in MONTHS].index(name[:3]) + 1


def _as_digits(match: re.Match[str]) -> str:
    words = re.findall(r"[a-z]+|[^\s-]", match[0])
    if not match[0].isascii() and not _SCALES.keys() & words:
        return "".join(str(_VALUES[digit]) for digit in words)  # 二零二六
    total = pending = 0
    for word in words:
        if word not in _SCALES:
            pending += _VALUES.get(word, 0)
        elif _SCALES[word] > total > 0:  # 二十万, two hundred thousand
            total, pending = (total + pending) * _SCALES[word], 0
        else:
            total, pending = total + (pending or 1) * _SCALES[word], 0
    if len(words) > 2 and words[-2] in "百千万":  # 两千五 is 2500
        pending *= _SCALES[words[-2]] // 10
    return str(total + pending)


def _as_date(match: re.Match[str]) -> str:
    parts = match.groupdict()
    month = int(parts["month"]) if parts["month"].isdigit() else month_number(parts["month"])
    if not 1 <= month <= 12:
        return match[0]
    return f" {int(parts['day'])} {MONTHS[month - 1]} {parts.get('year') or ''} "


def _on_the_24_hour_clock(match: re.Match[str]) -> str:
    return f"{int(match['hour']) % 12 + 12 * (match['half'] == 'p')}:{match['minutes'] or '00'}"


_TIME = re.compile(
    r"(?<![\d:.])(?P<hour>1[0-2]|0?[1-9])(?:[:.](?P<minutes>[0-5]\d))? ?(?P<half>[ap])(?:m\b|\.m\b\.?)"
)
_UNACCENTED = {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x250)}
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>\d{4}))?"
_DATES = [
    re.compile(pattern)
    for pattern in [
        rf"\b{_DAY} (?:of )?(?P<month>{MONTH}){_YEAR}\b",
        rf"\b(?P<month>{MONTH})\.? (?:the )?{_DAY}{_YEAR}\b",
        r"(?<!\d)(?P<year>\d{4})[-/](?P<month>\d{1,2})[-/](?P<day>\d{1,2})(?!\d)",
        r"(?<!\d)(?:(?P<year>\d{4}) ?年 ?)?(?P<month>\d{1,2}) ?月 ?(?P<day>\d{1,2}) ?[日号]",
    ]
]


@lru_cache(maxsize=50_000)
def spellings(text: str) -> tuple[str, str]:
    """The text as written, and plain: no accents, numbers as digits, "14 march 2026", "14:30"."""
    written = fold(text)
    plain = re.sub("星期|礼拜", "周", written.translate(_UNACCENTED))
    plain = _CHINESE_NUMBER.sub(_as_digits, _ENGLISH_NUMBER.sub(_as_digits, plain))
    if re.search(r"\d", plain):
        plain = re.sub(r"(?<=\d),(?=\d{3}(?!\d))|(?<=\d)\.0+(?![\d.]\d|\d)", "", plain)
        plain = _TIME.sub(_on_the_24_hour_clock, re.sub(r"(?<![\d:])0(?=\d:\d\d)", "", plain))
        for date in _DATES:
            plain = date.sub(_as_date, plain)
    return written, " ".join(plain.split())


@lru_cache(maxsize=5_000)
def _whole(value: str) -> re.Pattern[str]:
    """`28` is not in `1280`, nor `Ann` in `planning`. Chinese has no word edges to respect."""
    letter = "a-z0-9\u00c0-\u052f"
    before = after = ""
    if re.match(f"[{letter}]", value):
        before = f"(?<![{letter}])" + (r"(?<!\d[.,])" if value[0].isdigit() else "")
    if value[-1].isdigit():
        after = r"(?![.,]?\d)"
    elif re.match(f"[{letter}]", value[-1]):
        after = ("s?" if len(value) > 3 else "") + f"(?![{letter}])"
    return re.compile(before + re.escape(value) + after)


@lru_cache(maxsize=100_000)
def contains(text: str, value: str) -> bool:
    return any(
        needle and needle in haystack and _whole(needle).search(haystack)
        for haystack, needle in zip(spellings(text), spellings(value), strict=True)
    )
