"""A run over many chats of a session's file. It works in the background, and can be stopped."""

import threading
from collections.abc import Callable
from itertools import takewhile

from memories.comparison.batch import Batch
from memories.phrases import LANGUAGES, say
from memories.ui.lane_runner import paced
from memories.ui.update_encoder import Json

STOP_SECONDS = 2


class BatchJob:
    """It compares the lanes, or with none it sweeps."""

    def __init__(self, batch: Batch, lanes: tuple[str, ...], on_change: Callable[[], None]) -> None:
        self.batch, self.lanes, self._on_change = batch, lanes, on_change
        self.busy = True
        self._percent = 0
        self._stopped = False
        self._results: dict[str, Json] = {}  # in each language, which can change at any time
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def result(self, language: str) -> Json:
        done = not self.busy  # read first, so that a finished job is never without its results
        progress = {"done": done, "percent": self._percent, "chats": len(self.batch.numbers)}
        return progress | self._results.get(language, {})

    def stop(self) -> None:
        """It waits, so that the caches can be emptied after it."""
        self._stopped = True
        self._thread.join(STOP_SECONDS)

    def _run(self) -> None:
        batch, done = self.batch, 0
        work = batch.compare(self.lanes) if self.lanes else batch.sweep()
        steps = len(batch.numbers) * (1 if self.lanes else 2)
        try:
            for progress in takewhile(lambda _: not self._stopped, paced(work)):
                done += progress == "chat done"
                if self._percent != 100 * done // steps:
                    self._percent = 100 * done // steps
                    self._on_change()
            if not self._stopped:
                self._results = {language: batch.document(language) for language in LANGUAGES}
        except Exception as error:  # the page must not wait for ever; the text could quote a chat
            why = getattr(error, "phrase", None) or say(
                "Something went wrong ({kind}). Nothing was lost.", kind=type(error).__name__
            )
            self._results = {language: {"problem": why.render(language)} for language in LANGUAGES}
        finally:
            self.busy = False
            self._on_change()
