"""The state of a visit that is not part of its comparison: models, saving, and its link."""

from typing import Any
from urllib.parse import urlencode

from memories.models.embedder import LocalEmbedder
from memories.strategies import spec
from memories.ui.visit import Visit
from memories.ui.vocabulary import control


def embedder_status(visit: Visit) -> dict[str, Any] | None:
    embedder = visit.host.kit.embedder
    if not isinstance(embedder, LocalEmbedder) or embedder.ready:
        return None
    failure, share = embedder.failure, embedder.downloaded
    return {
        "error": failure and failure.render(visit.language),
        "downloaded": share and round(share, 2),
    }


def is_working(visit: Visit) -> bool:
    return visit.runner.busy or bool(visit.sweep and not visit.sweep["done"])


def expects_more(visit: Visit) -> bool:
    """Whether anything can change without the visitor doing something."""
    loading = (embedder := embedder_status(visit)) and not embedder["error"]
    return bool(is_working(visit) or loading or (visit.saving and visit.saving.behind))


def status(visit: Visit) -> dict[str, Any]:
    saving = visit.saving
    return {
        "working": is_working(visit),
        "embedder": embedder_status(visit),
        "scenario": visit.scenario,
        "lesson": visit.lesson,
        "saved": saving.keeper.name if saving and saving.keeper.is_stored else None,
        "unsaved": bool(saving and saving.behind),
        "forked": bool(saving and saving.forked),
        "connected": visit.comparison.assistant.pays,
        "paused": visit.runner.paused,
        "calls_asked": visit.calls_asked,
        "link": link(visit),
    }


def link(visit: Visit) -> str:
    """The query string that restores this view. Settings that someone typed text into stay out."""
    conversation = visit.conversation
    bundled = {"lesson": visit.lesson} if visit.lesson else {"scenario": visit.scenario}
    fields = bundled | {
        "lane": [_without_text(memory) for memory in visit.comparison.specs],
        "budget": conversation.budget,
        "limit": conversation.context_limit,
    }
    return urlencode(
        {key: value for key, value in fields.items() if value is not None},
        doseq=True,
        safe=":=,()|",
    )


def _without_text(memory: str, nested: bool = False) -> str:
    strategy, settings = spec.parse(memory)
    kinds = {
        key: control(key, field)["control"] for key, field in strategy.Settings.model_fields.items()
    }
    plain = {
        key: settings[key]
        for key in kinds
        if kinds[key] in ("number", "decimal", "switch", "choice")
    }
    parts = {
        key: [_without_text(part, True) for part in settings[key]]
        for key in kinds
        if kinds[key] == "parts"
    }
    return spec.write(strategy, plain | parts, nested)
