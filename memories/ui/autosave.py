"""Saving one conversation and its paid answers as they change, through outages and beside other tabs."""

import threading
from collections.abc import Mapping

from memories.conversation import Conversation
from memories.errors import ConflictError, StoreError
from memories.formats import Chat
from memories.models.saved_answers import Entry, SavedAnswers, histories
from memories.stores.conversation_log import ConversationLog


class Autosave:
    def __init__(self, log: ConversationLog, answers: Mapping[str, Entry] | None = None) -> None:
        self.log = log
        self.behind = False  # the store is down, and some changes are only in memory
        self.forked = False
        self.deleted = False  # here or in another tab; nothing is written again
        self.conversation = Conversation()
        self._recording: Mapping[str, Entry] | None = {}
        self._histories: list[str] | None = None
        self._lock = threading.RLock()
        self.saved_answers = SavedAnswers(answers)
        self.saved_answers.on_entry = self.save_answers

    @property
    def name(self) -> str | None:
        return self.log.name if self.log.is_stored and not self.deleted else None

    def answers(self) -> dict[str, Entry]:
        """Those to the conversation as it stands."""
        with self._lock:
            if self._histories is None and self.saved_answers.entries():
                self._histories = histories(self.conversation.turns)
            return self.saved_answers.entries(self._histories or [])

    def follow(self, conversation: Conversation, recording: Mapping[str, Entry] | None) -> None:
        """A bundled conversation has a `recording`, if only an empty one. It is not the visitor's
        own, and is saved only for the answers that they paid for."""
        with self._lock:
            self.conversation, self._recording, self._histories = conversation, recording, None

    def save(self) -> None:
        """While the store is down nobody waits for it here; `catch_up` keeps trying."""
        if not self.behind:
            self.catch_up()

    def save_answers(self) -> None:
        """An answer can arrive late. It must not bring back what was since deleted or changed."""
        if self.behind or not self.saved_answers.entries():
            return
        with self._lock:
            try:
                if not self.log.changed_elsewhere():
                    self.catch_up()
            except StoreError:
                self.behind = True

    def catch_up(self) -> None:
        with self._lock:
            try:
                self._write()
                self.behind = False
            except StoreError:
                self.behind = True

    def from_another_tab(self) -> Chat | None:
        """The conversation as someone else has left it, if they have changed it."""
        if self.behind or not self.name:
            return None
        with self._lock:
            try:
                if not self.log.changed_elsewhere():
                    return None
                chat = self.log.load()
            except StoreError:
                self.behind = True
                return None
            self.deleted = chat is None
            if chat and chat.conversation.redact and not self.conversation.redact:
                self.saved_answers.replace_all(chat.saved_answers)
            elif chat:
                self.saved_answers.merge(chat.saved_answers)
            return chat

    def _write(self) -> None:
        if self.deleted:
            return
        conversation, answers, log = self.conversation, self.answers(), self.log
        has_text = conversation.turns or (
            log.is_stored and (conversation.notes or conversation.system)
        )
        recorded = [entry.completion.text for entry in (self._recording or {}).values()]
        has_paid = any(entry.completion.text not in recorded for entry in answers.values())
        if not (has_text and (self._recording is None or has_paid)):
            if log.is_stored:  # all that made it worth saving was undone
                log.store.delete(log.owner, log.name)
                self.log = ConversationLog(log.store, log.owner, log.name)
            return
        try:
            log.save(conversation, answers)
        except ConflictError:
            # Both versions survive: this one goes on under a new name.
            self.log, self.forked = ConversationLog(log.store, log.owner), True
            self.log.save(conversation, answers)
