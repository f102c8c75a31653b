"""Keys and values are written bare, and quoted only where they could be misread."""

import json
import re
from collections.abc import Sequence

from memories.digests.parsing import Value

LONGEST_CELL = 200  # characters; a longer text goes under its row
EMPTY = "-"

_KEY = re.compile(r'[^\s"|:()-][^\s"|:()]*')
_LIKE_LAYOUT = re.compile(r"\||^(?:-|all|usually)(?: |$)|(?:^| )above$")


def fits_cell(value: Value) -> bool:
    return isinstance(value, str) and len(value) <= LONGEST_CELL and "\n" not in value


def key(text: str) -> str:
    return text if _KEY.fullmatch(text) and text.isprintable() else _quoted(text)


def rest_of_line(text: str) -> str:
    bare = text == text.strip() and text.isprintable() and not text.startswith('"')
    return text if bare else _quoted(text)


def separated(rows: Sequence[Sequence[str]]) -> tuple[str, list[list[str]]]:
    """The separator for these rows, and their cells. A space costs no token, so it comes first."""
    if not any(" " in text for row in rows for text in row):
        return " ", [[_cell(text) for text in row] for row in rows]
    if len(rows[0]) == 1:  # no bar would show that the spaces separate nothing
        return " ", [[_quoted(text) if " " in text else _cell(text)] for (text,) in rows]
    return "|", [[_cell(text) for text in row] for row in rows]


def _cell(text: str) -> str:
    return _quoted(text) if _LIKE_LAYOUT.search(text) else rest_of_line(text) or EMPTY


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
