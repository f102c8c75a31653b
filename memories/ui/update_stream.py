"""The updates that one browser tab receives: when the next is due, and what it holds."""

import asyncio
import threading
import time
from itertools import count
from typing import TYPE_CHECKING

from memories.models.embedder import LocalEmbedder
from memories.ui.update_encoder import Json, UpdateEncoder

if TYPE_CHECKING:
    from memories.ui.session import Session

QUIET_SECONDS = 20  # a wait with no change returns after this long
GATHER_SECONDS = 0.1  # changes this close together travel as one update
MOST_TEXTS = 500_000  # after this many, the stream starts again and drops those no longer used


class UpdateStream:
    def __init__(self, session: "Session") -> None:
        self.sent = 0
        self._session = session
        self._encoder = UpdateEncoder(session.language)
        self._changes, self._last_change = count(1), 0
        self._lock = threading.Lock()  # two requests must not use the encoder at once

    def notify(self) -> None:
        """Any thread may say that something has changed."""
        self._last_change = next(self._changes)

    def reset(self) -> None:
        with self._lock:
            self.sent = -1  # no browser has had this one, so the next starts afresh
            self._encoder = UpdateEncoder(self._session.language)

    async def next(self, received: object, version: object) -> Json:
        """Wait until there is more than the browser's `version`, and return all that is new."""
        started = time.monotonic()
        while self._expects_more() and (waited := time.monotonic() - started) < QUIET_SECONDS:
            gathering = waited < GATHER_SECONDS
            if self._version() != version and not (gathering and self._session.is_working):
                break
            await asyncio.sleep(0.002 if gathering else 0.03)
        return await asyncio.to_thread(self._encode, received)

    def _encode(self, received: object) -> Json:
        session = self._session
        with self._lock:
            if fresh := received != self.sent or len(self._encoder) > MOST_TEXTS:
                self._encoder = UpdateEncoder(session.language)
            self.sent += 1
            # Read first: whatever happens while the update is built must count as new again.
            ahead = {"version": self._version(), "more": self._expects_more()}
            update = self._encoder.update(
                session.comparison,
                status=self._status(),
                work=session.work.described().model_dump(),
                sweep=session.sweep.result(session.language),
                logs=session.logs.status(session.language),
            )
            return update | ahead | {"fresh": fresh, "number": self.sent}

    def _version(self) -> str:
        return f"{self._last_change} {self._embedder_status()}"

    def _expects_more(self) -> bool:
        """Whether anything can change without the visitor doing something."""
        session = self._session
        loading = (embedder := self._embedder_status()) and not embedder["error"]
        busy = session.is_working or session.logs.busy
        return bool(busy or loading or session.work.autosave.behind)

    def _embedder_status(self) -> Json | None:
        embedder = self._session.services.models.embedder
        if not isinstance(embedder, LocalEmbedder) or embedder.ready:
            return None
        failure, share = embedder.failure, embedder.downloaded
        error = failure and failure.render(self._session.language)
        return {"error": error, "downloaded": share and round(share, 2)}

    def _status(self) -> Json:
        session = self._session
        autosave, bundled = session.work.autosave, session.work.bundled
        return {
            "working": session.is_working,
            "embedder": self._embedder_status(),
            "scenario": bundled and bundled.name,
            "unsaved": autosave.behind,
            "forked": autosave.forked,
            "deleted": autosave.deleted,
            "unknown_lanes": session.comparison.unknown,
            "can_undo": bool(session.history.past),
            "can_redo": bool(session.history.future),
            "connected": session.comparison.assistant.pays,
            "paused": session.runner.paused,
            "calls_asked": session.runner.calls_to_approve,
        }
