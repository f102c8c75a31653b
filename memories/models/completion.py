"""What a chat model answered to one call."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from memories.conversation import ToolCall


@dataclass(frozen=True)
class Completion:
    text: str
    calls: tuple[ToolCall, ...] = ()
    # As the provider counts them: tokens in, tokens out, and if it says, how many came from its cache.
    usage: tuple[int, ...] | None = None
    seconds: float = 0
    cut_off: bool = False  # it ran into the length limit
    saw_less: bool = False  # the server dropped part of the prompt without an error
    # What the provider wants back with the tools' results, such as its reasoning. Plain JSON.
    state: Mapping[str, Any] = field(default_factory=dict)
