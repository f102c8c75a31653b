"""What the browser can ask for. Every action is a public endpoint, so each validates its input."""

from memories.ui.actions import (  # noqa: F401
    account,
    facts,
    files,
    lanes,
    lessons,
    logs,
    model,
    model_check,
    saved,
    turns,
)
from memories.ui.actions.registry import ACTIONS

__all__ = ["ACTIONS"]
