"""A request to a model's API, with its response if that was kept: a log entry or a batch line."""

from dataclasses import replace
from typing import Any

from memories.formats import messages, responses, values
from memories.formats.parsed_chat import Chat
from memories.phrases import Phrase, say

_ENVELOPES = ("request", "params", "body")
_SYSTEM_KEYS = ("system", "systeminstruction", "system_instruction")


def paired(documents: list[Any]) -> list[Any]:
    """A response that follows its request joins it."""
    joined: list[Any] = []
    for document in documents:
        if joined and _is_response(document) and _is_bare_request(joined[-1]):
            joined[-1] = joined[-1] | {"response": document}
        else:
            joined.append(document)
    return joined


def _is_bare_request(value: object) -> bool:
    if not isinstance(value, dict) or "response" in value or _is_response(value):
        return False
    # An item has a `type`, and can have an `input` too.
    return "type" not in value and not value.keys().isdisjoint(["messages", "contents", "input"])


def _is_response(value: object) -> bool:
    if not isinstance(value, dict) or not value.keys().isdisjoint(["messages", "contents"]):
        return False
    if "output" in value:
        return isinstance(value["output"], list) and "input" not in value
    is_anthropic = value.get("type") == "message" or "stop_reason" in value
    return is_anthropic or "candidates" in value or "choices" in value


def unwrapped(fields: dict[str, Any]) -> dict[str, Any]:
    """The request's own fields, beside those of whatever is wrapped around it."""
    for key in (*_ENVELOPES, "config"):  # Gemini's SDK has the system instruction in `config`
        if isinstance(fields.get(key), dict):
            fields = values.mapping(fields[key], Phrase(key)) | fields
    return fields


def has_a_response(fields: dict[str, Any]) -> bool:
    return _response(fields) is not fields


def _response(fields: dict[str, Any]) -> dict[str, Any]:
    """A response's fields can also stand beside the request's."""
    response = fields.get("response")
    if isinstance(response, dict):
        response = response.get("body", response)
    return values.mapping(response, Phrase("response")) if _is_response(response) else fields


def is_for_responses(fields: dict[str, Any]) -> bool:
    if fields.get("object") == "response":
        return True
    # Training data has an `input` too, beside its instruction or its messages.
    if "instruction" in fields or any(isinstance(fields.get(key), list) for key in messages.LISTS):
        return False
    if isinstance(fields.get("input"), str):
        output = _response(fields).get("output")
        return "model" in fields or "instructions" in fields or isinstance(output, list)
    return isinstance(fields.get("input", fields.get("items")), list) and "chosen" not in fields


def read_responses(fields: dict[str, Any], title: str) -> Chat:
    response = _response(fields)
    items = [
        *_as_list(fields.get("input", fields.get("items")), "user"),
        *_as_list(response.get("output"), "assistant"),
    ]
    chat = responses.read(items, title, fields.get("instructions") or response.get("instructions"))
    if fields.get("previous_response_id"):
        return _leaving_out(chat, say("earlier responses, which the file only names"))
    return chat


def read_messages(fields: dict[str, Any], key: str, title: str) -> Chat:
    listed = _as_list(fields[key], "user") if key == "contents" else fields[key]
    listed, replies = values.items(listed, Phrase(key)), _replies(_response(fields))
    if replies and not (listed and _repeats(listed[-1], replies[0])):
        listed = [*listed, replies[0]]
    chat = read_list(listed, title, next(filter(None, map(fields.get, _SYSTEM_KEYS)), None))
    return _leaving_out(chat, say("the other candidate replies")) if replies[1:] else chat


def _repeats(last: object, reply: dict[str, Any]) -> bool:
    """A log can be written after the reply has joined the messages."""
    return isinstance(last, dict) and last.items() <= reply.items()


def read_list(listed: list[Any], title: str = "", system: object = None) -> Chat:
    reader = responses.read if any(map(responses.is_item, listed)) else messages.read
    return reader(listed, title, system)


def _replies(response: dict[str, Any]) -> list[Any]:
    """Anthropic's response is a message. Gemini and OpenAI's chat API list candidates."""
    if response.get("role") == "assistant" and "content" in response:
        return [response]
    place = Phrase("response")
    candidates = values.first(response, "candidates", "choices")
    replies = [
        values.first(values.mapping(each, place), "content", "message")
        for each in (candidates if isinstance(candidates, list) else [])
        if isinstance(each, dict)
    ]
    return [{"role": "assistant"} | reply for reply in replies if isinstance(reply, dict)]


def _as_list(value: object, role: str) -> list[Any]:
    """These APIs take bare text for a message, and one message for a list."""
    listed = value if isinstance(value, list) else [value] if value else []
    return [{"role": role, "content": each} if isinstance(each, str) else each for each in listed]


def _leaving_out(chat: Chat, what: Phrase) -> Chat:
    return replace(chat, left_out=(*chat.left_out, what))
