"""Shrinking a tool's result to its values."""

from memories.conversation import ToolCall


def digest(call: ToolCall) -> str:
    return call.response.translate(dict.fromkeys(map(ord, '"{}[]')))
