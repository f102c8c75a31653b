"""The bundled conversations. They are data files: nothing in the code knows them."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from memories.conversation import Conversation, Turn
from memories.errors import FormatError
from memories.formats import scenario
from memories.formats.json_yaml import yaml_document

FOLDER = Path(__file__).parent.parent / "scenarios"


@cache
def _index() -> dict[str, Any]:
    index: dict[str, Any] = yaml.load((FOLDER / "index.yaml").read_bytes(), yaml.CBaseLoader)
    return index


def names() -> list[str]:
    """In the order of the picker. The page opens on the first."""
    return list(_index()["scenarios"])


def merged_lessons() -> dict[str, str]:
    """The names that old links use, each with the lesson that teaches it now."""
    return dict(_index()["merged_lessons"])


@cache
def load(name: str, language: str = "en") -> Conversation:
    if name not in names():
        raise FormatError(
            "There is no file or bundled scenario named “{name}”. The scenarios: {known}.",
            name=name[:200],
            known=", ".join(names()),
        )
    source = (FOLDER / language / f"{name}.yaml").read_text("utf-8")
    return scenario.read(yaml_document(source)).conversation


def small_talk(language: str, conversation: Conversation, count: int = 5) -> list[Turn]:
    """The next turns of filler, carrying on from those that the conversation already has."""
    lines = [Turn(user, assistant) for user, assistant in _index()["small_talk"][language]]
    known = {line.user for line in lines}
    used = sum(turn.user in known for turn in conversation.turns)
    return [lines[(used + offset) % len(lines)] for offset in range(count)]
