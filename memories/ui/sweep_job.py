"""A session's sweep, which runs in the background and can be stopped."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from memories.comparison import sweep
from memories.comparison.points import Point
from memories.conversation import Conversation
from memories.models.model_set import ModelSet
from memories.ui.lane_runner import paced
from memories.ui.update_encoder import Json


@dataclass
class _Run:
    conversation: Conversation
    specs: list[str]
    points: list[Point] = field(default_factory=list)
    done: bool = False


class SweepJob:
    def __init__(self, models: ModelSet, on_change: Callable[[], None]) -> None:
        self._models, self._on_change = models, on_change
        self._run: _Run | None = None

    def result(self, language: str) -> Json | None:
        if (run := self._run) is None:
            return None
        progress = {"settings": len(run.specs), "done": run.done}
        return progress | sweep.document(run.points[:], language, redacts=run.conversation.redact)

    @property
    def busy(self) -> bool:
        run = self._run
        return bool(run and not run.done)

    def start(self, conversation: Conversation) -> None:
        self._run = _Run(conversation, sweep.candidates(conversation, self._models))
        threading.Thread(target=self._work, args=[self._run], daemon=True).start()
        self._on_change()

    def clear(self) -> None:
        self._run = None
        self._on_change()

    def _work(self, run: _Run) -> None:
        try:
            for progress in paced(sweep.sweep(run.conversation, self._models, run.specs)):
                if self._run is not run:  # it was cleared, or started again
                    return
                if isinstance(progress, Point):
                    run.points.append(progress)
                    self._on_change()
        finally:
            run.done = True
            self._on_change()
