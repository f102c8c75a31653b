"""Plays a comparison's lanes in the background, each in its own thread, while the page watches."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import TypeVar

from memories.comparison import Comparison
from memories.comparison.lane import Lane
from memories.comparison.step import Step

FREE_SECONDS = 0.3
SLICE_SECONDS = 0.02

_long_jobs = threading.Lock()

Item = TypeVar("Item")


def paced(work: Iterator[Item]) -> Iterator[Item]:
    """Short jobs run freely. Long ones take turns, so that together they compete with the rest
    of the class as one thread would, however many there are."""
    started = time.thread_time()
    waiting = False  # on the embedder, which takes no turn
    while True:
        done: list[Item] = []
        in_turn = not waiting and time.thread_time() - started > FREE_SECONDS
        with _long_jobs if in_turn else nullcontext():
            deadline = time.monotonic() + SLICE_SECONDS * in_turn
            for item in work:
                done.append(item)
                if (waiting := item == "embedding") or time.monotonic() >= deadline:
                    break
        if not done:
            return
        if in_turn:
            time.sleep(0.001)  # or this thread would take the lock straight back
        yield from done


class LaneRunner:
    def __init__(
        self, comparison: Comparison, on_change: Callable[[], None], on_finish: Callable[[], None]
    ) -> None:
        self.comparison = comparison
        self.paused = False
        self._on_change, self._on_finish = on_change, on_finish
        self._order = object()  # replaced whenever the lanes have something new to do
        self._working: set[Lane] = set()
        self._to_redo: dict[Lane, list[Callable[[Step], object]]] = {}
        self._lock = threading.RLock()

    @property
    def busy(self) -> bool:
        with self._lock:
            return not self._working.isdisjoint(self.comparison.lanes)

    def play(self, comparison: Comparison | None = None, paused: bool = False) -> None:
        with self._lock:
            self.comparison, self.paused = comparison or self.comparison, paused
            self._order = object()
            for lane in () if paused else self.comparison.distinct_lanes:
                if lane not in self._working:
                    self._working.add(lane)
                    lane.on_text = self._on_change
                    threading.Thread(target=self._work, args=[lane], daemon=True).start()
        self._on_change()

    def redo(self, is_faulty: Callable[[Step], object]) -> None:
        """At its next play, each lane goes back to its first faulty step."""
        with self._lock:
            self._to_redo = {
                lane: [*self._to_redo.get(lane, []), is_faulty] for lane in self.comparison.lanes
            }

    def _work(self, lane: Lane) -> None:
        finished = None
        while True:
            with self._lock:
                comparison, order = self.comparison, self._order
                if order is finished or self.paused or lane not in comparison.lanes:
                    self._working.remove(lane)
                    break
                faults = self._to_redo.pop(lane, [])
            for is_faulty in faults:
                lane.redo(is_faulty)
            lane.is_stale = partial(self._has_moved_on, comparison, lane)
            work = lane.catch_up(comparison.analysis, set(comparison.columns))
            for _ in work if comparison.assistant.pays else paced(work):
                self._on_change()
                if self._order is not order:
                    break
            finished = order
            self._on_finish()
        self._on_change()

    def _has_moved_on(self, played: Comparison, lane: Lane) -> bool:
        if self.comparison is played:
            return False
        now, then = (
            each.conversation.turns[: len(lane.steps) + 1] for each in (self.comparison, played)
        )
        return now != then or lane not in self.comparison.lanes
