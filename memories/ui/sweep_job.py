"""A session's sweep, which runs in the background and can be stopped."""

import threading
from collections.abc import Callable

from memories.comparison import sweep
from memories.conversation import Conversation
from memories.models.model_set import ModelSet
from memories.ui.lane_runner import paced
from memories.ui.update_encoder import Json


class SweepJob:
    def __init__(self, models: ModelSet, on_change: Callable[[], None]) -> None:
        self._models, self._on_change = models, on_change
        self._result: Json | None = None

    @property
    def result(self) -> Json | None:
        result = self._result
        return result and dict(result)

    @property
    def busy(self) -> bool:
        result = self._result
        return bool(result and not result["done"])

    def start(self, conversation: Conversation, language: str) -> None:
        specs = sweep.candidates(conversation, self._models)
        self._result = {"settings": len(specs), "points": [], "frontier": [], "done": False}
        arguments = [conversation, specs, language, self._result]
        threading.Thread(target=self._run, args=arguments, daemon=True).start()
        self._on_change()

    def clear(self) -> None:
        self._result = None
        self._on_change()

    def _run(self, chat: Conversation, specs: list[str], language: str, result: Json) -> None:
        points: list[sweep.Point] = []
        try:
            for progress in paced(sweep.sweep(chat, self._models, specs)):
                if self._result is not result:  # it was cleared, or started again
                    return
                if isinstance(progress, sweep.Point):
                    points.append(progress)
                    result |= sweep.document(points, language)
                    self._on_change()
        finally:
            result["done"] = True
            self._on_change()
