"""Memory specs: `window:k=3`, `keyword:words=name|birthday`, `combined:of=window(k=2)|vector`."""

import json
import re
from collections.abc import Mapping
from typing import Any, get_origin

from memories import limits
from memories.errors import SpecError
from memories.phrases import say
from memories.strategies.base import Memory
from memories.strategies.shared.declaration import REGISTRY

# A quote opens only where a value starts, so the apostrophe in `words=don't` is plain text.
_QUOTED = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_TOKEN = re.compile(rf"""(?:^|(?<=[=|]))\s*(?:{_QUOTED})|.""", re.DOTALL)
_NAMED = re.compile(r"([^:：(]*)(?:[:：](.*)|\((.*)\))?", re.DOTALL)


def create(spec: str, **options: Any) -> Memory:
    """The memory that a spec describes. Options are `llm`, `embeddings`, or further settings."""
    strategy, settings = parse(spec)
    return strategy(**settings | options)


def parse(spec: str) -> tuple[type[Memory], dict[str, Any]]:
    limits.check(len(spec), limits.SPEC_CHARACTERS, say("Characters in a memory spec"))
    if not (match := _NAMED.fullmatch(spec.strip())):
        raise SpecError("A bracket is not closed in: {text}", text=spec)
    strategy = strategy_named(match[1].strip())
    texts: dict[str, str] = {}
    for assignment in _split(match[2] or match[3] or "", ","):
        key, equals, value = assignment.partition("=")
        key = key.strip().lower()
        if not equals:
            raise SpecError(
                "Write each setting as key=value, and quote a value with punctuation: {text}",
                text=assignment,
            )
        if key in texts:
            raise SpecError("The setting {key} is given twice.", key=key)
        texts[key] = value
    return strategy, strategy.checked(
        {key: _value(text, is_list(strategy, key)) for key, text in texts.items()}
    )


def strategy_named(name: str) -> type[Memory]:
    if strategy := REGISTRY.get(name) or REGISTRY.get(name.lower()):
        return strategy
    raise SpecError(
        "There is no memory named “{name}”. Choose from: {known}.",
        name=name[:80],
        known=", ".join(REGISTRY),
    )


def write(strategy: type[Memory], settings: Mapping[str, Any], nested: bool = False) -> str:
    """The spec for these settings: the first of them, and any that differ from their default."""
    fields = strategy.Settings.model_fields
    listed = ",".join(
        f"{key}={_text(value)}"
        for index, (key, value) in enumerate(strategy.checked(dict(settings)).items())
        if value is not None and (index == 0 or value != fields[key].default)
    )
    if not listed:
        return strategy.name
    return f"{strategy.name}({listed})" if nested else f"{strategy.name}:{listed}"


def is_known(memory: str) -> bool:
    try:
        parse(memory)
    except SpecError:
        return False
    return True


def within_budget(memory: str, budget: int | None) -> str:
    strategy, settings = parse(memory)
    if budget is not None and "max_tokens" in settings:
        settings["max_tokens"] = budget
    return write(strategy, settings)


def is_list(strategy: type[Memory], key: str) -> bool:
    field = strategy.Settings.model_fields.get(key)
    return field is not None and get_origin(field.annotation) in (tuple, list)


def _split(text: str, separator: str) -> list[str]:
    """Split outside quotes and brackets."""
    parts, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token == "(") - (token == ")")
        if token == separator and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    if depth:
        raise SpecError("A bracket is not closed in: {text}", text=text)
    return [part.strip() for part in parts if part.strip()]


def _value(text: str, as_list: bool) -> str | list[str]:
    return [_unquote(item) for item in _split(text, "|")] if as_list else _unquote(text.strip())


def _unquote(text: str) -> str:
    if not text.startswith(('"', "'")):
        return text
    if not re.fullmatch(_QUOTED, text, re.DOTALL):
        raise SpecError("A quote is not closed in: {text}", text=text)
    try:
        return text[1:-1] if text[0] == "'" else str(json.loads(text, strict=False))
    except ValueError:
        raise SpecError("Write a backslash twice inside quotes: {text}", text=text) from None


def _text(value: object) -> str:
    if isinstance(value, tuple | list):
        return "|".join(map(_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    # A part of a combined memory, such as window(k=2), reads better bare.
    bare = re.fullmatch(r"[\w*.-]+(\([\w*.,|=-]*\))?", str(value))
    return str(value) if bare else json.dumps(value, ensure_ascii=False)
