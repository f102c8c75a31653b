"""Import and export. Files travel in the request and the response, and never touch the disk."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from memories import formats, limits
from memories.errors import PlaygroundError
from memories.export import results
from memories.export.report import report
from memories.formats import messages, scenario
from memories.phrases import say
from memories.ui.actions.registry import action, item_at
from memories.ui.status import is_working
from memories.ui.visit import Visit


@action(cost=5)
def import_chat(visit: Visit, file: bytes) -> dict[str, Any]:
    limits.check(len(file), visit.policy.file_bytes, say("Bytes in the file"))
    visit.uploaded = time.monotonic()
    visit.upload = formats.find_chats(file, visit.policy.unpacked_bytes)
    if len(visit.upload) == 1:
        return pick_chat(visit, 1)
    return {"titles": [found.title for found in visit.upload]}


@action(cost=3)
def pick_chat(visit: Visit, number: int) -> dict[str, Any]:
    item_at(visit.upload, 0)
    chat = formats.choose(visit.upload, number)
    read, here = chat.conversation, () if visit.work.bundled else visit.conversation.lanes
    visit.open(replace(chat, conversation=replace(read, lanes=read.lanes or here)))
    return {"account": [phrase.render(visit.language) for phrase in chat.account()]}


@action(cost=2)
def read_notes(visit: Visit, file: bytes) -> str:
    limits.check(len(file), 4 * limits.MESSAGE_CHARACTERS, say("Bytes in the file"))
    return formats.decode(file)


@action(cost=5)
def export(
    visit: Visit, kind: Literal["scenario", "messages", "report", "json", "csv"], lane: int = 0
) -> dict[str, str]:
    """The messages have the replies of one lane, where none is recorded."""
    comparison, language = visit.comparison, visit.language
    conversation = replace(
        comparison.conversation, lanes=comparison.conversation.lanes or comparison.specs
    )
    played = [step.turn for step in item_at(comparison.lanes, lane).steps_of(conversation.turns)]
    with_replies = replace(conversation, turns=(*played, *conversation.turns[len(played) :]))
    if kind in ("report", "json", "csv") and (is_working(visit) or visit.runner.paused):
        raise PlaygroundError("The lanes have not finished. Export the results when they have.")
    if kind == "json":  # it prints each fact's whole prompt
        size = sum(each.steps[-1].after.tokens for each in comparison.lanes if each.steps)
        limits.check(
            size * len(conversation.facts), visit.policy.characters, say("Tokens in the export")
        )
    writers: dict[str, tuple[str, Callable[[], str]]] = {
        "scenario": (
            "yaml",
            lambda: scenario.write(conversation, visit.answers_in_use()),
        ),
        "messages": ("messages.json", lambda: messages.write(with_replies)),
        "report": ("html", lambda: report(comparison, language, visit.sweep)),
        "json": ("results.json", lambda: results.as_json(comparison, language, ask_model=False)),
        "csv": ("csv", lambda: results.as_csv(comparison, language)),
    }
    ending, write = writers[kind]
    stem = re.sub(r"\W+", "-", conversation.title).strip("-")[:40] or "conversation"
    return {"name": f"{stem}.{ending}", "text": write()}
