"""The start of a visit: what it opens on, and what the browser is told once."""

from dataclasses import asdict
from typing import Any

from memories import limits, scenarios
from memories.errors import PlaygroundError
from memories.phrases import say
from memories.ui.actions import ACTIONS
from memories.ui.hosting import HOST, host_provider
from memories.ui.visit import Visit
from memories.ui.vocabulary import vocabulary


def begin(visit: Visit, wishes: dict[str, Any]) -> dict[str, Any]:
    """A link that cannot be followed still gives a working page, and says what was wrong."""
    problem = None
    try:
        _follow(visit, wishes)
    except (PlaygroundError, ValueError) as error:
        phrase = (
            error.phrase if isinstance(error, PlaygroundError) else say("The link is not valid.")
        )
        problem = phrase.render(visit.language)
        if not visit.conversation.turns:
            _follow(visit, {"scenario": scenarios.names()[0]})
    return vocabulary(visit.language) | _offer(visit) | {"problem": problem}


def _follow(visit: Visit, wishes: dict[str, Any]) -> None:
    if wishes.get("saved"):
        ACTIONS["open_saved"].run(visit, name=wishes["saved"])
        return
    if wishes.get("lesson"):
        ACTIONS["open_lesson"].run(visit, name=wishes["lesson"])
    elif wishes.get("blank"):
        ACTIONS["new_chat"].run(visit)
    elif wishes.get("scenario"):
        ACTIONS["open_scenario"].run(visit, name=wishes["scenario"])
    else:
        _open_by_default(visit)
    if lanes := wishes.get("lanes"):
        visit.change(lanes=tuple(map(str, lanes)))
    for wish, name in (("budget", "set_budget"), ("limit", "set_context_limit")):
        if wishes.get(wish) is not None:
            ACTIONS[name].run(visit, tokens=wishes[wish])


def _open_by_default(visit: Visit) -> None:
    """Whoever serves a plugin wants to see it: first in the row, on its exercise's scenario."""
    plugins = visit.host.plugins
    exercises = [plugin.goal.scenario for plugin in plugins if plugin.goal]
    ACTIONS["open_scenario"].run(visit, name=next(filter(None, exercises), scenarios.names()[0]))
    if own := [strategy.name for plugin in plugins for strategy in plugin.strategies]:
        visit.change(lanes=(*own, *visit.conversation.lanes[:3])[: limits.LANES])


def _offer(visit: Visit) -> dict[str, Any]:
    policy, language = visit.policy, visit.language
    providers = {
        key: asdict(provider) | ({"base_url": ""} if policy.public else {})
        for key, provider in policy.providers.items()
    }
    if own := host_provider():
        providers[HOST] = {"label": own.label, "model": own.model, "base_url": ""}
    return {
        "scenarios": {name: scenarios.load(name, language).title for name in scenarios.names()},
        "lessons": {name: lesson.title for name, lesson in visit.host.lessons(language).items()},
        "providers": providers,
        "public": policy.public,
        "keptSeconds": visit.host.store.ttl,
        "fileBytes": policy.file_bytes,
        "mostLanes": limits.LANES,
    }
