"""How a local model is named, and which one the host offers."""

from memories.settings import settings

PREFIX = "local:"
NO_MODEL = "none"  # as MEMORIES_HOST_MODEL, it keeps a Space from offering the default
DEFAULT_MODEL = "Qwen/Qwen3-1.7B"


def is_local(name: str) -> bool:
    return name.startswith(PREFIX)


def hosts_model() -> str | None:
    """The only one that runs in public. A Space has the default, unless it names another model."""
    name = settings().host_model
    if name is None:
        return DEFAULT_MODEL if settings().space_id or settings().zero_gpu else None
    return (name.removeprefix(PREFIX).strip() or DEFAULT_MODEL) if is_local(name) else None


def offered_model(public: bool) -> str | None:
    return hosts_model() or (None if public else DEFAULT_MODEL)
