"""The state of a visit that is not part of its comparison: models, saving and undo."""

from typing import Any

from memories.models.embedder import LocalEmbedder
from memories.ui.visit import Visit


def embedder_status(visit: Visit) -> dict[str, Any] | None:
    embedder = visit.host.models.embedder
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
    return bool(is_working(visit) or loading or visit.work.saving.behind)


def status(visit: Visit) -> dict[str, Any]:
    saving, bundled = visit.work.saving, visit.work.bundled
    return {
        "working": is_working(visit),
        "embedder": embedder_status(visit),
        "scenario": bundled and bundled.name,
        "unsaved": saving.behind,
        "forked": saving.forked,
        "deleted": saving.deleted,
        "unknown_lanes": visit.comparison.unknown,
        "can_undo": bool(visit.history.past),
        "can_redo": bool(visit.history.future),
        "connected": visit.comparison.assistant.pays,
        "paused": visit.runner.paused,
        "calls_asked": visit.calls_asked,
    }
