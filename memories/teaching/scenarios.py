"""The bundled conversations. They are data files: nothing in the code knows them."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from memories.comparison import Assistant, Comparison
from memories.conversation import Conversation, Turn
from memories.errors import FormatError
from memories.formats import Chat, scenario
from memories.formats.json_yaml import yaml_document
from memories.models.model_set import ModelSet
from memories.models.saved_answers import SavedAnswers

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


def recording_path(name: str) -> Path:
    """Where a scenario's `model` and `model_calls` are, if a model's answers were recorded."""
    return FOLDER / "recordings" / f"{name}.yaml"


def load(name: str, language: str = "en") -> Conversation:
    return chat(name, language).conversation


@cache
def chat(name: str, language: str = "en") -> Chat:
    """The scenario together with its recording."""
    if name not in names():
        raise FormatError(
            "There is no file or bundled scenario named “{name}”. The scenarios: {known}.",
            name=name[:200],
            known=", ".join(names()),
        )
    paths = filter(Path.exists, [FOLDER / language / f"{name}.yaml", recording_path(name)])
    source = "\n".join(path.read_text("utf-8") for path in paths)
    return replace(scenario.read(yaml_document(source)), format="")


def replay(recorded: Chat, models: ModelSet | None = None) -> Comparison:
    """A comparison, not run yet, that has the chat's saved answers and calls no model."""
    conversation, answers = recorded.conversation, SavedAnswers(recorded.saved_answers)
    assistant = Assistant(
        models or ModelSet(), conversation.model, None, answers, masks=conversation.redact
    )
    return Comparison(conversation, assistant)


def small_talk(language: str, conversation: Conversation, count: int = 5) -> list[Turn]:
    """The next turns of filler, carrying on from those that the conversation already has."""
    lines = [Turn(user, assistant) for user, assistant in _index()["small_talk"][language]]
    known = {line.user for line in lines}
    used = sum(turn.user in known for turn in conversation.turns)
    return [lines[(used + offset) % len(lines)] for offset in range(count)]
