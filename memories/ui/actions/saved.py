"""A visitor's own saved conversations."""

from dataclasses import replace
from typing import Any

from memories.errors import PlaygroundError
from memories.formats import Chat
from memories.redaction import redacted
from memories.stores.keeper import Keeper
from memories.ui.actions.registry import action, typed
from memories.ui.actions.turns import new_chat
from memories.ui.visit import Visit


@action()
def list_saved(visit: Visit) -> list[dict[str, Any]]:
    heads = visit.host.store.heads(visit.visitor)
    return [
        {"name": h.name, "title": h.title, "turns": h.turns, "updated": h.updated} for h in heads
    ]


@action(cost=2)
def open_saved(visit: Visit, name: str) -> None:
    keeper, chat = _load(visit, name)
    visit.open(chat, keeper)


@action()
def rename_saved(visit: Visit, name: str, title: str) -> None:
    title = typed(visit, title)[:200]
    if _is_open(visit, name):
        visit.change(title=title)
    else:
        keeper, chat = _load(visit, name)
        keeper.save(redacted(replace(chat.conversation, title=title)), chat.journal)


@action()
def delete_saved(visit: Visit, name: str) -> None:
    visit.host.store.delete(visit.visitor, name)
    if visit.saving and _is_open(visit, name):
        visit.saving = None
        new_chat(visit)


def _is_open(visit: Visit, name: str) -> bool:
    return visit.saving is not None and visit.saving.keeper.name == name


def _load(visit: Visit, name: str) -> tuple[Keeper, Chat]:
    keeper = Keeper(visit.host.store, visit.visitor, name)
    if (chat := keeper.load()) is None:
        raise PlaygroundError("That conversation is no longer saved.")
    return keeper, chat
