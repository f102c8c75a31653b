"""Reading single values out of parsed files, with errors that say where."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any

from memories import limits
from memories.errors import FormatError
from memories.phrases import Phrase, say


class Null(str):
    """An unquoted `null` in YAML: nothing where a value is optional, and the word where not."""


def absent(value: object) -> bool:
    return value is None or isinstance(value, Null) or value == ""


def text(value: object, place: Phrase) -> str:
    if isinstance(value, dict | list):
        raise FormatError(
            "{place}: expected text, and found a list or mapping. Put it in quotes.", place=place
        )
    words = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    limits.check(len(words), limits.MESSAGE_CHARACTERS, say("{place}, characters", place=place))
    # Exports cut emoji in half, and no tokenizer or database takes the half that is left.
    return plain_line_ends(words.encode(errors="replace").decode()).strip()


def plain_line_ends(words: str) -> str:
    return words.replace("\r\n", "\n").replace("\r", "\n") if "\r" in words else words


def optional_text(value: object, place: Phrase) -> str:
    return "" if absent(value) else text(value, place)


def items(value: object, place: Phrase) -> list[Any]:
    if not (absent(value) or isinstance(value, list)):
        raise FormatError("{place}: expected a list.", place=place)
    return value if isinstance(value, list) else []


def mapping(value: object, place: Phrase) -> dict[str, Any]:
    """Keys are read whatever their letter case."""
    if not isinstance(value, dict):
        raise FormatError("{place}: expected keys and values.", place=place)
    return {str(key).strip().lower(): item for key, item in value.items()}


def first(fields: dict[str, Any], *keys: str) -> Any:
    """The value of the first of these keys that has one."""
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def number(value: object, place: Phrase, least: int, most: int) -> float:
    with suppress(ArithmeticError, ValueError):
        if least <= (found := float(Decimal(str(value)))) <= most:
            return found
    raise FormatError(
        "{place}: expected a number from {least} to {most}, and found “{value}”.",
        place=place,
        least=least,
        most=most,
        value=str(value)[:40],
    )


NO_DATE = datetime(2000, 1, 1)  # for a time alone, so that a file reads the same tomorrow
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d{1,2})([/.-])(\d{1,2})\2(?:\d{4}|\d{2})\b")


def timestamps(values: Sequence[tuple[object, Phrase]]) -> list[datetime | None]:
    """A file's times, read together: one 25/03 settles which way round its 01/02 is."""
    written = [("" if absent(value) else str(value).strip(), place) for value, place in values]
    pairs = [
        (int(match[1]), int(match[3]), value, place)
        for value, place in written
        if (match := _DAY_AND_MONTH.search(value))
    ]
    day_first = any(left > 12 for left, *_ in pairs)
    if day_first == any(right > 12 for _, right, *_ in pairs):
        for left, right, value, place in pairs:
            if left != right:
                raise FormatError(
                    "{place}: in “{value}” the day and month could be either way round. "
                    "Write dates as 2026-03-01.",
                    place=place,
                    value=value[:40],
                )
    return [_timestamp(value, day_first, place) if value else None for value, place in written]


def _timestamp(value: str, day_first: bool, place: Phrase) -> datetime:
    try:
        if re.fullmatch(r"\d{5}([.,]\d+)?", value):  # a spreadsheet's count of days
            days = float(value.replace(",", "."))
            return datetime(1899, 12, 30) + timedelta(seconds=round(days * 86_400))
        if re.fullmatch(r"(\d{9,10}|\d{13})(\.\d+)?", value):  # Unix seconds or milliseconds
            seconds = float(value) / (1000 if float(value) > 1e11 else 1)
            found = datetime.fromtimestamp(int(seconds), UTC)
        else:
            found = _calendar_time(value, day_first)
        return found.astimezone(UTC).replace(tzinfo=None) if found.tzinfo else found
    except (ValueError, ArithmeticError):
        raise FormatError(
            "{place}: “{value}” is not a date. Write it as 2026-03-01T10:00.",
            place=place,
            value=value[:40],
        ) from None


def _calendar_time(value: str, day_first: bool) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(value)
    from dateutil import parser

    value = re.sub(r"(\d+)年(\d+)月(\d+)日", r"\1-\2-\3 ", value[:100])
    day_first = day_first and _DAY_AND_MONTH.search(value) is not None
    return parser.parse(
        value,
        default=NO_DATE,
        dayfirst=day_first,
        tzinfos=lambda name, offset: offset,  # a zone's name alone ("CST") could be anywhere
    )
