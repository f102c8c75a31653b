"""What a model has answered in one conversation, so that no prompt is paid for twice."""

import hashlib
import json
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field

from memories.models.endpoint import Completion

OnText = Callable[[str], None]


@dataclass(frozen=True)
class Entry:
    turn: int
    completion: Completion


@dataclass
class _Call:
    turn: int
    set_aside: bool = False
    result: Future[Completion] = field(default_factory=Future)
    listeners: list[OnText] = field(default_factory=list)
    so_far: str = ""


def fingerprint(*request: object) -> str:
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:32]


class Journal:
    def __init__(self, entries: Mapping[str, Entry] | None = None) -> None:
        self._entries = dict(entries or {})
        self._set_aside: dict[str, Entry] = {}
        self._calls: dict[str, _Call] = {}
        self._lock = threading.RLock()
        self.on_entry: Callable[[], None] = lambda: None  # runs before any lane gets the answer

    def entries(self) -> dict[str, Entry]:
        """What should be saved and exported."""
        with self._lock:
            return dict(self._entries)

    def merge(self, entries: Mapping[str, Entry]) -> None:
        with self._lock:
            self._entries |= entries

    def set_aside_from(self, turn: int) -> None:
        """These answers may repeat text that was just deleted. One that a lane asks for again
        evidently does not depend on it, and comes back."""
        with self._lock:
            for key in [key for key, entry in self._entries.items() if entry.turn >= turn]:
                self._set_aside[key] = self._entries.pop(key)
            for call in self._calls.values():
                call.set_aside |= call.turn >= turn

    def get(self, key: str) -> Completion | None:
        with self._lock:
            if key in self._set_aside:
                self._entries[key] = self._set_aside.pop(key)
            return self._entries[key].completion if key in self._entries else None

    def once(
        self, key: str, turn: int, ask: Callable[[OnText], Completion], on_text: OnText
    ) -> Completion:
        """Lanes that send the same prompt at the same time share one call and its stream."""
        with self._lock:
            if known := self.get(key):
                return known
            first = key not in self._calls
            call = self._calls.setdefault(key, _Call(turn))
            call.set_aside = False  # it is wanted again
            call.listeners.append(on_text)
            on_text(call.so_far)

        def tell_everyone(text: str) -> None:
            with self._lock:
                call.so_far = text
                for listener in call.listeners:
                    listener(text)

        if first:
            try:
                completion = ask(tell_everyone)
                with self._lock:
                    shelf = self._set_aside if call.set_aside else self._entries
                    shelf[key] = Entry(turn, completion)
                self.on_entry()
                call.result.set_result(completion)
            except Exception as error:  # raised again below, in every lane that waits
                call.result.set_exception(error)
            with self._lock:
                del self._calls[key]
        return call.result.result()
