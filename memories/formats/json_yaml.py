"""JSON, JSON Lines and YAML to plain data, within the limits on nesting and size."""

import json
import re
from decimal import Decimal
from typing import Any

import yaml

from memories import limits
from memories.errors import FormatError, LimitError
from memories.formats.values import Null
from memories.phrases import say

_MAX_DIRECTIVES = 100  # the parser compares each with all the others

# YAML takes this for text, not for a key.
MISTYPED_KEY = re.compile(r"(?:title|system|user|assistant|question|answer)(?:：|:[^ \t\n])")
_MARGIN = re.compile(r"[ -]{0,40}")
_CONTENT = re.compile(r"(?:\s++|//.*+)*+(.)")  # the next character after space and comments


def too_deep() -> LimitError:
    return LimitError("The file is nested more than {levels} levels deep.", levels=limits.NESTING)


def json_documents(source: str) -> list[Any]:
    """One document, or one to a line. Decimals keep `1.50` as it was typed."""
    decoder = json.JSONDecoder(parse_float=Decimal, strict=False)
    documents, position = [], 0
    try:
        while content := _CONTENT.match(source, position):
            document, position = decoder.raw_decode(source, content.start(1))
            documents.append(document)
    except json.JSONDecodeError as error:
        raise FormatError(
            "The JSON is broken at line {line}, column {column}: {why}.",
            line=error.lineno,
            column=error.colno,
            why=error.msg,
        ) from None
    except (ValueError, ArithmeticError):
        raise FormatError("The JSON holds a number that is too large to read.") from None
    _check_nesting(documents)
    return documents


def _check_nesting(level: list[Any]) -> None:
    depth = 0
    while level := [value for value in level if isinstance(value, dict | list)]:
        depth += 1
        if depth > limits.NESTING:
            raise too_deep()
        level = [
            inner
            for value in level
            for inner in (value.values() if isinstance(value, dict) else value)
        ]


class _Loader(yaml.CBaseLoader):
    """Reads every scalar as the text that was typed: 012345, 14:30, no."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise FormatError(
                    "Line {line}: “{key}” is given twice. Is a dash missing before it?",
                    line=key.start_mark.line + 1,
                    key=str(key.value)[:40],
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


_Loader.add_implicit_resolver("null", re.compile(r"^(?:~|null|Null|NULL)$"), list("~nN"))
_Loader.add_constructor("null", lambda _, node: Null(node.value))


def yaml_document(source: str) -> Any:
    try:
        _inspect(source)
        return yaml.load(source, _Loader)
    except yaml.reader.ReaderError as error:
        raise FormatError(
            "Line {line} holds a control character, which YAML does not allow.",
            line=source.encode().count(b"\n", 0, error.position) + 1,
        ) from None
    except yaml.MarkedYAMLError as error:
        if "nesting" in str(error.problem):  # the parser looks ahead, and met its own limit first
            raise too_deep() from None
        line = error.problem_mark.line if error.problem_mark else 0
        lines = ["", *re.split("[\n\x85\u2028\u2029]", source), ""]
        above, here = lines[line : line + 2]
        if MISTYPED_KEY.match(above.lstrip(" -")):
            raise _mistyped_key(line) from None
        if re.match(r" *[\t\xa0\u3000]", here):
            raise FormatError(
                "Line {line} is indented with a tab or a special space. YAML needs plain spaces.",
                line=line + 1,
            ) from None
        raise FormatError(
            "The YAML is broken at line {line}: {why}. Text with a colon in it needs quotes.",
            line=line + 1,
            why=error.problem,
        ) from None


def _inspect(source: str) -> None:
    """Refuse, before anything is built, what would overflow the stack or unfold without end."""
    limits.check(source.count("%TAG"), _MAX_DIRECTIVES, say("YAML directives"))
    size = 0
    anchored: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for count, event in enumerate(yaml.parse(source, _Loader)):
        if count > limits.YAML_VALUES:
            limits.check(count, limits.YAML_VALUES, say("Values in the YAML"))
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
            if len(opened) > limits.NESTING:
                raise too_deep()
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
            if not event.style:
                _check_unquoted(source, event.start_mark, event.end_mark)


def _check_unquoted(source: str, start: Any, end: Any) -> None:
    """Two slips that YAML would accept, and read as something else."""
    if re.match(r" #\w", source[end.index : end.index + 3]):
        raise FormatError(
            "Line {line}: YAML would drop the text after #. Put the whole text in quotes.",
            line=end.line + 1,
        )
    if MISTYPED_KEY.match(source, start.index) and _MARGIN.fullmatch(
        source, start.index - start.column, start.index
    ):
        raise _mistyped_key(start.line + 1)


def _mistyped_key(line: int) -> FormatError:
    return FormatError("Line {line}: a key ends with a plain colon and a plain space.", line=line)
