"""Lists of messages: OpenAI's, LangChain's and ShareGPT's differ only in what they call things."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from memories.context import Context
from memories.conversation import Conversation, Image
from memories.formats import values
from memories.formats.json_yaml import json_documents
from memories.formats.parsed_chat import Chat, Pairer, role_named, unknown_role
from memories.phrases import Phrase, say

UNDESCRIBED = "no description"
LISTS = ("messages", "conversations", "conversation", "history", "chat_history", "contents")

_THOUGHTS = ("thinking", "thought", "reasoning", "reasoning_content", "reasoningcontent")


def is_message(value: object) -> bool:
    keys = {str(key).lower() for key in value} if isinstance(value, dict) else set()
    return bool({"role", "from"} & keys) or any(
        keys >= pair for pair in ({"type", "data"}, {"type", "content"}, {"lc", "kwargs"})
    )


def read(messages: Sequence[object], title: object = "", system: object = "") -> Chat:
    first = values.mapping(messages[0], say("Message {number}", number=1)) if messages else {}
    if "from" in first:
        pairer = Pairer("ShareGPT", title)
    else:
        pairer = Pairer(
            (say("OpenAI messages") if "role" in first else say("LangChain messages")).template,
            title,
        )
    if isinstance(system, dict):
        system = system.get("parts", system)
    if system:
        add_content(pairer, "system", system, Phrase("system"))
    for number, message in enumerate(messages, 1):
        place = say("Message {number}", number=number)
        _add(pairer, _unwrapped(values.mapping(message, place), place), place)
    return pairer.chat()


def _unwrapped(message: dict[str, Any], place: Phrase) -> dict[str, Any]:
    """LangChain nests a message's fields, and may name its role only through its class."""
    if "kwargs" in message:
        class_name = str((values.items(message.get("id"), place) or [""])[-1])
        return {"type": class_name} | values.mapping(message["kwargs"], place)
    if isinstance(message.get("data"), dict):
        return values.mapping(message["data"], place) | {"type": message.get("type")}
    return message


def _add(pairer: Pairer, message: dict[str, Any], place: Phrase) -> None:
    label = str(message.get("role") or message.get("from") or message.get("type") or "")
    name = label.strip().lower().removesuffix("chunk").removesuffix("message")
    content = _first(message, "content", "value", "text", "parts", "message")
    if name in _THOUGHTS or message.get("isthought"):
        pairer.skip(say("the model's thoughts"))
        return
    if name == "function_call":
        for document in json_documents(content) if isinstance(content, str) else [content]:
            for call in document if isinstance(document, list) else [document]:
                _add_call(pairer, call, place)
        return
    if (role := role_named(name)) is None:
        raise unknown_role(label, place)
    if role == "tool":
        pairer.result(_result_text(content, place), message.get("tool_call_id"))
        return

    extra = values.mapping(message.get("additional_kwargs") or {}, place)
    if role == "assistant" and message.get("channel") == "analysis":
        content = [{"type": "thinking"}]
    if any(message.get(key) or extra.get(key) for key in _THOUGHTS):
        pairer.skip(say("the model's thoughts"))
    calls = values.items(message.get("tool_calls") or extra.get("tool_calls"), place)
    if legacy := message.get("function_call") or extra.get("function_call"):
        calls = [*calls, legacy]
    at = message.get("timestamp") or message.get("created_at")
    add_content(pairer, role, content or message.get("refusal"), place, at, calls)


def add_content(
    pairer: Pairer,
    role: str,
    content: object,
    place: Phrase,
    at: object = None,
    calls: Sequence[object] = (),
) -> None:
    """Content is text, or a list of parts that can hold images, tool calls and their results."""
    words, images, accounted_for = [], [], bool(calls)
    for call in calls:
        _add_call(pairer, call, place)
    for part in content if isinstance(content, list) else [content]:
        fields = values.mapping(part, place) if isinstance(part, dict) else {"text": part}
        kind = str(fields.get("type") or fields.get("content_type") or "text")
        gemini_call = _first(fields, "functioncall", "function_call")
        if kind == "tool_use" or gemini_call:
            accounted_for = True
            if not calls:  # LangChain lists such a call in both places
                _add_call(pairer, gemini_call or fields, place)
        elif kind == "tool_result":
            accounted_for = True
            pairer.result(_result_text(fields.get("content"), place), fields.get("tool_use_id"))
        elif gemini_result := _first(fields, "functionresponse", "function_response"):
            accounted_for = True
            result = values.mapping(gemini_result, place)
            pairer.result(_result_text(result.get("response"), place), result.get("id"))
        elif "image" in kind:
            images.append(Image(UNDESCRIBED))
        elif any(name in kind or fields.get(name) for name in _THOUGHTS):
            accounted_for = True
            pairer.skip(say("the model's thoughts"))
        elif "text" in fields or "refusal" in fields or ("text" in kind and _text_of(fields)):
            text = values.text(_text_of(fields), place)
            words.append(pairer.shown(role, text, place))  # each part can open with thinking
            accounted_for |= bool(text)
        else:
            accounted_for = True
            pairer.skip(say("parts that are not text"))
    if any(words) or images or not accounted_for:
        pairer.add(role, "\n".join(filter(None, words)), place, at, tuple(images))


def _first(fields: dict[str, Any], *keys: str) -> Any:
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def _text_of(part: dict[str, Any]) -> object:
    text = _first(part, "text", "refusal", "value", "content")
    return text.get("value", text) if isinstance(text, dict) else text  # OpenAI's Assistants API


def _result_text(content: object, place: Phrase) -> str:
    if isinstance(content, list) and all(
        isinstance(part, dict) and "text" in part for part in content
    ):
        content = "\n".join(str(part["text"]) for part in content)
    if isinstance(content, dict | list):
        content = json.dumps(content, ensure_ascii=False, default=float)
    return values.text(content, place)


def _add_call(pairer: Pairer, value: object, place: Phrase) -> None:
    call = values.mapping(value, place)
    function = values.mapping(call.get("function") or call, place)
    arguments = function.get("arguments") or function.get("args") or function.get("input") or {}
    pairer.call(function.get("name"), arguments, place, call.get("id"))


def write(conversation: Conversation) -> str:
    messages = Context().prompt(conversation.system)
    if conversation.greeting:
        messages.append({"role": "assistant", "content": conversation.greeting})
    for number, turn in enumerate(conversation.turns, 1):
        messages += replace(turn, number=number).messages()
    return json.dumps({"messages": messages}, ensure_ascii=False, indent=1)
