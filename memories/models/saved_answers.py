"""What a model has answered in one conversation, so that nothing is lost or paid for twice.

An answer is tied to its lane, turn and endpoint, and to what the user had said. Our own wording of
the prompt is no part of that, so it can change without orphaning any answer.
"""

import hashlib
import json
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property

from memories.conversation import Turn
from memories.models.completion import Completion

OnText = Callable[[str], None]


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def histories(turns: Iterable[Turn], start: str = "") -> list[str]:
    """A fingerprint of all that was said: before the first of these turns, and up to each."""
    found = [start]
    for turn in turns:
        calls = [(call.name, call.arguments, call.result) for call in turn.tools]
        extras = [*calls, *map(astuple, turn.images)]
        found.append(fingerprint(found[-1], turn.user, turn.assistant, extras))
    return found


@dataclass(frozen=True)
class Slot:
    """The place of one model call. Format version 1 saved only the turn, so its slots have no lane."""

    lane: str
    turn: int
    call: str  # which of that turn's calls, such as "reply 1" or "rewrite 1"
    history: str = ""  # fingerprints: of the turns up to this one,
    setting: str = ""  # of the system prompt, notes and toolkit,
    model: str = ""  # of the model's name and settings,
    endpoint: str = ""  # and of its address

    @cached_property
    def key(self) -> str:
        return fingerprint(astuple(self)) if self.lane else self.call


@dataclass(frozen=True)
class Entry:
    slot: Slot
    completion: Completion
    prompt: str = ""  # a fingerprint, by which another lane with the same prompt shares the answer


@dataclass
class _Call:
    result: Future[Completion] = field(default_factory=Future)
    listeners: list[OnText] = field(default_factory=list)
    so_far: str = ""


class SavedAnswers:
    def __init__(self, entries: Mapping[str, Entry] | None = None) -> None:
        self._entries: dict[str, Entry] = {}
        self._by_prompt: dict[str, Completion] = {}
        self._calls: dict[str, _Call] = {}
        self._version_1_turns: set[int] = set()
        self._lock = threading.RLock()
        self.on_entry: Callable[[], None] = lambda: None  # runs before a lane gets a new answer
        self.merge(entries or {})

    def entries(self, history: list[str] | None = None) -> dict[str, Entry]:
        """With the `histories` of a conversation, only the answers to it. The others may repeat
        text that was deleted, so they are not saved or exported, but stay here for an undo."""
        with self._lock:
            return {
                key: entry
                for key, entry in self._entries.items()
                if history is None or history[entry.slot.turn :][:1] == [entry.slot.history]
            }

    def merge(self, entries: Mapping[str, Entry]) -> None:
        with self._lock:
            self._entries |= entries
            self._by_prompt |= {e.prompt: e.completion for e in entries.values() if e.prompt}
            self._version_1_turns |= {e.slot.turn for e in entries.values() if not e.slot.lane}

    def replace_all(self, entries: Mapping[str, Entry]) -> None:
        """Calls that are under way go on, and add their answers."""
        with self._lock:
            self._entries, self._by_prompt = {}, {}
            self.merge(entries)

    def get(
        self, slot: Slot, prompt: str = "", version_1_keys: Callable[[], Iterable[str]] = tuple
    ) -> Completion | None:
        """An answer that is found by its prompt is tied to this slot from then on."""
        with self._lock:
            for known in (slot, replace(slot, endpoint="")):  # version 1 did not name the endpoint
                if known.key in self._entries:
                    return self._entries[known.key].completion
            completion = self._by_prompt.get(prompt)
            if completion is None and slot.turn <= max(self._version_1_turns, default=-2) + 1:
                old = (self._entries.get(key) for key in version_1_keys())
                completion = next((entry.completion for entry in old if entry), None)
            if completion:
                self._add(slot, completion, prompt)
            return completion

    def once(
        self,
        slot: Slot,
        prompt: str,
        ask: Callable[[OnText], Completion],
        on_text: OnText = lambda _: None,
    ) -> Completion:
        """Lanes that send the same prompt at the same time share one call and its stream."""
        with self._lock:
            if known := self.get(slot, prompt):
                return known
            first = prompt not in self._calls
            call = self._calls.setdefault(prompt, _Call())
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
                self._add(slot, completion, prompt)
                call.result.set_result(completion)
            except Exception as error:  # raised again below, in every lane that waits
                call.result.set_exception(error)
            with self._lock:
                del self._calls[prompt]
        self._add(slot, call.result.result(), prompt)
        self.on_entry()
        return call.result.result()

    def _add(self, slot: Slot, completion: Completion, prompt: str) -> None:
        self.merge({slot.key: Entry(slot, completion, prompt)})
