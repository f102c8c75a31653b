"""What a tool result shrinks to once the model has read it. One kind of content to a module."""

from memories.conversation import ToolCall
from memories.digests.content import shorten, shorten_value
from memories.digests.parsing import parse, parse_record

__all__ = ["digest"]


def digest(call: ToolCall) -> str:
    """The same call always gives the same text, which keeps a provider's prefix cached."""
    arguments, value = parse_record(call.arguments), parse(call.response)
    text = shorten_value(value, arguments) if value else shorten(call.response, arguments)
    # JSON can spell half a character, which no tokenizer or request can take.
    text = text.encode(errors="backslashreplace").decode()
    return text if 0 < len(text) < len(call.response) else call.response
