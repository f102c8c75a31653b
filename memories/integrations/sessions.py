"""A memory for each session id, optionally kept in a store."""

import logging
import os
import threading
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from cachetools import LRUCache

from memories.context import Context
from memories.conversation import Conversation, Turn
from memories.errors import ConflictError, LimitError, ModelError, SpecError
from memories.formats import scenario, values
from memories.language.thinking import without_thinking
from memories.models.completion import Completion
from memories.models.journal import Journal, Slot, fingerprint
from memories.models.rewrite import Rewrite, spoken
from memories.phrases import say
from memories.redaction import redact, redact_turn
from memories.stores import Store, open_store
from memories.stores.keeper import Keeper
from memories.strategies import Memory, create

SESSIONS_IN_MEMORY = 1000  # with a store; the others are read back when they return

SessionId = str | int | UUID

_log = logging.getLogger("memories")


class _Session:
    def __init__(self, pattern: Memory, keeper: Keeper | None) -> None:
        self.pattern, self.keeper = pattern, keeper
        self.lock = threading.RLock()
        self._start(())

    def _start(self, turns: tuple[Turn, ...], journal: Journal | None = None) -> None:
        self.turns, self.journal = turns, journal or Journal()
        kit = self.pattern.kit
        kit = kit if kit.built_in else kit.rewriting_with(self._rewrite)
        self.memory = type(self.pattern)(kit=kit, **self.pattern.settings)
        for turn in turns:
            self.memory.save(turn)

    def _rewrite(self, rewrite: Rewrite) -> str:
        """A model's summaries are stored with the turns, so that a restart pays for none again.
        So is a failure, as no text: the summaries after it follow from it."""

        def ask(_: object) -> Completion:
            try:
                return Completion(values.text(self.pattern.kit.rewrite(rewrite), say("Summary")))
            except (ModelError, LimitError) as error:
                _log.warning("%s", error)
                return Completion("")

        number = len(self.memory.turns)
        key = fingerprint(rewrite.prompt(), number)
        slot = Slot("library", number, key)
        done = self.journal.get(slot, key, lambda: [key]) or self.journal.once(slot, key, ask)
        return spoken(done.text)

    def refresh(self) -> None:
        if not (self.keeper and self.keeper.changed_elsewhere()):
            return
        chat = self.keeper.load()
        turns = chat.conversation.turns if chat else ()
        if not chat or turns[: len(self.turns)] != self.turns:
            self._start(turns, Journal(chat.journal if chat else None))
            return
        self.journal.merge(chat.journal)
        for turn in turns[len(self.turns) :]:
            self.memory.save(turn)
        self.turns = turns

    def save(self, turn: Turn) -> None:
        while not self._stored((*self.turns, turn)):
            self.refresh()
        self.turns = (*self.turns, turn)
        self.memory.save(turn)
        self._stored(self.turns)

    def _stored(self, turns: tuple[Turn, ...]) -> bool:
        with suppress(ConflictError):
            if self.keeper:
                self.keeper.save(Conversation(turns), self.journal.entries())
            return True
        return False


class Sessions:
    """`memory` is a spec, or a memory to copy the settings of. With no `store` and no
    `MEMORIES_STORE`, sessions last as long as this object."""

    def __init__(
        self,
        memory: str | Memory,
        *,
        store: Store | str | None = None,
        namespace: str = "default",
        redact: bool = False,
        **models: Any,
    ) -> None:
        if models and not isinstance(memory, str):
            raise SpecError(
                "Give {options} to the memory itself, or name the memory by a spec.",
                options=", ".join(models),
            )
        self._pattern = create(memory, **models) if isinstance(memory, str) else memory
        store = store or os.environ.get("MEMORIES_STORE")
        self.store = open_store(store) if store and isinstance(store, str) else store or None
        self._owner, self._redact = f"library:{namespace}", redact
        self._recent: MutableMapping[str, _Session] = (
            LRUCache(SESSIONS_IN_MEMORY) if self.store else {}
        )
        self._lock = threading.Lock()

    def recall(self, session_id: SessionId, query: str) -> Context:
        query = values.text(query, say("The message"))
        with self._session(session_id) as session:
            session.memory.tick(Turn(query, at=_now()))
            return session.memory.recall(redact(query) if self._redact else query)

    def save(self, session_id: SessionId, turn: Turn) -> None:
        turn = replace(
            turn,
            user=turn.user.strip() or ("" if turn.images else "(empty)"),
            assistant=without_thinking(turn.assistant or ""),
            at=turn.at or _now(),
        )
        turn = _as_stored(redact_turn(turn) if self._redact else turn)
        with self._session(session_id) as session:
            session.save(turn)

    def clear(self, session_id: SessionId) -> None:
        with self._lock:
            self._recent.pop(str(session_id), None)
        if self.store:
            self.store.delete(self._owner, str(session_id))

    @contextmanager
    def _session(self, session_id: SessionId) -> Iterator[_Session]:
        name = str(session_id)  # 17 and "17" are one session
        with self._lock:
            if (session := self._recent.get(name)) is None:
                keeper = Keeper(self.store, self._owner, name) if self.store else None
                session = self._recent[name] = _Session(self._pattern, keeper)
        with session.lock:
            session.refresh()
            yield session


def _as_stored(turn: Turn) -> Turn:
    """The turn as a store gives it back, so that a session is the same after a restart."""
    return scenario.read({"turns": [scenario.turn_document(turn)]}).conversation.turns[0]


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def session_id(config: Any) -> str:
    settings = (config or {}).get("configurable", {})
    for key in ("session_id", "thread_id"):
        if settings.get(key) not in (None, ""):
            return str(settings[key])
    raise SpecError("Say whose memory to use: put session_id in the config's “configurable”.")
