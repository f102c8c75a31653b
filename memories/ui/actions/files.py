"""Import and export. Files travel in the request and the response, and never touch the disk."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from memories import formats, limits
from memories.comparison import results
from memories.errors import PlaygroundError
from memories.formats import messages, scenario
from memories.phrases import say
from memories.ui.actions.registry import action, item_at
from memories.ui.report import report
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
    here, read = visit.conversation, chat.conversation
    conversation = replace(
        read,
        title=read.title or read.turns[0].headline,
        lanes=read.lanes or (() if visit.scenario else here.lanes),
        redact=read.redact or here.redact,
    )
    visit.check_room()
    visit.open(replace(chat, conversation=conversation))
    visit.start_saving(visit.comparison)
    visit.change()
    return {"account": [phrase.render(visit.language) for phrase in chat.account()]}


@action(cost=2)
def read_notes(visit: Visit, file: bytes) -> str:
    limits.check(len(file), 4 * limits.MESSAGE_CHARACTERS, say("Bytes in the file"))
    return formats.decode(file)


@action(cost=5)
def export(
    visit: Visit, kind: Literal["scenario", "messages", "report", "json", "csv"]
) -> dict[str, str]:
    comparison, language = visit.comparison, visit.language
    conversation = replace(comparison.conversation, lanes=comparison.specs)
    if kind in ("report", "json", "csv") and (is_working(visit) or visit.runner.paused):
        raise PlaygroundError("The lanes have not finished. Export the results when they have.")
    if kind == "json":  # it prints each fact's whole prompt
        size = sum(lane.steps[-1].after.tokens for lane in comparison.lanes if lane.steps)
        limits.check(
            size * len(conversation.facts), visit.policy.characters, say("Tokens in the export")
        )
    writers: dict[str, tuple[str, Callable[[], str]]] = {
        "scenario": (
            "yaml",
            lambda: scenario.write(conversation, comparison.assistant.journal.entries()),
        ),
        "messages": ("messages.json", lambda: messages.write(conversation)),
        "report": ("html", lambda: report(comparison, language, visit.sweep)),
        "json": ("results.json", lambda: results.as_json(comparison, language, ask_model=False)),
        "csv": ("csv", lambda: results.as_csv(comparison, language)),
    }
    ending, write = writers[kind]
    stem = re.sub(r"\W+", "-", conversation.title).strip("-")[:40] or "conversation"
    return {"name": f"{stem}.{ending}", "text": write()}
