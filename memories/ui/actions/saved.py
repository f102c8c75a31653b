"""A visitor's own saved conversations, and the copies that they have shared."""

from dataclasses import replace
from typing import Any

from memories import limits
from memories.phrases import say
from memories.redaction import redacted
from memories.stores.base import Head
from memories.ui import sharing
from memories.ui.actions.registry import action, typed
from memories.ui.open_conversation import load_saved
from memories.ui.session import Session

# A longer title is refused, since cutting it could leave half a number unmasked.
TITLE_CHARACTERS = 200


@action()
def list_saved(session: Session) -> list[dict[str, Any]]:
    return list(map(_listed, session.services.store.heads(session.visitor)))


@action(cost=2)
def open_saved(session: Session, name: str) -> None:
    if autosave := session.autosave_named(name):
        if autosave is not session.work.autosave:
            session.reopen(autosave)
    else:
        log, chat = load_saved(session, name)
        session.open(chat, log)


@action()
def rename_saved(session: Session, name: str, title: str) -> None:
    title = typed(session, title)
    limits.check(len(title), TITLE_CHARACTERS, say("Characters in a title"))
    if name == session.work.autosave.name:
        session.change(title=title)
    elif (autosave := session.autosave_named(name)) and not autosave.log.changed_elsewhere():
        autosave.follow(redacted(replace(autosave.conversation, title=title)), None)
        autosave.save()
    else:
        log, chat = load_saved(session, name)
        log.save(redacted(replace(chat.conversation, title=title)), chat.saved_answers)


@action()
def link(session: Session) -> dict[str, Any]:
    """The query is null where it would take a stored copy, which `share` makes."""
    copies = sharing.shared_by(session.services.store, session.visitor)
    return {"query": sharing.plain_query(session.work), "copies": list(map(_listed, copies))}


@action(cost=5, by_position=True)
def share(session: Session) -> str:
    store, visitor = session.services.store, session.visitor
    limits.check(
        len(sharing.shared_by(store, visitor)) + 1, session.policy.saved, say("Shared copies")
    )
    return sharing.share(store, visitor, session.work, session.answers_in_use())


@action()
def withdraw(session: Session, name: str) -> None:
    sharing.withdraw(session.services.store, session.visitor, name)


def _listed(head: Head) -> dict[str, Any]:
    return {"name": head.name, "title": head.title, "turns": head.turns, "updated": head.updated}
