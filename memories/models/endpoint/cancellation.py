"""Network calls that another thread can stop.

A thread that is blocked on a socket cannot be interrupted, but an asyncio task can be cancelled
wherever it waits, which also closes its connection. So the calls run on one background event loop.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from queue import SimpleQueue
from typing import Any

from memories.errors import StoppedError
from memories.models.saved_answers import OnText

_lock = threading.Lock()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="model calls", daemon=True).start()
    return loop


class Call:
    """One call, which can take several requests."""

    def __init__(self) -> None:
        self._stopped = False
        self._request: Future[Any] | None = None

    def stop(self) -> None:
        with _lock:
            self._stopped = True
            if self._request:
                self._request.cancel()

    def run[T](
        self, request: Callable[[OnText], Coroutine[Any, Any, T]], on_text: OnText = lambda _: None
    ) -> T:
        """Waits for the request. `on_text` runs in this thread, so it cannot hold up other calls."""
        texts: SimpleQueue[str | None] = SimpleQueue()
        with _lock:
            if self._stopped:
                raise StoppedError
            future = asyncio.run_coroutine_threadsafe(request(texts.put), _loop())
            self._request = future
        future.add_done_callback(lambda _: texts.put(None))
        try:
            while (text := texts.get()) is not None and not self._stopped:
                on_text(text)
        finally:
            future.cancel()  # after Ctrl-C, or an error in on_text, nobody waits for it any more
        if future.cancelled():
            raise StoppedError
        return future.result()


class Calls:
    """The calls in flight on one endpoint."""

    def __init__(self) -> None:
        self._open: set[Call] = set()

    @contextmanager
    def open(self) -> Iterator[Call]:
        self._open.add(call := Call())
        try:
            yield call
        finally:
            self._open.remove(call)

    def stop(self) -> None:
        for call in self._open.copy():
            call.stop()
