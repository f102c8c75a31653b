"""Notes, the manual and export. Files travel in the request and the response, and never touch the disk."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from memories import formats, limits
from memories.errors import PlaygroundError
from memories.export import docs_html, results
from memories.export.report import report
from memories.formats import messages, scenario
from memories.phrases import say
from memories.ui.actions.registry import action, item_at
from memories.ui.session import Session


@action(cost=2)
def read_notes(session: Session, file: bytes) -> str:
    limits.check(len(file), 4 * limits.MESSAGE_CHARACTERS, say("Bytes in the file"))
    return formats.decode(file)


@action(cost=5)
def export(
    session: Session, kind: Literal["scenario", "messages", "report", "json", "csv"], lane: int = 0
) -> dict[str, str]:
    """The messages have the replies of one lane, where none is recorded."""
    comparison, language = session.comparison, session.language
    conversation = replace(
        comparison.conversation, lanes=comparison.conversation.lanes or comparison.specs
    )
    played = [step.turn for step in item_at(comparison.lanes, lane).steps_of(conversation.turns)]
    with_replies = replace(conversation, turns=(*played, *conversation.turns[len(played) :]))
    if kind in ("report", "json", "csv") and (session.is_working or session.runner.paused):
        raise PlaygroundError("The lanes have not finished. Export the results when they have.")
    if kind == "json":
        session.policy.admit_results(comparison)
    writers: dict[str, tuple[str, Callable[[], str]]] = {
        "scenario": ("yaml", lambda: scenario.write(conversation, session.answers_in_use())),
        "messages": ("messages.json", lambda: messages.write(with_replies)),
        "report": ("html", lambda: report(comparison, language, session.sweep.result(language))),
        "json": ("results.json", lambda: results.as_json(comparison, language, ask_model=False)),
        "csv": ("csv", lambda: results.as_csv(comparison, language)),
    }
    ending, write = writers[kind]
    stem = re.sub(r"\W+", "-", conversation.title).strip("-")[:40] or "conversation"
    return {"name": f"{stem}.{ending}", "text": write()}


@action()
def read_manual(session: Session, name: str) -> str:
    return docs_html.page(name)
