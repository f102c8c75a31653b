"""Plays a comparison's lanes in the background, each in its own thread, while the page watches."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice

from memories.comparison import Comparison
from memories.comparison.comparison import CALLS_WITHOUT_ASKING
from memories.comparison.lane import Lane
from memories.comparison.step import Step

FREE_SECONDS = 0.3
IDLE_SECONDS = 0.05  # time for the lanes' last update to go out

_long_jobs = ThreadPoolExecutor(1, "long-jobs")


def paced[Item](steps: Iterator[Item]) -> Iterator[Item]:
    """A short job runs freely. The steps of long ones queue for a single thread, so that however
    many there are, they do not crowd out a typed message."""
    started = time.thread_time()
    for step in steps:
        yield step
        if time.thread_time() - started > FREE_SECONDS:
            break
    while queued := _long_jobs.submit(lambda: list(islice(steps, 1))).result():
        yield from queued


class LaneRunner:
    def __init__(
        self, comparison: Comparison, on_change: Callable[[], None], on_finish: Callable[[], None]
    ) -> None:
        self.comparison = comparison
        self.paused = False
        self.calls_to_approve: int | None = None  # of a paid replay that waits for a yes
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

    def play_or_ask(self, comparison: Comparison, cheap: bool = False) -> None:
        """Play, unless that takes so many paid calls that the visitor must approve them."""
        assistant = comparison.assistant
        calls = comparison.calls_needed(paced) if assistant.pays and not cheap else 0
        self.calls_to_approve = calls if calls > CALLS_WITHOUT_ASKING else None
        if assistant.endpoint:
            assistant.endpoint.try_again()
        self.play(comparison, paused=self.calls_to_approve is not None)

    def approve(self) -> None:
        self.calls_to_approve = None
        self.play()

    def stop_a_silent_call(self, turns_kept: int) -> None:
        """A turn that is sent again should not wait behind an endpoint that hangs. A reply that is
        arriving may finish, since a redo would otherwise pay for it again."""
        endpoint, lanes = self.comparison.assistant.endpoint, self.comparison.lanes
        still_wanted = any(len(lane.steps) < turns_kept and not lane.crash for lane in lanes)
        arriving = any(lane.streaming and lane.streaming[1] for lane in lanes)
        if endpoint and not (still_wanted or arriving):
            endpoint.stop()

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
                    is_last = not self._working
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
        if is_last and not self.paused:
            time.sleep(IDLE_SECONDS)
            if self._order is order:
                comparison.prepare_next()

    def _has_moved_on(self, played: Comparison, lane: Lane) -> bool:
        if self.comparison is played:
            return False
        now, then = (
            each.conversation.turns[: len(lane.steps) + 1] for each in (self.comparison, played)
        )
        return now != then or lane not in self.comparison.lanes
