"""Keeps one conversation saved, writing only what has changed.

Each document in the log is part of a scenario file, with its format version. Read in order, their
turns and model calls add up, and any other key replaces the earlier value.
"""

import uuid
from collections.abc import Mapping
from typing import Any

from memories.conversation import Conversation
from memories.errors import ConflictError
from memories.formats import Chat, scenario
from memories.models.saved_answers import Entry
from memories.stores.base import DamagedError, Head, Store

# A change to any other setting may remove text, which must then leave the log too.
_APPENDED = {"facts", "lanes", "budget", "context_limit", "model", "toolkit"}


class ConversationLog:
    def __init__(self, store: Store, owner: str, name: str | None = None) -> None:
        self.store, self.owner, self.name = store, owner, name or uuid.uuid4().hex
        self._revision: str | None = None
        self._unconfirmed: set[str] = set()  # writes that failed, and may still have landed
        self._saved = Conversation()
        self._saved_calls: set[str] = set()

    def load(self) -> Chat | None:
        found = self.store.read(self.owner, self.name)
        merged: dict[str, Any] = {"turns": [], "model_calls": []}
        for document in found[1] if found else ():
            scenario.check_version(document)
            for key in ("turns", "model_calls"):
                merged[key] += document.pop(key, [])
            merged |= document
        chat = scenario.read(merged)
        self._revision, self._unconfirmed = found and found[0].revision, set()
        self._saved, self._saved_calls = chat.conversation, set(chat.saved_answers)
        return chat if found else None

    @property
    def is_stored(self) -> bool:
        return self._revision is not None

    def changed_elsewhere(self) -> bool:
        head = self.store.head(self.owner, self.name)
        return (head and head.revision) != self._revision

    def save(self, conversation: Conversation, calls: Mapping[str, Entry]) -> None:
        """Raises ConflictError, and writes nothing, if someone else has written since."""
        saved = self._saved
        settings, before = map(scenario.settings_document, (conversation, saved))
        changed = {
            key: settings.get(key)
            for key in settings | before
            if settings.get(key) != before.get(key)
        }
        afresh = (
            self._revision is None
            or conversation.turns[: len(saved.turns)] != saved.turns
            or not (changed.keys() <= _APPENDED and self._saved_calls <= calls.keys())
            or not set(saved.facts) <= set(conversation.facts)
        )
        if self._unconfirmed:
            head = self.store.head(self.owner, self.name)
            if head and head.revision not in {self._revision, *self._unconfirmed}:
                raise ConflictError
            self._revision, afresh = head.revision if head else None, True

        turns = conversation.turns[0 if afresh else len(saved.turns) :]
        new_calls = [key for key in calls if afresh or key not in self._saved_calls]
        if not (afresh or changed or turns or new_calls):
            return
        document = (settings if afresh else changed) | {
            "version": scenario.VERSION,
            "turns": [scenario.turn_document(turn) for turn in turns],
            "model_calls": [scenario.call_document(calls[key]) for key in new_calls],
        }
        head = Head(self.name, uuid.uuid4().hex, conversation.title[:200], len(conversation.turns))
        self._unconfirmed.add(head.revision)
        try:
            self.store.write(self.owner, head, document, self._revision, afresh)
        except DamagedError:
            if afresh:
                raise
            self.save(conversation, calls)  # after an unconfirmed write, it replaces the whole log
            return
        self._revision, self._unconfirmed = head.revision, set()
        self._saved, self._saved_calls = conversation, set(calls)
