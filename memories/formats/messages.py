"""Lists of messages: OpenAI, Anthropic, Gemini, LangChain and ShareGPT differ mostly in names."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from memories.context import Context
from memories.conversation import Conversation
from memories.formats import values
from memories.formats.content import THOUGHTS, add_call, add_content, result_text
from memories.formats.json_yaml import json_documents
from memories.formats.parsed_chat import Chat, Pairer, role_named, unknown_role
from memories.phrases import Phrase, say

LISTS = ("messages", "conversations", "conversation", "history", "chat_history", "contents")

_ANTHROPIC_BLOCKS = ("tool_use", "tool_result", "thinking", "document")


def is_message(value: object) -> bool:
    keys = {str(key).lower() for key in value} if isinstance(value, dict) else set()
    if "messages" in keys:  # a whole chat, whatever else it holds
        return False
    return bool({"role", "from", "parts"} & keys) or any(
        keys >= pair for pair in ({"type", "data"}, {"type", "content"}, {"lc", "kwargs"})
    )


def read(messages: Sequence[object], title: object = "", system: object = "") -> Chat:
    pairer = Pairer(_format(messages, system).template, title)
    if isinstance(system, dict):
        system = system.get("parts", system)
    if system:
        add_content(pairer, "system", system, Phrase("system"))
    for number, message in enumerate(messages, 1):
        place = say("Message {number}", number=number)
        add_message(pairer, _unwrapped(values.mapping(message, place), place), place)
    return pairer.chat()


def _format(messages: Sequence[object], system: object) -> Phrase:
    """Only for telling the user: all are read alike."""
    first = values.mapping(messages[0], say("Message {number}", number=1)) if messages else {}
    if "from" in first:
        return Phrase("ShareGPT")
    roles = [str(each.get("role")) for each in messages if isinstance(each, dict)]
    if "parts" in first or "model" in roles:
        return say("Gemini contents")
    if "role" not in first:
        return say("LangChain messages")
    contents = (each.get("content") for each in messages if isinstance(each, dict))
    blocks = (block for content in contents if isinstance(content, list) for block in content)
    if system or any(
        "source" in block or str(block.get("type")).endswith(_ANTHROPIC_BLOCKS)
        for block in blocks
        if isinstance(block, dict)
    ):
        return say("Anthropic messages")
    return say("OpenAI messages")


def _unwrapped(message: dict[str, Any], place: Phrase) -> dict[str, Any]:
    """LangChain nests a message's fields, and may name its role only through its class."""
    if "kwargs" in message:
        class_name = str((values.items(message.get("id"), place) or [""])[-1])
        return {"type": class_name} | values.mapping(message["kwargs"], place)
    if isinstance(message.get("data"), dict):
        return values.mapping(message["data"], place) | {"type": message.get("type")}
    return message


def add_message(pairer: Pairer, message: dict[str, Any], place: Phrase) -> None:
    label = str(message.get("role") or message.get("from") or message.get("type") or "")
    if not label and "parts" in message:
        label = "user"  # Gemini's default
    name = label.strip().lower().removesuffix("chunk").removesuffix("message")
    content = values.first(message, "content", "value", "text", "parts", "message")
    if name in THOUGHTS or message.get("isthought"):
        pairer.skip(say("the model's thoughts"))
        return
    if name == "function_call":
        documents = json_documents(content) if isinstance(content, str) else [content]
        listed = (each if isinstance(each, list) else [each] for each in documents)
        for index, call in enumerate(chain.from_iterable(listed)):
            add_call(pairer, call, place, parallel=index > 0)
        return
    if (role := role_named(name)) is None:
        raise unknown_role(label, place)
    if role == "tool" and "parts" not in message:
        pairer.result(result_text(pairer, content, place), message.get("tool_call_id"))
        return

    extra = values.mapping(message.get("additional_kwargs") or {}, place)
    if role == "assistant" and message.get("channel") == "analysis":
        content = [{"type": "thinking"}]
    if any(message.get(key) or extra.get(key) for key in THOUGHTS):
        pairer.skip(say("the model's thoughts"))
    calls = values.items(message.get("tool_calls") or extra.get("tool_calls"), place)
    if legacy := message.get("function_call") or extra.get("function_call"):
        calls = [*calls, legacy]
    at = message.get("timestamp") or message.get("created_at")
    add_content(pairer, role, content or message.get("refusal"), place, at, calls)


def write(conversation: Conversation) -> str:
    messages = Context().prompt(conversation.system)
    if conversation.greeting:
        messages.append({"role": "assistant", "content": conversation.greeting})
    for number, turn in enumerate(conversation.turns, 1):
        messages += replace(turn, number=number).messages()
    return json.dumps({"messages": messages}, ensure_ascii=False, indent=1)
