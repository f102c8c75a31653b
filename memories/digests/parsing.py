"""Reading JSON, JSON lines and printed Python values, with every number as it was written."""

import json
import re

Value = str | list["Value"] | dict[str, "Value"]
Record = dict[str, Value]

DEEPEST = 20  # anything deeper is not read, so that no later step can run out of stack

_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
_SPACE = re.compile(r"\s*")
# A closing quote is optional, or each quote after an unclosed one would search to the end again.
_PYTHON = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?)"""
    # A constant, a number as a key, or a call such as Decimal('1.50')
    r"|(?<![\w.])(?P<bare>True|False|-?inf|nan|\d++(?=:)|[A-Za-z_][\w.]*+\([^()]*+\))"
    r"|None|,\s*+(?=[)\]}])|[()]"
)
_ESCAPE = re.compile(r'\\.|"')
_AS_JSON = {"(": "[", ")": "]", "None": "null", "\\'": "'", '"': '\\"', "\\x": "\\u00"}


def parse(text: str) -> Value | None:
    """The lists and records in the text, without their empty fields. None if it is other text."""
    text = text.strip()
    if not (text.startswith(("{", "[", "(")) and text.endswith(("}", "]", ")"))):
        return None
    return _read(text) or _read(_PYTHON.sub(_as_json, text))


def parse_record(text: str) -> Record:
    value = parse(text)
    return value if isinstance(value, dict) else {}


def _read(text: str) -> Value | None:
    documents, at = [], 0
    try:
        while at < len(text):
            document, at = _DECODER.raw_decode(text, at)
            documents.append(document)
            at = space.end() if (space := _SPACE.match(text, at)) else at
        if not all(isinstance(document, list | dict) for document in documents):
            return None
        return _cleaned(documents if documents[1:] else documents[0], 0)
    except (ValueError, RecursionError):
        return None


def _cleaned(value: object, depth: int) -> Value:
    if isinstance(value, str):
        return value
    if depth > DEEPEST:
        raise RecursionError
    if isinstance(value, list):  # an empty item stays, since the places of the others can matter
        return [_cleaned(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _cleaned(item, depth + 1))}
    return "" if value is None else str(value).lower()


def _as_json(token: re.Match[str]) -> str:
    text = token[0]
    if token["string"]:
        closed = len(text) > 1 and text[-1] == text[0]
        inner = _ESCAPE.sub(lambda escape: _AS_JSON.get(escape[0], escape[0]), text[1:-1])
        return f'"{inner}"' if closed else "?"
    return _AS_JSON.get(text, json.dumps(text) if token["bare"] else "")
