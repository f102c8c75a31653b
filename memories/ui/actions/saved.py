"""A visitor's own saved conversations, and the copies that they have shared."""

from dataclasses import replace
from typing import Any

from memories import limits
from memories.formats import Chat
from memories.phrases import say
from memories.redaction import redacted
from memories.stores.base import Head
from memories.ui import sharing
from memories.ui.actions.registry import action, typed
from memories.ui.actions.turns import new_chat
from memories.ui.loading import load_saved
from memories.ui.visit import Visit

TITLE_CHARACTERS = (
    200  # a longer one is refused, since cutting it could leave half a number unmasked
)


@action()
def list_saved(visit: Visit) -> list[dict[str, Any]]:
    return list(map(_listed, visit.host.store.heads(visit.visitor)))


@action(cost=2)
def open_saved(visit: Visit, name: str) -> None:
    if saving := visit.held(name):
        if saving is not visit.work.saving:
            visit.reopen(saving)
    else:
        log, chat = load_saved(visit, name)
        visit.open(chat, log)


@action()
def rename_saved(visit: Visit, name: str, title: str) -> None:
    title = typed(visit, title)
    limits.check(len(title), TITLE_CHARACTERS, say("Characters in a title"))
    if name == visit.work.saving.name:
        visit.change(title=title)
    elif (saving := visit.held(name)) and not saving.log.changed_elsewhere():
        saving.follow(redacted(replace(saving.conversation, title=title)), is_own=True)
        saving.save()
    else:
        log, chat = load_saved(visit, name)
        log.save(redacted(replace(chat.conversation, title=title)), chat.saved_answers)


@action(cost=2)
def delete_saved(visit: Visit, name: str) -> None:
    visit.host.store.delete(visit.visitor, name)
    for saving in [visit.work.saving, *visit.host.unsaved]:
        saving.deleted |= (saving.log.owner, saving.log.name) == (visit.visitor, name)
    if visit.work.saving.log.name == name:
        new_chat(visit)
    visit.history.forget(lambda work: work.saving.log.name == name)
    visit.forget_texts()
    visit.touch()


@action(cost=3)
def save_copy(visit: Visit) -> None:
    """For a conversation that is still on this page, and was deleted in another tab."""
    visit.open(Chat(visit.conversation, "", saved_answers=visit.work.saving.answers()))
    visit.history.forget(lambda work: work.saving.deleted)


@action()
def link(visit: Visit) -> dict[str, Any]:
    """The query is null where it would take a stored copy, which `share` makes."""
    copies = sharing.shared_by(visit.host.store, visit.visitor)
    return {"query": sharing.plain_query(visit.work), "copies": list(map(_listed, copies))}


@action(cost=5, by_position=True)
def share(visit: Visit) -> str:
    store, visitor = visit.host.store, visit.visitor
    limits.check(
        len(sharing.shared_by(store, visitor)) + 1, visit.policy.saved, say("Shared copies")
    )
    return sharing.share(store, visitor, visit.work, visit.answers_in_use())


@action()
def withdraw(visit: Visit, name: str) -> None:
    sharing.withdraw(visit.host.store, visit.visitor, name)


def _listed(head: Head) -> dict[str, Any]:
    return {"name": head.name, "title": head.title, "turns": head.turns, "updated": head.updated}
