"""A turn as a store gives it back, so that a session is the same after a restart."""

from dataclasses import replace

from memories import limits
from memories.conversation import ToolCall, Turn
from memories.formats import scenario
from memories.language.think_tags import without_thinking
from memories.redaction import redact_turn

_CUT = "\n[…]\n"


def storable(turn: Turn, masked: bool) -> Turn:
    """What is over a limit is cut and not refused: by now the model has been paid."""
    turn = replace(
        turn,
        user=turn.user.strip() or ("" if turn.images else "(empty)"),
        assistant=without_thinking(turn.assistant or ""),
        tools=turn.tools[-limits.TOOL_CALLS :],
    )
    if masked:  # before the cut, which could leave half a number that no pattern knows
        turn = redact_turn(turn)
    turn = replace(
        turn,
        user=shortened(turn.user),
        assistant=shortened(turn.assistant or ""),
        tools=tuple(map(_shortened_call, turn.tools)),
    )
    return scenario.read({"turns": [scenario.turn_document(turn)]}).conversation.turns[0]


def shortened(text: str, most: int = limits.MESSAGE_CHARACTERS) -> str:
    """The middle goes, since a question or a total is often at the end."""
    half = (most - len(_CUT)) // 2
    return text if len(text) <= most else text[:half] + _CUT + text[-half:]


def _shortened_call(call: ToolCall) -> ToolCall:
    arguments = ToolCall.of(call.name, call.arguments).arguments
    if len(arguments) > limits.MESSAGE_CHARACTERS:
        # No longer JSON, it is wrapped as a string, where escapes can double its length.
        arguments = shortened(arguments, limits.MESSAGE_CHARACTERS // 3)
    return ToolCall.of(call.name, arguments, call.result and shortened(call.result), call.parallel)
