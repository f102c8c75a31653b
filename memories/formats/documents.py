"""JSON, JSON Lines and YAML to plain data, within the limits on nesting and size."""

import json
import re
from decimal import Decimal
from typing import Any

import yaml

from memories import limits
from memories.errors import FormatError
from memories.formats.values import Null
from memories.phrases import say

_SPACE = re.compile(r"\s*")


def json_documents(source: str) -> list[Any]:
    """One document, or one to a line. Decimals keep `1.50` as it was typed."""
    decoder = json.JSONDecoder(parse_float=Decimal, strict=False)
    documents, position = [], 0
    try:
        while (position := _SPACE.match(source, position).end()) < len(source):  # type: ignore[union-attr]
            document, position = decoder.raw_decode(source, position)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise FormatError(
            "The JSON is broken at line {line}, column {column}: {why}.",
            line=error.lineno,
            column=error.colno,
            why=error.msg,
        ) from None
    except ValueError as error:  # a number of thousands of digits
        raise FormatError("The JSON cannot be read: {why}", why=str(error)[:80]) from None
    return documents


class _Loader(yaml.CBaseLoader):
    """Reads every scalar as the text that was typed: 012345, 14:30, no."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise FormatError(
                    "Line {line}: “{key}” is given twice. Is a dash missing before it?",
                    line=key.start_mark.line + 1,
                    key=key.value,
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


_Loader.add_implicit_resolver("null", re.compile(r"^(?:~|null|Null|NULL)$"), list("~nN"))
_Loader.add_constructor("null", lambda _, node: Null(node.value))


def yaml_document(source: str) -> Any:
    try:
        _inspect(source)
        return yaml.load(source, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise FormatError(
            "The YAML is broken at line {line}: {why}. Text with a colon in it needs quotes.",
            line=mark.line + 1 if mark else 1,
            why=getattr(error, "problem", None) or getattr(error, "reason", ""),
        ) from None


def _inspect(source: str) -> None:
    """Refuse, before anything is built, what would overflow the stack or unfold without end."""
    lines = re.split("\n|\x85|\u2028|\u2029", source)
    size = 0
    anchored: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(source, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
            limits.check(len(opened), limits.NESTING, say("Levels of nesting"))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, size_before = opened.pop()
            anchored[anchor] = size - size_before
        elif isinstance(event, yaml.AliasEvent):
            size += anchored.get(event.anchor, 0)
            limits.check(
                size,
                len(source) + limits.ALIASED_CHARACTERS,
                say("Characters once YAML aliases are filled in"),
            )
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = len(event.value) + 1
            size += len(event.value) + 1
            end: Any = event.end_mark
            if not event.style and re.match(r" #\w", lines[end.line][end.column : end.column + 3]):
                raise FormatError(
                    "Line {line}: YAML would drop the text after #. Put the whole text in quotes.",
                    line=end.line + 1,
                )
