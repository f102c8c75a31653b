"""One streamed request, retried while the endpoint is busy."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing, suppress
from typing import Any

from memories.language.think_tags import without_thinking
from memories.models.endpoint.failures import BrokeOff, Failure, FellSilent, NotAnApi
from memories.models.saved_answers import OnText

RETRIES = 2  # ours, because the OpenAI client would retry a timeout too, and triple the wait
LONGEST_PAUSE_SECONDS = 60


async def stream(
    model: Any, messages: Sequence[Any], tools: Sequence[Any], patience: float, on_text: OnText
) -> Any:
    """The whole reply. `patience` is how many seconds may pass with no piece of it."""
    async with (
        model.root_async_client
    ):  # each model has its own connections, which stay open otherwise
        bound = model.bind_tools(tools) if tools else model
        return await _with_retries(bound, messages, patience, on_text)


async def _with_retries(
    model: Any, messages: Sequence[Any], patience: float, on_text: OnText
) -> Any:
    attempt = 0
    while True:
        reply, shown = None, ""
        try:
            async with (
                asyncio.timeout(patience) as silence,
                aclosing(model.astream(messages)) as chunks,
            ):
                async for chunk in chunks:
                    silence.reschedule(asyncio.get_running_loop().time() + patience)
                    reply = chunk if reply is None else reply + chunk
                    if chunk.text and (text := without_thinking(reply.text)) != shown:
                        on_text(shown := text)
        except Exception as error:
            failure = Failure.of(error, "")
            if failure.timed_out and shown:
                raise FellSilent from None
            if "No generation chunks" in failure.detail:  # LangChain found no event in the body
                raise NotAnApi from None
            # A reply that has begun is paid for, so it is never asked for again unasked.
            if reply is not None or attempt == RETRIES or not failure.may_pass:
                raise
            if (pause := _pause(error, attempt)) > LONGEST_PAUSE_SECONDS:
                raise
        else:
            if reply is None or not reply.response_metadata.get("finish_reason"):
                raise BrokeOff
            return reply
        await asyncio.sleep(pause)
        attempt += 1


def _pause(error: Exception, attempt: int) -> float:
    headers = getattr(getattr(error, "response", None), "headers", {})
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if (seconds := float(headers[name]) * unit) >= 0:
                return seconds
    return 0.5 * 2.0**attempt
