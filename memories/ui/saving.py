"""Saving a visit's conversation as it changes, through outages and beside other tabs."""

import threading

from memories.conversation import Conversation
from memories.errors import ConflictError, StoreError
from memories.formats import Chat
from memories.models.journal import Journal
from memories.stores.keeper import Keeper


class Saving:
    def __init__(self, keeper: Keeper, journal: Journal, conversation: Conversation) -> None:
        self.keeper = keeper
        self.behind = False  # the store is down, and some changes are only in memory
        self.forked = False
        self._journal, self._conversation = journal, conversation
        self._lock = threading.RLock()
        journal.on_entry = self.save_answers

    def save(self, conversation: Conversation) -> None:
        """While the store is down nobody waits for it here; `catch_up` keeps trying."""
        self._conversation = conversation
        if not self.behind:
            self.catch_up()

    def save_answers(self) -> None:
        """An answer can arrive late. It must not bring back what was since deleted or changed."""
        if self.behind or not self._journal.entries():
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
                if self.behind:
                    self.behind = False
                    self._write()  # whatever changed during the first write
            except StoreError:
                self.behind = True

    def from_another_tab(self) -> Chat | None:
        """The conversation as someone else has left it, if they have changed it."""
        if self.behind:
            return None
        with self._lock:
            try:
                chat = self.keeper.load() if self.keeper.changed_elsewhere() else None
            except StoreError:
                self.behind = True
                return None
            if chat:
                turns, self._conversation = self._conversation.turns, chat.conversation
                if chat.conversation.turns[: len(turns)] != turns:
                    self._journal.set_aside_from(0)  # the other tab has removed something
                self._journal.merge(chat.journal)
            return chat

    def _write(self) -> None:
        try:
            self.keeper.save(self._conversation, self._journal.entries())
        except ConflictError:
            # Both versions survive: this one goes on under a new name.
            self.keeper, self.forked = Keeper(self.keeper.store, self.keeper.owner), True
            self.keeper.save(self._conversation, self._journal.entries())
