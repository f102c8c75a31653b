"""A visitor's work, and the description of it from which a page comes back.

The browser keeps the description, adds its turn and its draft, and hands it back after a reload, a
language switch, a long pause or a restart. A link is turned into one too. It never holds a key.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from memories.conversation import Conversation
from memories.formats import scenario
from memories.models.saved_answers import Entry
from memories.ui.autosave import Autosave

# A change to one of these makes a bundled conversation the visitor's own.
CONTENT = ("turns", "facts", "notes", "system", "toolkit")
SETTINGS = ("lanes", "budget", "context_limit", "redact", "model", "pricing")


class LessonProgress(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    guess: int | None = Field(default=None, ge=0, le=100)
    revealed: bool = False  # the conversation has played to its end since the guess
    solved: tuple[str, int] | None = None  # with which memory, and in how many tokens


class Description(BaseModel):
    """At most one of the first four names the conversation. With none, the page opens as it does
    for a newcomer."""

    saved: str | None = None
    shared: str | None = None
    scenario: str | None = None  # or the lesson's name, where the conversation is a lesson's
    blank: bool = False
    lesson: LessonProgress | None = None
    settings: dict[str, Any] = {}  # as in a scenario file, where they differ from what is named


@dataclass(frozen=True)
class Bundled:
    name: str
    conversation: Conversation  # as it came
    recording: Mapping[str, Entry]  # the answers that came with it


@dataclass(frozen=True)
class Work:
    """All that one step of undo brings back."""

    conversation: Conversation
    autosave: Autosave
    bundled: Bundled | None = None  # until its content is changed
    lesson: LessonProgress | None = None

    def changed_settings(self) -> dict[str, Any]:
        """With no turns nothing is saved, so then the notes and the like are described too."""
        start = self.bundled.conversation if self.bundled else Conversation()
        names = SETTINGS if self.conversation.turns else SETTINGS + CONTENT[1:]
        document = scenario.settings_document(self.conversation)
        return {
            name: document.get(name)
            for name in names
            if getattr(self.conversation, name) != getattr(start, name)
        }

    def described(self) -> Description:
        saved = self.autosave.name
        name = self.bundled.name if self.bundled and not saved else None
        return Description(
            saved=saved,
            scenario=name,
            blank=not (saved or name),
            lesson=self.lesson,
            settings=self.changed_settings(),
        )


def read_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """They come from a browser, so they are checked as a file's would be."""
    names = [name for name in SETTINGS + CONTENT[1:] if name in settings]
    read = scenario.read({name: settings[name] for name in names}).conversation
    return {name: getattr(read, name) for name in names}
