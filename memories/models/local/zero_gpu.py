"""Runs the engine on a ZeroGPU Space, which lends a GPU to one function call at a time.

The `spaces` package forks a process for the call, and charges it to the visitor whose request it
finds in the context. So a batch is one visitor's, and runs in a copy of that visitor's context.
"""

import re
import threading
import time
from collections.abc import Generator
from contextlib import closing
from contextvars import Context
from functools import cache
from typing import TYPE_CHECKING

from memories.errors import ModelError, QuotaError, UnavailableError
from memories.models.download import chat_model_folder, not_loaded
from memories.models.local.names import hosts_model
from memories.models.local.protocol import Deliver, Request, Update
from memories.phrases import say

if TYPE_CHECKING:
    from memories.models.local.loading import LoadedModel

GATHER_SECONDS = 0.2  # for the other lanes' requests, so that a turn takes one call
# A call is refused unless the quota covers all that it asks for, and is ended if it runs over.
START_SECONDS, TOKENS_A_SECOND, MOST_SECONDS = 10, 25, 60


@cache
def runner() -> "ZeroGpu":
    """The main thread must call it before the launch, which is when `spaces` takes the weights."""
    return ZeroGpu(hosts_model())


class ZeroGpu:
    loading = None

    def __init__(self, name: str | None) -> None:
        import spaces  # before torch, which it patches
        from starlette.requests import Request as HttpRequest

        # `spaces` 0.53 takes every request for a `gr.Request` and reads this, but Gradio gives a
        # server function Starlette's own. Without it, each call from the page would fail.
        HttpRequest.request = None  # type: ignore[attr-defined]
        self._calls: dict[str, Deliver] = {}
        # For each visitor who has a thread here.
        self._waiting: dict[str, list[tuple[Request, Context]]] = {}
        self._lock = threading.Lock()
        # A Space with no such function does not start, so there is one even without a model.
        self._generate_on_gpu = spaces.GPU(duration=_seconds_for)(_generate)
        self.model: LoadedModel | None = None
        self._failure = ModelError("The host offers no local model.")
        if name:
            from memories.models.local.loading import load

            try:
                self.model = load(chat_model_folder(name, lambda _: None))
            except Exception as error:  # the page is still of use, and its lanes name the cause
                self._failure = not_loaded(say("local model"), name, error)

    def start(self) -> None:
        if not self.model:
            raise self._failure

    def submit(self, request: Request, deliver: Deliver, context: Context) -> None:
        self.start()
        with self._lock:
            self._calls[request.id] = deliver
            if request.visitor not in self._waiting:
                threading.Thread(target=self._serve, args=[request.visitor], daemon=True).start()
            self._waiting.setdefault(request.visitor, []).append((request, context))

    def release(self, request: Request) -> None:
        self._calls.pop(request.id, None)

    def stop_download(self) -> None:
        """The model was downloaded before the page opened."""

    def _serve(self, visitor: str) -> None:
        while True:
            time.sleep(GATHER_SECONDS)
            with self._lock:
                waiting = self._waiting.pop(visitor)
                batch = [request for request, _ in waiting if request.id in self._calls]
                if not batch:
                    return
                self._waiting[visitor] = []
            _, context = waiting[-1]  # the latest, since the token in it expires
            context.copy().run(self._run, batch)

    def _run(self, batch: list[Request]) -> None:
        try:
            with closing(self._generate_on_gpu(batch)) as steps:
                for updates in steps:
                    if not any(request.id in self._calls for request in batch):
                        return  # all were stopped, so the GPU is given back
                    for update in updates:
                        if deliver := self._calls.get(update.id):
                            deliver(update.result)
        except Exception as error:  # `spaces` raises its own errors, and httpx's
            for request in batch:
                if deliver := self._calls.get(request.id):
                    deliver(_in_plain_words(error))


def _generate(batch: list[Request]) -> Generator[list[Update], None, None]:
    """This runs in the fork. No prefix is kept there, where `forget_texts` could not reach it."""
    from memories.models.local.engine import Engine

    model = runner().model
    assert model
    engine = Engine(model, prefix_bytes=0)
    for request in batch:
        engine.add(request)
    while engine.busy:
        yield engine.step()


def _seconds_for(batch: list[Request]) -> int:
    longest = max(request.reply_tokens for request in batch)
    return min(START_SECONDS + longest // TOKENS_A_SECOND, MOST_SECONDS)


def _in_plain_words(error: Exception) -> UnavailableError:
    # The Space picks the version of `spaces`. Earlier ones raise a `gr.Error`, which has the same fields.
    detail = getattr(error, "detail", vars(error))
    why = re.sub("<[^>]*>", "", str(detail.get("message", error)))[:300]
    if "quota exceeded" in detail.get("title", "") and not why.startswith("No GPU"):
        return QuotaError("Your ZeroGPU quota is used up, so the built-in stand-ins carry on.")
    return UnavailableError("ZeroGPU could not run the model: {why}", why=why)
