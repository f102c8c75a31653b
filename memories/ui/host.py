"""What all visits to one server share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from memories.models.kit import Kit
from memories.plugins import Plugin
from memories.scenarios import lessons
from memories.scenarios.lessons import Lesson
from memories.stores import Store
from memories.ui.hosting import Allowance
from memories.ui.saving import Saving


@dataclass
class Host:
    store: Store
    kit: Kit = field(default_factory=Kit)
    allowance: Allowance = field(default_factory=Allowance)
    extra_lessons: dict[str, Lesson] = field(default_factory=dict)
    plugins: Sequence[Plugin] = ()
    # Conversations that were left while the store was down. They are still written when it returns.
    unsaved: set[Saving] = field(default_factory=set)

    def lessons(self, language: str) -> dict[str, Lesson]:
        return lessons.bundled(language) | self.extra_lessons
