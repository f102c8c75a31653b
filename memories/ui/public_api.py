"""`/compare` and `/sweep`, on Gradio's API and MCP server. MCP clients show their docstrings.

They are always under the public limits, call no model, and have no store to read or write.
"""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import gradio as gr
from gradio.events import api

from memories import formats, limits
from memories.caches import forget_texts
from memories.comparison import sweep as sweeping
from memories.comparison.answer_masking import masked_answers
from memories.errors import LimitError, PlaygroundError
from memories.export import results
from memories.formats import Chat
from memories.models.model_set import ModelSet
from memories.phrases import say
from memories.redaction import redacted
from memories.teaching import scenarios
from memories.ui.lane_runner import paced
from memories.ui.router import explain
from memories.ui.visitor_limits import PUBLIC_LIMITS, Throttle

NAMES = ("compare", "sweep")
CALLS_AT_ONCE = 2

_throttle = Throttle()
_running = threading.Semaphore(CALLS_AT_ONCE)


def add_api() -> None:
    """Add both endpoints to the `PlaygroundBlocks` that is being built."""
    for function in (compare, sweep):
        # With no queue an MCP call arrives directly, so the rate limit sees who is calling.
        api(function, queue=False, concurrency_limit=CALLS_AT_ONCE, concurrency_id="api")


def compare(
    conversation: str,
    memories: list[str] | None = None,
    request: gr.Request | None = None,
) -> str:
    """Replay a conversation through several LLM memory strategies, and report what each one sends,
    what that costs in tokens, and which facts it has forgotten and why. No model is called.

    Args:
        conversation: A bundled scenario's name, such as name-and-pet, or a chat file's text. Never a path.
        memories: Up to 8, such as ["buffer", "window:k=3", "vector:k=3"]. By default, the conversation's own.
    Returns:
        JSON with a lane for each memory, holding its score, steps, facts and needs.
    """
    with _admitted(conversation, request, cost=3) as chat:
        played, specs = chat.conversation, [] if memories is None else memories
        if not isinstance(specs, list) or not all(isinstance(each, str) for each in specs):
            raise PlaygroundError('Give the memories as a list, such as ["buffer", "window:k=3"].')
        if specs:
            played = replace(played, lanes=tuple(specs), budget=None)
        comparison = scenarios.replay(replace(chat, conversation=played))
        for lane in comparison.distinct_lanes:
            list(paced(lane.catch_up(comparison.analysis, ())))
        PUBLIC_LIMITS.admit_results(comparison)
        document = results.as_json(comparison)
        limits.check(len(document), PUBLIC_LIMITS.file_bytes, say("Characters in the result"))
        return document


def sweep(conversation: str, request: gr.Request | None = None) -> str:
    """Try every LLM memory strategy at a range of sizes on a conversation, and find the cheapest
    that holds its facts and meets its needs. No model is called.

    Args:
        conversation: A bundled scenario's name, such as name-and-pet, or a chat file's text. Never a path.
    Returns:
        JSON with every point tried, the frontier of recall against tokens, the best and advice.
    """
    with _admitted(conversation, request, cost=10) as chat:
        PUBLIC_LIMITS.admit_sweep(chat.conversation)
        models = ModelSet()
        specs = sweeping.candidates(chat.conversation, models)
        progress = paced(sweeping.sweep(chat.conversation, models, specs))
        points = [each for each in progress if isinstance(each, sweeping.Point)]
        return json.dumps(sweeping.document(points), ensure_ascii=False)


@contextmanager
def _admitted(source: object, request: gr.Request | None, cost: int) -> Iterator[Chat]:
    """Runs one call within the limits, and turns a failure into a message for the caller."""
    try:
        _throttle.take(request.client.host if request and request.client else "", cost)
        if not _running.acquire(timeout=20):
            raise LimitError("The playground is full. Try again in a minute.")
        try:
            yield _read(source)
        finally:
            _running.release()
            if source not in scenarios.names():
                forget_texts()
    except Exception as error:
        raise gr.Error(str(explain(error)), print_exception=False) from None


def _read(source: object) -> Chat:
    if not isinstance(source, str):
        raise PlaygroundError("Give the conversation as a scenario's name or a file's text.")
    if re.fullmatch(r"[\w./\\:~-]+", source, re.ASCII):  # a name, a path or an address
        return scenarios.chat(source)
    data = source.encode(errors="replace")
    limits.check(len(data), PUBLIC_LIMITS.file_bytes, say("Bytes in the file"))
    chat = formats.choose(formats.find_chats(data, PUBLIC_LIMITS.unpacked_bytes), 1)
    PUBLIC_LIMITS.admit(chat.conversation)
    masked, answers = redacted(chat.conversation), chat.saved_answers
    if masked.redact:
        answers = masked_answers(answers, chat.conversation, masked)
    return replace(chat, conversation=masked, saved_answers=answers)
