"""Sentences for people, kept apart from their values so that they can be translated.

The English text in the code is the key into `translations/zh.yaml`.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "zh")

# "{count} turn(s)" takes its plural from the value before it.
_SLOT = re.compile(r"\{(\w+)\}(?:([^{}]*?)\(s\))?")


@dataclass(frozen=True, slots=True)
class Phrase:
    template: str
    values: tuple[tuple[str, object], ...] = ()

    def render(self, language: str = "en") -> str:
        values = dict(self.values)

        def fill(slot: re.Match[str]) -> str:
            value = values.get(slot[1], slot[0])
            text = value.render(language) if isinstance(value, Phrase) else str(value)
            return text if slot[2] is None else text + slot[2] + ("" if value == 1 else "s")

        return _SLOT.sub(fill, catalogue(language).get(self.template, self.template))

    def __str__(self) -> str:
        return self.render()


def say(template: str, /, **values: object) -> Phrase:
    return Phrase(template, tuple(values.items()))


@cache
def catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    import yaml

    path = Path(__file__).parent / "translations" / f"{language}.yaml"
    entries: dict[str, str] = yaml.load(path.read_bytes(), yaml.CBaseLoader)
    return entries
