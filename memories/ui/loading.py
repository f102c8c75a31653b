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
from memories.teaching.lessons import Lesson
from memories.ui import sharing
from memories.ui.policy import HOST, host_provider
from memories.ui.visit import Visit
from memories.ui.vocabulary import vocabulary
from memories.ui.work import Bundled, Description, LessonProgress, Work, read_settings


def begin(visit: Visit, described: dict[str, Any]) -> str | None:
    """What cannot be opened still gives a working page. Returns what was wrong."""
    problem = None
    try:
        description = Description.model_validate(described)
        try:
            open_described(visit, description)
        except PlaygroundError as error:
            problem = error.phrase
            # The settings stay in force, masking above all.
            blank = bool(description.saved)
            open_described(visit, Description(blank=blank, settings=description.settings))
    except (PlaygroundError, ValueError):
        problem = problem or say("The link is not valid.")
        open_described(visit, Description())
    visit.history.forget()
    return problem.render(visit.language) if problem else None


def open_described(visit: Visit, description: Description) -> None:
    lesson, settings = description.lesson, read_settings(description.settings)
    if lesson:
        lesson_named(visit, lesson.name)
    if description.saved:
        log, chat = load_saved(visit, description.saved)
        visit.open(chat, log, lesson=lesson)
    elif description.shared:
        visit.open(sharing.load(visit.host.store, description.shared), lesson=lesson)
    elif description.blank:
        visit.open(Chat(Conversation(**settings), ""), lesson=lesson)
    else:
        name = lesson.name if lesson else description.scenario
        bundled = _bundled(visit, name or _opening_scenario(visit), lesson)
        if not name and (
            own := [s.name for plugin in visit.host.plugins for s in plugin.strategies]
        ):
            # Whoever serves a plugin wants to see it: first in the row.
            settings = {"lanes": (*own, *bundled.conversation.lanes[:3])[: limits.LANES]} | settings
        visit.open(Chat(replace(bundled.conversation, **settings), ""), None, bundled, lesson)


def in_language(visit: Visit, work: Work) -> Work:
    """A bundled conversation follows the page's language, unless answers to it were paid for."""
    if not work.bundled or work.saving.name:
        return work
    bundled = _bundled(visit, work.bundled.name, work.lesson)
    if bundled == work.bundled:
        return work
    changed = {name: getattr(work.conversation, name) for name in work.changed_settings()}
    return replace(work, conversation=replace(bundled.conversation, **changed), bundled=bundled)


def lesson_named(visit: Visit, name: str | None) -> Lesson:
    if name not in (lessons := visit.host.lessons(visit.language)):
        raise PlaygroundError("There is no such lesson.")
    return lessons[name]


def load_saved(visit: Visit, name: str) -> tuple[ConversationLog, Chat]:
    log = ConversationLog(visit.host.store, visit.visitor, name)
    if (chat := log.load()) is None:
        raise PlaygroundError("That conversation is no longer saved.")
    return log, chat


def _bundled(visit: Visit, name: str, lesson: LessonProgress | None) -> Bundled:
    if lesson:
        return Bundled(name, lesson_named(visit, name).conversation(visit.language))
    return Bundled(name, scenarios.load(name, visit.language))


def _opening_scenario(visit: Visit) -> str:
    exercises = (plugin.goal.scenario for plugin in visit.host.plugins if plugin.goal)
    return next(filter(None, exercises), scenarios.names()[0])


def welcome(visit: Visit) -> dict[str, Any]:
    policy, language = visit.policy, visit.language
    providers = {
        key: asdict(provider) | ({"base_url": ""} if policy.public else {})
        for key, provider in policy.providers.items()
    }
    if own := host_provider():
        providers[HOST] = {"label": own.label, "model": own.model, "base_url": ""}
    return vocabulary(language) | {
        "scenarios": {name: scenarios.load(name, language).title for name in scenarios.names()},
        "lessons": {name: lesson.title for name, lesson in visit.host.lessons(language).items()},
        "providers": providers,
        "efforts": EFFORTS,
        "public": policy.public,
        "keptSeconds": visit.host.store.ttl,
        "fileBytes": policy.file_bytes,
        "mostLanes": limits.LANES,
    }
