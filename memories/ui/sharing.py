"""Links. One with no typed text says everything itself; any other names a stored, read-only copy."""

import secrets
from collections.abc import Mapping
from urllib.parse import urlencode

from memories.conversation import Conversation
from memories.errors import PlaygroundError
from memories.formats import Chat
from memories.models.saved_answers import Entry
from memories.stores import Store
from memories.stores.base import Head
from memories.stores.conversation_log import ConversationLog
from memories.strategies import spec
from memories.ui.page_texts import control
from memories.ui.session_state import Work

# A visitor's id has no colon, so these owners are nobody's.
_COPIES = "shared:copies"
_PARAMETERS = {"lanes": "lane", "budget": "budget", "context_limit": "limit"}


def plain_query(work: Work) -> str | None:
    """None if the work has anything that was typed or paid for."""
    described = work.described()
    settings = described.settings
    if described.saved or (work.conversation.turns and not work.bundled):
        return None
    if not settings.keys() <= _PARAMETERS.keys() or None in settings.values():
        return None
    if any(map(_has_typed_text, settings.get("lanes", ()))):
        return None
    named = (
        {"blank": 1} if described.blank else {} if work.lesson else {"scenario": described.scenario}
    )
    return _query(work, named | {_PARAMETERS[name]: value for name, value in settings.items()})


def share(store: Store, visitor: str, work: Work, answers: Mapping[str, Entry]) -> str:
    """Store a copy, and return the query that opens it."""
    name = secrets.token_urlsafe(18)
    conversation = work.conversation
    # The sender's own list comes first, so that no copy is ever one that cannot be withdrawn.
    ConversationLog(store, _list_of(visitor), name).save(Conversation(title=conversation.title), {})
    ConversationLog(store, _COPIES, name).save(conversation, answers)
    return _query(work, {"shared": name})


def load(store: Store, name: str) -> Chat:
    if (chat := ConversationLog(store, _COPIES, name).load()) is None:
        raise PlaygroundError("This link has been withdrawn, or has expired.")
    return chat


def shared_by(store: Store, visitor: str) -> list[Head]:
    return store.heads(_list_of(visitor))


def withdraw(store: Store, visitor: str, name: str) -> None:
    if store.head(_list_of(visitor), name):
        store.delete(_COPIES, name)
        store.delete(_list_of(visitor), name)


def _list_of(visitor: str) -> str:
    return f"shared:by:{visitor}"


def _query(work: Work, fields: Mapping[str, object]) -> str:
    if lesson := work.lesson:
        revealed = 1 if lesson.revealed else None
        fields = {"lesson": lesson.name, "guess": lesson.guess, "revealed": revealed, **fields}
    given = {key: value for key, value in fields.items() if value is not None}
    return urlencode(given, doseq=True, safe=":=,()|")


def _has_typed_text(memory: str) -> bool:
    if not spec.is_known(memory):
        return True
    strategy, settings = spec.parse(memory)
    for key, field in strategy.Settings.model_fields.items():
        kind = control(key, field)["control"]
        if kind == "parts":
            if any(map(_has_typed_text, settings[key])):
                return True
        elif (
            kind not in ("number", "decimal", "switch", "choice") and settings[key] != field.default
        ):
            return True
    return False
