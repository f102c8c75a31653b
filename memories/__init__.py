"""Conversation memory strategies for LLMs.

Each name loads when it is first used, so that importing this package costs next to nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from memories.context import Context, Piece
    from memories.conversation import Image, ToolCall, Turn
    from memories.errors import PlaygroundError
    from memories.integrations.middleware import MemoryMiddleware as MemoryMiddleware
    from memories.integrations.runnable import WithMemory
    from memories.integrations.sessions import Sessions
    from memories.phrases import say
    from memories.redaction import redact
    from memories.stores import open_store
    from memories.strategies import (
        Buffer,
        ClearTools,
        Combined,
        Digest,
        Expiring,
        Facts,
        Guide,
        Hybrid,
        Keyword,
        Memory,
        NoMemory,
        Priority,
        Profile,
        Summary,
        SummaryBuffer,
        SummaryWindow,
        TokenBuffer,
        Vector,
        Weighted,
        Window,
        create,
        setting,
    )
    from memories.teaching.goal import Goal

_HOMES = {
    "Goal": "teaching.goal",
    "Context": "context",
    "Piece": "context",
    "Image": "conversation",
    "ToolCall": "conversation",
    "Turn": "conversation",
    "PlaygroundError": "errors",
    "MemoryMiddleware": "integrations.middleware",
    "WithMemory": "integrations.runnable",
    "Sessions": "integrations.sessions",
    "say": "phrases",
    "redact": "redaction",
    "open_store": "stores",
}  # the rest are in strategies

# MemoryMiddleware is left out so that `import *` works without the agent extra.
__all__ = [
    "Buffer",
    "ClearTools",
    "Combined",
    "Context",
    "Digest",
    "Expiring",
    "Facts",
    "Goal",
    "Guide",
    "Hybrid",
    "Image",
    "Keyword",
    "Memory",
    "NoMemory",
    "Piece",
    "PlaygroundError",
    "Priority",
    "Profile",
    "Sessions",
    "Summary",
    "SummaryBuffer",
    "SummaryWindow",
    "TokenBuffer",
    "ToolCall",
    "Turn",
    "Vector",
    "Weighted",
    "Window",
    "WithMemory",
    "create",
    "open_store",
    "redact",
    "say",
    "setting",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES and name not in __all__:
        raise AttributeError(f"module 'memories' has no attribute {name!r}")
    return getattr(import_module(f"memories.{_HOMES.get(name, 'strategies')}"), name)
