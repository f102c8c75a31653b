"""What the browser can ask for. Every action is a public endpoint, so each validates its input."""

from memories.ui.actions import account, facts, files, lanes, lessons, logs, model, saved, turns  # noqa: F401
from memories.ui.actions.registry import ACTIONS

__all__ = ["ACTIONS"]
