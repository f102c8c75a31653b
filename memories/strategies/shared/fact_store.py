"""Dated facts and the log of their changes. A fact that stops being true is marked, never erased."""

from dataclasses import dataclass
from datetime import date

from memories.context import Change
from memories.conversation import Turn
from memories.language.words import fold
from memories.models.fact_request import Edit


@dataclass(eq=False)
class StoredFact:
    id: str
    text: str
    turn: int  # when it was said
    day: date | None
    retired_turn: int | None = None  # when it stopped being true
    retired_day: date | None = None
    replaced_by: str | None = None  # the id of the fact that took its place

    @property
    def current(self) -> bool:
        return self.retired_turn is None


@dataclass(frozen=True)
class LogEntry:
    turn: int
    day: date | None
    change: Change


class FactStore:
    def __init__(self) -> None:
        self.facts: list[StoredFact] = []
        self.log: list[LogEntry] = []
        self.by_id: dict[str, StoredFact] = {}
        self._current: dict[str, StoredFact] = {}  # by wording

    def apply(self, edit: Edit, new_id: str, turn: Turn) -> None:
        """An update of no known fact adds one. What is known already is not added again."""
        old = self.by_id.get(edit.id)
        old = old if old and old.current else None
        new = self._current.get(_wording(edit.text))
        if new and new is old:
            return  # it is only repeated
        if new and new.turn < turn.number:
            old = None  # small models repeat a known fact under the id of another
        if edit.text and not new:
            new = StoredFact(new_id, edit.text, turn.number, turn.day)
            self.facts.append(new)
            self._current[_wording(new.text)] = new
            if not old:
                self.log.append(LogEntry(turn.number, turn.day, Change("added", new.text)))
        if new:
            self.by_id[new_id] = new
        if old and old is not new:
            old.retired_turn, old.retired_day = turn.number, turn.day
            old.replaced_by = new.id if new else None
            del self._current[_wording(old.text)]
            change = Change("updated", new.text, old.text) if new else Change("retired", old.text)
            self.log.append(LogEntry(turn.number, turn.day, change))


def _wording(text: str) -> str:
    return fold(text).rstrip(".!。")
