"""What the browser needs once for each language: its texts, and each strategy's guide and controls."""

from dataclasses import asdict
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from memories.phrases import Phrase, catalogue
from memories.settings import settings
from memories.strategies import REGISTRY, Memory


def vocabulary(language: str) -> dict[str, Any]:
    return {
        "language": language,
        "translations": catalogue(language),
        "strategies": {name: _strategy(strategy, language) for name, strategy in REGISTRY.items()},
        "tokenizer": settings().tokenizer,
    }


def lane_title(strategy: type[Memory], settings: dict[str, Any], language: str) -> str:
    whole = {
        key: int(value)
        for key, value in settings.items()
        if isinstance(value, float) and value.is_integer()
    }
    return Phrase(strategy.guide.title or strategy.name, tuple((settings | whole).items())).render(
        language
    )


def _strategy(strategy: type[Memory], language: str) -> dict[str, Any]:
    guide = {part: Phrase(text).render(language) for part, text in asdict(strategy.guide).items()}
    fields = strategy.Settings.model_fields
    defaults = {key: field.default for key, field in fields.items()}
    guide["title"] = lane_title(strategy, defaults, language)
    return guide | {"fields": [control(key, field, language) for key, field in fields.items()]}


def control(key: str, field: FieldInfo, language: str = "en") -> dict[str, Any]:
    kind, extra = field.annotation, field.json_schema_extra
    types = {kind, get_origin(kind), *get_args(kind)}
    by_type = [
        (Literal, "choice"),
        (tuple, "list"),
        (list, "list"),
        (bool, "switch"),
        (float, "decimal"),
        (int, "number"),
    ]
    named = extra.get("control") if isinstance(extra, dict) else ""
    bounds = {
        name: getattr(rule, name)
        for rule in field.metadata
        for name in ("ge", "le")
        if hasattr(rule, name)
    }
    return {
        "key": key,
        "label": Phrase(field.description or key).render(language),
        "control": named or next((name for each, name in by_type if each in types), "text"),
        "default": field.default,
        "choices": get_args(kind) if get_origin(kind) is Literal else (),
        "min": bounds.get("ge"),
        "max": bounds.get("le"),
    }
