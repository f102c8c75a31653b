"""A log, with the lines of one shape gathered under that shape. Errors stay as they are.

10:02:11 INFO sent <*> to user=<*> (2 lines)
 4kB ana
 9kB bo
"""

import re

SLOT = "<*>"
MOST_TIMES = 5  # a longer group gives only its first and last time

_TIME = (
    r"\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} +\d\d? |\d\d/\w{3}/\d{4}:)?"
    r"\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?\]?"
)
_ENTRY = re.compile(rf"\S+ \S+ \S+ \[\d\d/|{_TIME}|\[?(?:TRACE|DEBUG|INFO|WARN|ERROR)|(?:time|ts)=")
_OPENING_TIME = re.compile(rf"{_TIME}(?= )")
_PROBLEM = re.compile(
    r'error|exception|fatal|critical|panic|fail|warn|denied|refused|" [45]\d\d |错误|失败|异常|警告',
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"(\s+|=)")
_VARIABLE = re.compile(r"[\d/@]")


def is_log(text: str) -> bool:
    lines = text.splitlines()
    return len(lines) > 3 and sum(bool(_ENTRY.match(line)) for line in lines) * 2 > len(lines)


def shorten_log(text: str) -> str:
    lines = text.splitlines()
    groups: dict[object, list[str]] = {}
    for at, line in enumerate(lines):
        continued = at + 1 < len(lines) and not _ENTRY.match(lines[at + 1])  # by a stack trace, say
        alone = continued or not _ENTRY.match(line) or _PROBLEM.search(line) or SLOT in line
        groups.setdefault(at if alone else _shape(line), []).append(line)
    return "\n".join(min("\n".join(group), _grouped(group), key=len) for group in groups.values())


def _split(line: str) -> tuple[str, list[str]]:
    """The time that opens the line, and then its words and separators in turn."""
    time = match[0] if (match := _OPENING_TIME.match(line)) else ""
    return time, _SEPARATOR.split(" ".join(line[len(time) :].split()))


def _shape(line: str) -> tuple[object, ...]:
    time, parts = _split(line)
    pairs = zip(["", *parts], parts, strict=False)
    masked = (
        SLOT if part and (before == "=" or _VARIABLE.search(part)) else part
        for before, part in pairs
    )
    return bool(time), *masked


def _grouped(lines: list[str]) -> str:
    if len(lines) == 1:
        return lines[0]
    times, rows = zip(*map(_split, lines), strict=True)
    span = times[0]
    if len(set(times)) > 1 and len(lines) > MOST_TIMES:
        span = f"{times[0]} … {times[-1]}"
    elif len(set(times)) > 1:
        span, rows = "", tuple([time, " ", *row] for time, row in zip(times, rows, strict=True))
    columns = list(zip(*rows, strict=True))
    shape = "".join(SLOT if len(set(column)) > 1 else column[0] for column in columns)
    variables = zip(*(column for column in columns if len(set(column)) > 1), strict=True)
    distinct = dict.fromkeys(" " + " ".join(values) for values in variables)
    return "\n".join([f"{span} {shape} ({len(lines)} lines)".lstrip(), *distinct])
