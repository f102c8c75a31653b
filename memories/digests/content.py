"""Telling what kind of content a text is, and handing it to the module for that kind."""

import re

from memories.digests.logs import is_log, shorten_log
from memories.digests.parsing import Record, Value, parse
from memories.digests.prose import shorten_prose
from memories.digests.records import write
from memories.digests.source_code import is_code, outline
from memories.digests.tables import read_table
from memories.digests.web_pages import is_page, page_text

SHORT = 200  # characters; text up to this long stays whole
MOST_LEVELS = 3  # of JSON in a string in JSON

_ERROR = re.compile(r"\W{0,3}(?:[\w.]{0,60}(?:error|exception)|fatal|failed|错误|失败)", re.I)
_ERROR_KEYS = frozenset({"error", "errors", "exception", "stderr", "traceback"})
_TRACE_OR_DIFF = re.compile(r"^(?:Traceback \(most recent call last\)|@@ -\d)", re.M)
_DATA = re.compile(r"""[\[{(][\s\[{(]{0,40}["']""")
_BASE64 = re.compile(r"(?<![A-Za-z0-9+/])(?!\d{2000})[A-Za-z0-9+/]{2000,}+=*")
_FENCED = re.compile(r"^(```.*\n(?s:.*?)(?:^```|\Z))", re.M)
_BARRED_LINES = re.compile(r"((?:^[|+].*\n?){3,})", re.M)


def shorten(text: str, arguments: Record, level: int = 0) -> str:
    if level > MOST_LEVELS:
        return text
    if value := parse(text):
        return shorten_value(value, arguments, level)
    if len(text) <= SHORT:
        return text
    text = _BASE64.sub(lambda data: f"[… {len(data[0])} characters]", text)
    if is_log(text):
        return shorten_log(text)
    if rows := read_table(text):
        return shorten_value(rows, arguments, level)
    if _ERROR.match(text) or _TRACE_OR_DIFF.search(text):
        return text
    if is_page(text):
        return shorten_prose(page_text(text))
    if _FENCED.search(text):
        return "\n".join(_markdown(text, level))
    if is_code(text):
        return outline(text)
    if data := _DATA.search(text, 0, SHORT):
        end = max(map(text.rfind, "]})")) + 1
        if len(text) - end < SHORT and (value := parse(text[data.start() : end])):
            middle = shorten_value(value, arguments, level)  # as in "Found 3 orders: [...]"
            return "\n".join([text[: data.start()].strip(), middle, text[end:].strip()]).strip()
        if data.start() == 0:  # broken JSON, in which nothing is known to be spare
            return text
    return "\n".join(_markdown(text, level))


def shorten_value(value: Value, arguments: Record, level: int = 0) -> str:
    if isinstance(value, dict):
        value = {key: item for key, item in value.items() if arguments.get(key) != item} or value
    return write(_with_short_texts(value, level + 1), arguments)


def _with_short_texts(value: Value, level: int) -> Value:
    if isinstance(value, str):
        return shorten(value, {}, level) if len(value) > SHORT else value
    if isinstance(value, list):
        return [_with_short_texts(item, level) for item in value]
    return {
        key: item if key.lower() in _ERROR_KEYS else _with_short_texts(item, level)
        for key, item in value.items()
    }


def _markdown(text: str, level: int) -> list[str]:
    """Prose, with any fenced blocks and tables in it treated as what they are."""
    parts = []
    for at, block in enumerate(_FENCED.split(text)):
        if at % 2:
            fence, _, inside = block.removesuffix("```").partition("\n")
            parts += [fence, shorten(inside, {}, level + 1).rstrip(), "```"]
            continue
        for index, part in enumerate(_BARRED_LINES.split(block)):
            rows = read_table(part) if index % 2 else None
            parts.append(shorten_value(rows, {}, level) if rows else shorten_prose(part))
    return list(filter(None, parts))
