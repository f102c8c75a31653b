"""The day or month that a question names, as in "What did she do in May 2023?"."""

import re
from datetime import datetime, timedelta

from memories.language.matching import MONTHS, spellings

_ENGLISH = re.compile(
    rf"(?:(?P<day>\d\d?) |\b(?=(?!may)|may,? \d)|(?<=in ))(?P<name>{'|'.join(MONTHS)})\b,?(?: (?P<year>\d{{4}}))?"
)
_CHINESE = re.compile(r"(?:(?P<year>\d{4})年)?(?<![\d个])(?P<month>\d\d?)月")


def period(question: str, now: datetime) -> tuple[datetime, datetime] | None:
    """Its start and end. With no year, it is the latest such period up to `now`."""
    plain = spellings(question)[1]
    if not (match := _ENGLISH.search(plain) or _CHINESE.search(plain)):
        return None
    parts = match.groupdict()
    month = MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"])
    year = int(parts["year"] or now.year - (month > now.month))
    try:
        start = datetime(year, month, int(parts.get("day") or 1))
        return start, start + timedelta(days=1 if parts.get("day") else 31)
    except (ValueError, OverflowError):
        return None
