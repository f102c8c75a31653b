"""The open sessions: finding one, keeping their number in bounds, and closing those left idle."""

import threading
import time
from contextlib import suppress

from memories.errors import LimitError, StoreError
from memories.ui.services import Services
from memories.ui.session import Session

IDLE_SECONDS = 30 * 60
MOST_SESSIONS = 500
SESSIONS_EACH = 8
MOST_TURNS_HELD = 100_000  # over all public sessions
MOST_UPLOADED_BYTES = 200_000_000  # of memory, for the files that all sessions keep
UNUSED_UPLOAD_SECONDS = 300  # after which a file gives way to a new one, if there is no room
PURGE_SECONDS = 600


class SessionRegistry:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._sessions: dict[str, Session] = {}
        self._stopped = threading.Event()

    def all(self) -> list[Session]:
        """The most recently seen come first."""
        return sorted(self._sessions.copy().values(), key=lambda session: -session.last_seen)

    def find(self, session_id: object, visitor: object) -> Session | None:
        session = self._sessions.get(str(session_id))
        if session is None or session.visitor != visitor:
            return None
        session.mark_seen()
        return session

    def add(self, session: Session) -> None:
        self._sessions[session.id] = session
        own = [each for each in self.all() if each.visitor == session.visitor]
        for oldest in own[SESSIONS_EACH:]:
            self._close(oldest)

    def make_room(self, uploader: Session | None = None) -> None:
        """Sessions that have gone quiet give way. Their conversations are saved, and reopen."""
        sessions, full = self.all(), LimitError("The playground is full. Try again in a minute.")
        while (
            len(sessions) >= MOST_SESSIONS
            or sum(len(each.conversation.turns) for each in sessions) > MOST_TURNS_HELD
        ):
            if sessions[-1].idle_seconds < 60:
                raise full
            self._close(sessions.pop())
        if uploader and not _make_room_for_a_file([s for s in sessions if s is not uploader]):
            raise full

    def on_embedder_ready(self) -> None:
        """Replies that were read by words alone are read again."""
        for session in self.all():
            session.runner.redo(lambda step: step.provisional)
            session.runner.play(paused=session.runner.paused)

    def clean_up(self) -> None:
        for session in self.all():
            session.clean_up()
            if session.idle_seconds > IDLE_SECONDS:
                self._close(session)
        for autosave in list(self._services.unsaved):
            autosave.catch_up()
            if not autosave.behind:
                self._services.unsaved.discard(autosave)

    def clean_up_until_stopped(self) -> None:
        next_purge = 0.0
        while not self._stopped.wait(1):
            self.clean_up()
            if time.monotonic() > next_purge:
                next_purge = time.monotonic() + PURGE_SECONDS
                with suppress(StoreError):
                    self._services.store.purge()

    def stop(self) -> None:
        self._stopped.set()
        for session in self.all():
            self._close(session)

    def _close(self, session: Session) -> None:
        self._sessions.pop(session.id, None)
        session.close()


def _make_room_for_a_file(sessions: list[Session]) -> bool:
    kept = [(upload, each) for each in sessions if (upload := each.logs.upload)]
    held = sum(upload.size for upload, _ in kept)
    for upload, session in sorted(kept, key=lambda pair: pair[0].last_used):
        if (
            held >= MOST_UPLOADED_BYTES
            and time.monotonic() - upload.last_used > UNUSED_UPLOAD_SECONDS
        ):
            session.logs.keep(None)
            held -= upload.size
    return held < MOST_UPLOADED_BYTES
