"""Saving one conversation and its paid answers as they change, through outages and beside other tabs."""

import threading
from collections.abc import Mapping

from memories.conversation import Conversation
from memories.errors import ConflictError, StoreError
from memories.formats import Chat
from memories.models.journal import Entry, Journal, histories
from memories.stores.keeper import Keeper


class Saving:
    def __init__(self, keeper: Keeper, answers: Mapping[str, Entry] | None = None) -> None:
        self.keeper = keeper
        self.behind = False  # the store is down, and some changes are only in memory
        self.forked = False
        self.deleted = False  # here or in another tab; nothing is written again
        self.conversation, self._is_own = Conversation(), False
        self._histories: list[str] | None = None
        self._lock = threading.RLock()
        self.journal = Journal(answers)
        self.journal.on_entry = self.save_answers

    @property
    def name(self) -> str | None:
        return self.keeper.name if self.keeper.is_stored and not self.deleted else None

    def answers(self) -> dict[str, Entry]:
        """Those to the conversation as it stands."""
        with self._lock:
            if self._histories is None and self.journal.entries():
                self._histories = histories(self.conversation.turns)
            return self.journal.entries(self._histories or [])

    def follow(self, conversation: Conversation, is_own: bool) -> None:
        """A bundled conversation is not the visitor's own, and is saved only for its paid answers."""
        with self._lock:
            self.conversation, self._is_own, self._histories = conversation, is_own, None

    def save(self) -> None:
        """While the store is down nobody waits for it here; `catch_up` keeps trying."""
        if not self.behind:
            self.catch_up()

    def save_answers(self) -> None:
        """An answer can arrive late. It must not bring back what was since deleted or changed."""
        if self.behind or not self.journal.entries():
            return
        with self._lock:
            try:
                if not self.keeper.changed_elsewhere():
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
                if not self.keeper.changed_elsewhere():
                    return None
                chat = self.keeper.load()
            except StoreError:
                self.behind = True
                return None
            self.deleted = chat is None
            if chat and chat.conversation.redact and not self.conversation.redact:
                self.journal.replace_all(chat.journal)
            elif chat:
                self.journal.merge(chat.journal)
            return chat

    def _write(self) -> None:
        if self.deleted:
            return
        conversation, answers, keeper = self.conversation, self.answers(), self.keeper
        has_text = conversation.turns or (
            keeper.is_stored and (conversation.notes or conversation.system)
        )
        if not (has_text and (self._is_own or answers)):
            if keeper.is_stored:  # all that made it worth saving was undone
                keeper.store.delete(keeper.owner, keeper.name)
                self.keeper = Keeper(keeper.store, keeper.owner, keeper.name)
            return
        try:
            keeper.save(conversation, answers)
        except ConflictError:
            # Both versions survive: this one goes on under a new name.
            self.keeper, self.forked = Keeper(keeper.store, keeper.owner), True
            self.keeper.save(conversation, answers)
