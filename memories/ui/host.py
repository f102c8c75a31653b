"""What all visits to one server share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from memories.models.model_set import ModelSet
from memories.stores import Store
from memories.teaching import lessons
from memories.teaching.lessons import Lesson
from memories.teaching.plugins import Plugin
from memories.ui.autosave import Autosave
from memories.ui.policy import Allowance


@dataclass
class Host:
    store: Store
    models: ModelSet = field(default_factory=ModelSet)
    allowance: Allowance = field(default_factory=Allowance)
    extra_lessons: dict[str, Lesson] = field(default_factory=dict)
    plugins: Sequence[Plugin] = ()
    # Conversations that were left while the store was down. They are still written when it returns.
    unsaved: set[Autosave] = field(default_factory=set)

    def lessons(self, language: str) -> dict[str, Lesson]:
        return lessons.bundled(language) | self.extra_lessons
