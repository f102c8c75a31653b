"""What one message holds: text, or a list of parts, which Anthropic calls blocks."""

import json
from collections.abc import Sequence
from typing import Any

from memories.conversation import Image
from memories.formats import gemini, values
from memories.formats.parsed_chat import Pairer
from memories.phrases import Phrase, say

UNDESCRIBED = "no description"
THOUGHTS = ("thinking", "thought", "reasoning", "reasoning_content", "reasoningcontent")

_DOCUMENTS = ("document", "search_result")
_MEDIA = ("image", "image_url", "input_image", "input_file", "computer_screenshot")
_RESULT_PARTS = (*_DOCUMENTS, *_MEDIA, "tool_reference", "browser_state")


def add_content(
    pairer: Pairer,
    role: str,
    content: object,
    place: Phrase,
    at: object = None,
    calls: Sequence[object] = (),
) -> None:
    """Results go to the turn that is open. Only words or images of the user's open another."""
    words, images, accounted_for = [], [], bool(calls)
    for index, call in enumerate(calls):
        add_call(pairer, call, place, parallel=index > 0)
    parallel = False
    for part in content if isinstance(content, list) else [content]:
        if isinstance(part, dict):
            fields = gemini.as_block(values.mapping(part, place), place)
            kind = str(fields.get("type") or fields.get("content_type") or "text")
            if kind.endswith(("tool_use", "tool_call")):
                if not (calls and kind.startswith("tool_")):  # LangChain lists these twice
                    add_call(pairer, fields, place, parallel)
                parallel = accounted_for = True
                continue
            if kind.endswith("tool_result"):
                _add_result(pairer, fields, place)
                # A provider's own tools answer within the message, and the model is called again.
                parallel, accounted_for = False, True
                continue
            if "image" in kind:
                images.append(Image(UNDESCRIBED))
                continue
            if (part := _words(pairer, kind, fields, place)) is None:
                accounted_for = True
                continue
        text = values.text(part, place)
        words.append(pairer.without_markup(role, text))  # each part can open with thinking
        accounted_for |= bool(text)
    if any(words) or images or not accounted_for:
        said = values.text("\n".join(filter(None, words)), place)
        pairer.add_plain(role, said, place, at, tuple(images))


def _words(pairer: Pairer, kind: str, part: dict[str, Any], place: Phrase) -> object:
    """None for a part that is left out."""
    if any(name in kind or part.get(name) for name in THOUGHTS):
        pairer.skip(say("the model's thoughts"))
        return None
    if kind == "compaction":
        pairer.skip(say("summaries of earlier messages"))
        return None
    if kind in _DOCUMENTS and "text" not in part:
        return _document_text(pairer, part, place)
    text = values.first(part, "text", "refusal", "value", "content")
    if "text" in part or "refusal" in part or ("text" in kind and text):
        if isinstance(text, dict):  # OpenAI's Assistants API
            text = text.get("value", text)
        return "" if text is None else text
    pairer.skip(say("parts that are not text"))
    return None


def _document_text(pairer: Pairer, document: dict[str, Any], place: Phrase) -> str | None:
    source = document.get("source")
    fields = values.mapping(source, place) if isinstance(source, dict) else document
    body = fields.get("data") if fields.get("type") == "text" else fields.get("content")
    if body is None:
        pairer.skip(say("attached files"))
        return None
    return result_text(pairer, body, place)


def add_call(pairer: Pairer, value: object, place: Phrase, parallel: bool) -> None:
    call = values.mapping(value, place)
    function = values.mapping(call.get("function") or call.get("custom") or call, place)
    arguments = function.get("arguments") or function.get("args") or function.get("input") or {}
    pairer.call(function.get("name"), arguments, place, call.get("id"), parallel)


def _add_result(pairer: Pairer, block: dict[str, Any], place: Phrase) -> None:
    content = given = values.first(block, "content", "output")
    if block.get("type") != "tool_result":  # from one of the provider's own tools
        content = _without_encoded_data(given)
        if content != given:
            pairer.skip(say("encrypted or binary data in tool results"))
    if block.get("is_error") or block.get("status") == "failed":
        pairer.skip(say("the error flag of tool results, whose text is kept"))
    pairer.result(
        result_text(pairer, content, place), values.first(block, "tool_use_id", "tool_call_id")
    )


def _without_encoded_data(value: object) -> object:
    if isinstance(value, list):
        return [_without_encoded_data(inner) for inner in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _without_encoded_data(inner)
        for key, inner in value.items()
        if not (key.startswith("encrypted_") or (key == "data" and value.get("type") == "base64"))
    }


def result_text(pairer: Pairer, content: object, place: Phrase) -> str:
    """A result is text, parts as in a message, or any other data, which is kept as JSON."""
    if isinstance(content, list) and all(
        isinstance(part, dict) and ("text" in part or part.get("type") in _RESULT_PARTS)
        for part in content
    ):
        content = "\n".join(filter(None, (_result_part(pairer, part, place) for part in content)))
    return values.text(_as_json(content) if isinstance(content, dict | list) else content, place)


def _result_part(pairer: Pairer, part: dict[str, Any], place: Phrase) -> str | None:
    if "text" in part:
        return str(part["text"])
    if part["type"] in _DOCUMENTS:
        return _document_text(pairer, part, place)
    if part["type"] in _MEDIA:
        pairer.skip(say("images and files in tool results"))
        return None
    return _as_json(part)


def _as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, default=float)
