"""An HTML page as its text, with the addresses of its links and the names of its form fields."""

import html
import re

_PAGE = re.compile(r"\s*<(?:!doctype html|html|head|body|div|p|article|main|table|ul|h1)\b", re.I)
# Ends are optional so that unclosed tags take linear time, which html.parser does not promise.
_HIDDEN = re.compile(r"<(script|style|svg)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.S)
_TAG = re.compile(r"<[/!]?([A-Za-z]\w*+)[^<>]*+>")
_ATTRIBUTE = re.compile(r"""\s(href|action|name|value|alt)=("[^"]++"|'[^']++'|[^\s"'>]++)""", re.I)
_BLOCK = re.compile(r"p|div|br|li|tr|h\d|title|section|article|nav|footer|form|pre|dt|option")
_INLINE = re.compile("b|i|u|em|strong|code|mark")
_SPACE = re.compile(r"\s+")
_QUOTES = "\"'"


def is_page(text: str) -> bool:
    return bool(_PAGE.match(text))


def page_text(page: str) -> str:
    text = _TAG.sub(_replacement, _SPACE.sub(" ", _HIDDEN.sub("", page)))
    return "\n".join(" ".join(line.split()) for line in html.unescape(text).split("\n"))


def _replacement(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    if name in ("td", "th"):
        return " | " if tag[0][1] != "/" else ""
    found = [] if name in ("meta", "link") else _ATTRIBUTE.findall(tag[0])
    attributes = "".join(f"[{key}={value.strip(_QUOTES)}] " for key, value in found)
    return ("\n" if _BLOCK.fullmatch(name) else "" if _INLINE.fullmatch(name) else " ") + attributes
