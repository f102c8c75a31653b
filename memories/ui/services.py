"""What all sessions of one server share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from memories.errors import PlaygroundError
from memories.models.model_set import ModelSet
from memories.stores import Store
from memories.teaching import lessons, scenarios
from memories.teaching.lessons import Lesson
from memories.teaching.plugins import Plugin
from memories.ui.autosave import Autosave
from memories.ui.session_state import Bundled
from memories.ui.visitor_limits import Allowance


@dataclass
class Services:
    store: Store
    models: ModelSet = field(default_factory=ModelSet)
    allowance: Allowance = field(default_factory=Allowance)
    extra_lessons: dict[str, Lesson] = field(default_factory=dict)
    plugins: Sequence[Plugin] = ()
    # Conversations that were left while the store was down. They are still written when it returns.
    unsaved: set[Autosave] = field(default_factory=set)

    def lessons(self, language: str) -> dict[str, Lesson]:
        return lessons.bundled(language) | self.extra_lessons

    def lesson(self, name: str | None, language: str) -> Lesson:
        if name not in (known := self.lessons(language)):
            raise PlaygroundError("There is no such lesson.")
        return known[name]

    def bundled(self, name: str, language: str, is_lesson: bool) -> Bundled:
        lesson = self.lesson(name, language) if is_lesson else None
        chat = lesson.chat(language) if lesson else scenarios.chat(name, language)
        return Bundled(name, chat.conversation, chat.saved_answers)
