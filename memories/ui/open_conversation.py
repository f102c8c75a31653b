"""Opening a described piece of work, and what the browser is told once."""

from dataclasses import asdict, replace
from typing import Any

from memories import limits
from memories.conversation import Conversation
from memories.errors import PlaygroundError
from memories.formats import Chat
from memories.models.endpoint import EFFORTS
from memories.phrases import say
from memories.stores.conversation_log import ConversationLog
from memories.teaching import scenarios
from memories.ui import sharing
from memories.ui.page_texts import vocabulary
from memories.ui.session import Session
from memories.ui.session_state import Description, LessonProgress, read_settings
from memories.ui.visitor_limits import HOST, host_provider


def begin(session: Session, described: dict[str, Any]) -> str | None:
    """What cannot be opened still gives a working page. Returns what was wrong."""
    problem = None
    try:
        description = Description.model_validate(described)
        try:
            open_described(session, description)
        except PlaygroundError as error:
            problem = error.phrase
            # The settings stay in force, masking above all.
            blank = bool(description.saved)
            open_described(session, Description(blank=blank, settings=description.settings))
    except (PlaygroundError, ValueError):
        problem = problem or say("The link is not valid.")
        open_described(session, Description())
    session.clear_undo()
    return problem.render(session.language) if problem else None


def open_described(session: Session, description: Description) -> None:
    description = _without_merged_lesson(session, description)
    lesson, settings = description.lesson, read_settings(description.settings)
    if lesson:
        session.services.lesson(lesson.name, session.language)
    if description.saved:
        log, chat = load_saved(session, description.saved)
        session.open(chat, log, lesson=lesson)
    elif description.shared:
        session.open(sharing.load(session.services.store, description.shared), lesson=lesson)
    elif description.blank:
        session.open(Chat(Conversation(**settings), ""), lesson=lesson)
    else:
        name = lesson.name if lesson else description.scenario
        opened = name or _opening_scenario(session)
        bundled = session.services.bundled(opened, session.language, bool(lesson))
        own = [each.name for plugin in session.services.plugins for each in plugin.strategies]
        if own and not name:
            # Whoever serves a plugin wants to see it: first in the row.
            settings = {"lanes": (*own, *bundled.conversation.lanes[:3])[: limits.LANES]} | settings
        session.open(Chat(replace(bundled.conversation, **settings), ""), None, bundled, lesson)


def _without_merged_lesson(session: Session, description: Description) -> Description:
    """Its successor starts afresh, as the old guess, lanes and limits were for another question."""
    name = description.lesson.name if description.lesson else ""
    successor = scenarios.merged_lessons().get(name)
    if not successor or name in session.services.extra_lessons:
        return description
    if description.saved or description.shared:  # it has typed text, which fits no lesson now
        return description.model_copy(update={"lesson": None})
    masking = {key: value for key, value in description.settings.items() if key == "redact"}
    return Description(lesson=LessonProgress(name=successor), settings=masking)


def load_saved(session: Session, name: str) -> tuple[ConversationLog, Chat]:
    log = ConversationLog(session.services.store, session.visitor, name)
    if (chat := log.load()) is None:
        raise PlaygroundError("That conversation is no longer saved.")
    return log, chat


def _opening_scenario(session: Session) -> str:
    exercises = (plugin.goal.scenario for plugin in session.services.plugins if plugin.goal)
    return next(filter(None, exercises), scenarios.names()[0])


def page_config(session: Session) -> dict[str, Any]:
    policy, language = session.policy, session.language
    providers = {
        key: asdict(provider) | ({"base_url": ""} if policy.public else {})
        for key, provider in policy.providers.items()
    }
    if own := host_provider():
        providers[HOST] = {"label": own.label, "model": own.model, "base_url": ""}
    return vocabulary(language) | {
        "scenarios": {name: scenarios.load(name, language).title for name in scenarios.names()},
        "lessons": {
            name: lesson.title for name, lesson in session.services.lessons(language).items()
        },
        "providers": providers,
        "efforts": EFFORTS,
        "public": policy.public,
        "keptSeconds": session.services.store.ttl,
        "fileBytes": policy.file_bytes,
        "mostLanes": limits.LANES,
    }
