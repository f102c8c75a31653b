"""The reply in whatever a runnable returns."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, HumanMessage
from pydantic import BaseModel

from memories.errors import SpecError


def whole(chunks: Sequence[Any]) -> Any:
    """Chunks add up where they can. A JSON parser's cannot: each is the whole output so far."""
    if len(chunks) > 1 and all(isinstance(chunk, AIMessageChunk) for chunk in chunks):
        return chunks[0] + list(chunks[1:])  # one by one, a tool call is parsed again each time
    output = None
    for chunk in chunks:
        try:
            output = chunk if output is None else output + chunk
        except TypeError:
            output = chunk
    return output


def reply_in(output: Any, key: str, given: Collection[str] = ()) -> list[BaseMessage]:
    """`given` names the input's fields, where the output repeats them."""
    if isinstance(output, dict) and output:
        output = _picked(output, key, given)
    if isinstance(output, BaseMessage):
        output = [output]
    if isinstance(output, list) and output and all(isinstance(m, BaseMessage) for m in output):
        if not isinstance(output[-1], AIMessage):
            return [AIMessage(str(output[-1].text))]
        # A graph gives back the messages that it was sent, too.
        asked = [at for at, message in enumerate(output) if isinstance(message, HumanMessage)]
        return output[asked[-1] + 1 :] if asked else output
    return [] if output is None else [AIMessage(_as_text(output))]


def _picked(output: dict[Any, Any], key: str, given: Collection[str]) -> Any:
    if key in output:
        return output[key]
    if "raw" in output and output.keys() <= {"raw", "parsed", "parsing_error"}:  # include_raw=True
        parsed, raw = output.get("parsed"), output["raw"]
        return getattr(raw, "text", raw) if parsed is None else parsed
    own = {name: value for name, value in output.items() if name not in given}
    if not own:
        raise SpecError(
            "Set output_key to the key that holds the reply: {keys}.",
            keys=", ".join(map(str, output)),
        )
    return next(iter(own.values())) if len(own) == 1 else own


def _as_text(output: Any) -> str:
    if not isinstance(output, dict | list | BaseModel):
        return str(output)
    try:
        return json.dumps(output, ensure_ascii=False, default=_as_json)
    except (TypeError, ValueError):
        return str(output)


def _as_json(value: Any) -> Any:
    if isinstance(value, BaseMessage):
        return str(value.text)
    return value.model_dump() if isinstance(value, BaseModel) else str(value)
