"""One conversation's use of a local model. To `Assistant` it is like any other endpoint."""

from collections.abc import Sequence
from contextvars import copy_context
from queue import SimpleQueue
from typing import Any

from memories.conversation import Message, ModelChoice
from memories.errors import ModelError, StoppedError, UnavailableError
from memories.models.completion import Completion
from memories.models.local import zero_gpu
from memories.models.local.child_process import runner_of
from memories.models.local.names import PREFIX
from memories.models.local.protocol import Request, Result, Runner
from memories.models.saved_answers import OnText, fingerprint
from memories.phrases import Phrase
from memories.settings import settings


class LocalEndpoint:
    fingerprint = fingerprint(PREFIX)

    def __init__(self, name: str, visitor: str = "", context_tokens: int | None = None) -> None:
        self.runner: Runner = zero_gpu.runner() if settings().zero_gpu else runner_of(name)
        self._visitor, self._context_tokens = visitor, context_tokens
        self._calls: dict[SimpleQueue[Result], Request] = {}
        self.try_again()

    def try_again(self) -> None:
        """Each action that leads to calls comes by here, with the request that names its visitor."""
        self._failure: UnavailableError | None = None
        self._context = copy_context()

    def stop(self) -> None:
        """Every call in flight raises StoppedError. Later calls work as usual."""
        for results, request in self._calls.copy().items():
            results.put(StoppedError())
            self.runner.release(request)

    def complete(
        self,
        choice: ModelChoice,
        messages: list[Message],
        tools: Sequence[Any] = (),
        on_text: OnText = lambda _: None,
    ) -> Completion:
        """The model is not told of `tools`."""
        if self._failure:  # or a replay would load a broken model again at every turn
            raise self._failure.with_traceback(None)
        temperature = choice.temperature or 0
        request = Request(
            self._visitor, messages, choice.reply_tokens, temperature, self._context_tokens
        )
        results: SimpleQueue[Result] = SimpleQueue()
        self._calls[results] = request
        try:
            self.runner.submit(request, results.put, self._context)
            while isinstance(result := results.get(), str):
                on_text(result)
        finally:
            del self._calls[results]
            self.runner.release(request)
        if isinstance(result, Completion):
            return result
        if isinstance(result, Phrase):
            raise ModelError.of(result)
        if isinstance(result, UnavailableError):
            self._failure = result
        raise result
