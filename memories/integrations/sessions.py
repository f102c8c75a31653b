"""A memory for each session id, optionally kept in a store."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from cachetools import LRUCache

from memories.context import Context
from memories.conversation import Turn
from memories.errors import SpecError
from memories.formats import values
from memories.integrations.session_state import Session
from memories.phrases import say
from memories.settings import settings
from memories.stores import Store, open_store
from memories.stores.conversation_log import ConversationLog
from memories.strategies import Memory, create

SESSIONS_WITH_A_STORE = 1_000  # the others are read back when they return
SESSIONS_WITH_NO_STORE = 10_000  # the others are forgotten

SessionId = str | int | UUID

_log = logging.getLogger("memories")


class Sessions:
    """`memory` is a spec, or a memory to copy the settings of. With no `store` and no
    `MEMORIES_STORE`, only the `max_sessions` that were used last are remembered."""

    def __init__(
        self,
        memory: str | Memory,
        *,
        store: Store | str | None = None,
        namespace: str = "default",
        redact: bool = False,
        max_sessions: int | None = None,
        **models: Any,
    ) -> None:
        if models and not isinstance(memory, str):
            raise SpecError(
                "Give {options} to the memory itself, or name the memory by a spec.",
                options=", ".join(models),
            )
        if max_sessions is not None and not (isinstance(max_sessions, int) and max_sessions > 0):
            raise SpecError("max_sessions must be a whole number, at least 1.")
        self._pattern = create(memory, **models) if isinstance(memory, str) else memory
        store = store or settings().store
        self.store = open_store(store) if store and isinstance(store, str) else store or None
        self._owner, self._redact = f"library:{namespace}", redact
        self._recent: LRUCache[str, Session] = LRUCache(
            max_sessions or (SESSIONS_WITH_A_STORE if self.store else SESSIONS_WITH_NO_STORE)
        )
        self._lock = threading.Lock()

    def recall(self, session_id: SessionId, query: str) -> Context:
        query = values.text(query, say("The message"))
        with self.locked(session_id) as session:
            session.update()
            return session.recall(query)

    def save(self, session_id: SessionId, turn: Turn) -> None:
        with self.locked(session_id) as session:
            session.save(turn)

    def clear(self, session_id: SessionId) -> None:
        with self._lock:
            self._recent.pop(str(session_id), None)
        if self.store:
            self.store.delete(self._owner, str(session_id))

    @contextmanager
    def locked(self, session_id: SessionId) -> Iterator[Session]:
        name = str(session_id)  # 17 and "17" are one session
        with self._lock:
            if (session := self._recent.get(name)) is None:
                if not self.store and len(self._recent) == self._recent.maxsize:
                    _log.warning(
                        "%s",
                        say(
                            "The oldest session was forgotten. Add a store, or raise max_sessions."
                        ),
                    )
                log = ConversationLog(self.store, self._owner, name) if self.store else None
                session = self._recent[name] = Session(self._pattern, log, self._redact)
        with session.lock:
            yield session


def session_id(config: Any) -> str:
    settings = (config or {}).get("configurable", {})
    for key in ("session_id", "thread_id"):
        if settings.get(key) not in (None, ""):
            return str(settings[key])
    raise SpecError("Say whose memory to use: put session_id in the config's “configurable”.")
