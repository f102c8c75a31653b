"""Training data that keeps the last reply apart, often as a chosen and a rejected one."""

from dataclasses import replace
from typing import Any

from memories.formats import messages, transcript, values
from memories.formats.parsed_chat import Chat, role_named
from memories.phrases import Phrase, say

_REPLIES = ("chosen", "preferred_output", "completion", "response", "output")
_PROMPTS = (*messages.LISTS, "prompt", "question")


def has_a_reply_apart(fields: dict[str, Any]) -> bool:
    if "instruction" in fields:  # Alpaca's layout, whose `history` is no list of messages
        return False
    paired = fields.get("chosen") or fields.get("preferred_output")
    return bool(paired) or (any(map(fields.get, _REPLIES)) and any(map(fields.get, _PROMPTS)))


def read(fields: dict[str, Any], title: str) -> Chat:
    key = next(key for key in _REPLIES if fields.get(key))
    prompt, ending = _prompt(fields), _as_messages(fields[key], "assistant")
    left_out = []
    if not prompt and isinstance(fields[key], str):  # each side of the pair is a whole transcript
        chat = transcript.read(fields[key])
    else:
        if "user" in map(_role, ending):  # it repeats the prompt
            prompt = []
        elif prompt and _role(prompt[-1]) == "assistant":
            left_out.append(say("“{key}”, since the messages already end with a reply", key=key))
            ending = []
        chat = messages.read([*prompt, *ending], title, fields.get("system"))
    if fields.get("rejected") or fields.get("non_preferred_output"):
        left_out.append(say("the rejected reply"))
    return replace(chat, left_out=(*chat.left_out, *left_out))


def _prompt(fields: dict[str, Any]) -> list[Any]:
    if isinstance(fields.get("input"), dict):  # OpenAI's layout
        fields = values.mapping(fields["input"], Phrase("input"))
    prompt = next(filter(None, map(fields.get, (*_PROMPTS, "input"))), None)
    return _as_messages(prompt, "user") if prompt else []


def _role(message: object) -> str | None:
    fields = values.mapping(message, Phrase("messages"))
    return role_named(fields.get("role") or fields.get("from") or fields.get("type"))


def _as_messages(value: object, role: str) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value if messages.is_message(value) else {"role": role, "content": value}]
