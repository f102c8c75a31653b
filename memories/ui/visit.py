"""One browser tab: its conversation, the lanes that play it, and the key if one was given."""

import threading
import time
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from memories import limits
from memories.comparison import Assistant, Comparison
from memories.comparison.comparison import CALLS_WITHOUT_ASKING
from memories.conversation import Conversation, ModelChoice, common_start
from memories.errors import StoreError
from memories.formats import Chat, Found
from memories.models.endpoint import Endpoint
from memories.models.journal import Journal
from memories.phrases import say
from memories.redaction import redacted
from memories.stores.keeper import Keeper
from memories.ui.feed import Feed
from memories.ui.host import Host
from memories.ui.hosting import Policy
from memories.ui.runner import Runner, paced
from memories.ui.saving import Saving

# Changing one of these makes a bundled conversation the visitor's own.
CONTENT = ("turns", "facts", "notes", "system", "redact", "toolkit")


class Visit:
    def __init__(self, host: Host, policy: Policy, visitor: str, language: str) -> None:
        self.host, self.policy, self.visitor, self.language = host, policy, visitor, language
        self.lock = threading.RLock()  # one action at a time
        self.seen = time.monotonic()
        self.version = 0
        self.feed, self.feed_lock, self.updates_sent = Feed(language), threading.Lock(), 0
        self.scenario: str | None = None  # while a bundled conversation is as it came
        self.lesson: str | None = None
        self.saving: Saving | None = None
        self.connection: tuple[ModelChoice, Endpoint] | None = None
        self.calls_asked: int | None = None  # a paid replay that waits for a yes
        self.sweep: dict[str, Any] | None = None
        self.upload: list[Found] = []  # a file with several chats, until one is picked
        self.uploaded = 0.0
        self._versions = count(1)
        self.runner = Runner(
            Comparison(Conversation(), Assistant(host.kit)), self.touch, self._lane_finished
        )

    @property
    def comparison(self) -> Comparison:
        return self.runner.comparison

    @property
    def conversation(self) -> Conversation:
        return self.comparison.conversation

    def touch(self) -> None:
        self.version = next(self._versions)

    def open(self, chat: Chat, keeper: Keeper | None = None, scenario: str | None = None) -> None:
        """Put another conversation on the page. It is not saved until it is changed."""
        conversation = redacted(chat.conversation)
        connection = self.connection
        if connection and conversation.model not in (None, connection[0]):
            connection = None  # its answers came from another model, and stay that model's
        if connection:
            conversation = replace(conversation, model=connection[0])
        journal = Journal(chat.journal if conversation.turns == chat.conversation.turns else None)
        self.policy.admit(conversation)
        comparison = Comparison(conversation, self._assistant(conversation, connection, journal))
        if self.saving and self.saving.behind:
            self.host.unsaved.add(self.saving)
        self.saving = Saving(keeper, journal, conversation) if keeper else None
        self.connection, self.scenario, self.lesson, self.sweep = connection, scenario, None, None
        self.upload = []
        if connection:
            self.start_saving(comparison)  # nothing is written until something is paid for
        self.play(comparison)

    def change(self, **changes: Any) -> None:
        """The one way that a conversation changes. It is saved before anything is shown."""
        earlier, before, assistant = self.comparison, self.conversation, self.comparison.assistant
        after = redacted(replace(before, **changes), already=before)
        self.policy.admit(after)
        endpoint = self.connection[1] if self.connection else None
        new_speaker = after.model != assistant.model or endpoint is not assistant.endpoint
        if new_speaker or after.redact != before.redact:  # either way every lane replays
            assistant = self._assistant(after, self.connection, assistant.journal)
        comparison = Comparison(after, assistant, earlier)

        content_changed = not changes.keys().isdisjoint(CONTENT)
        if content_changed or after.model:
            self.start_saving(comparison)
        if content_changed:
            self.sweep = self.scenario = None
        same = common_start(before.turns, after.turns)
        if same < len(before.turns):
            assistant.journal.set_aside_from(same + 1)
        if any(
            getattr(after, name) != getattr(before, name) for name in ("notes", "system", "redact")
        ):
            assistant.journal.set_aside_from(0)
        if self.saving:
            self.saving.save(after)
        same_lanes = set(comparison.lanes) <= set(earlier.lanes) and not self.runner.paused
        self.play(comparison, cheap=same_lanes and len(after.turns) - 1 <= same)

    def start_saving(self, comparison: Comparison) -> None:
        if self.saving is None and comparison.conversation.turns:
            self.check_room()
            keeper = Keeper(self.host.store, self.visitor)
            self.saving = Saving(keeper, comparison.assistant.journal, comparison.conversation)

    def _lane_finished(self) -> None:
        """A replay can bring back answers that were set aside."""
        if self.saving and self.conversation.model:
            self.saving.save_answers()

    def check_room(self) -> None:
        with suppress(StoreError):
            saved = len(self.host.store.heads(self.visitor))
            limits.check(saved + 1, self.policy.saved, say("Saved conversations"))

    def join_other_tabs(self) -> bool:
        """Take in what another tab has saved. Returns whether that makes a difference."""
        if not (self.saving and (chat := self.saving.from_another_tab())):
            return False
        before, after = self.conversation, chat.conversation
        if self.connection and self.connection[0] != after.model:
            self.connection = None
        assistant = self.comparison.assistant
        if after.model != before.model:
            assistant = self._assistant(after, None, assistant.journal)
        self.play(Comparison(after, assistant, self.comparison))
        return any(getattr(before, name) != getattr(after, name) for name in (*CONTENT, "lanes"))

    def close(self) -> None:
        self.runner.play(paused=True)
        self.connection = self.sweep = None
        if self.saving and self.saving.behind:
            self.host.unsaved.add(self.saving)

    def _assistant(
        self,
        conversation: Conversation,
        connection: tuple[ModelChoice, Endpoint] | None,
        journal: Journal,
    ) -> Assistant:
        endpoint = connection[1] if connection else None
        return Assistant(
            self.host.kit, conversation.model, endpoint, journal, waits_for_embedder=False
        )

    def play(self, comparison: Comparison, cheap: bool = False) -> None:
        assistant = comparison.assistant
        calls = comparison.calls_needed(paced) if assistant.pays and not cheap else 0
        self.calls_asked = calls if calls > CALLS_WITHOUT_ASKING else None
        if assistant.endpoint:
            assistant.endpoint.try_again()
        self.runner.play(comparison, paused=self.calls_asked is not None)
