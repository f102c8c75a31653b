"""From the bytes of a file to the conversations in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import chardet

from memories import limits
from memories.errors import FormatError
from memories.formats import (
    archive,
    chatgpt,
    claude,
    messages,
    preference_data,
    scenario,
    speaker_labels,
    table,
    transcript,
    values,
)
from memories.formats.json_yaml import json_documents, too_deep, yaml_document
from memories.formats.parsed_chat import Chat
from memories.phrases import Phrase, say

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "gb18030", "cp1252"]
_FENCED = re.compile(r"\s*+```\w*+ *+(\n.*\n)```\s*+", re.DOTALL)
_JSON = re.compile(r"""(?:\s++|//.*+)*+(?:\{\s*["'}/]|\[\s*[{\["\]/]|[{\[]\s*$)""")
_YAML = re.compile(
    r"""^ *(?:["']?(?:turns?|facts|messages)["']? *: *(?:$|[\[#&*])|- +role *:)""", re.I | re.M
)
_SYSTEM_KEYS = ("system", "systeminstruction", "system_instruction")


@dataclass(frozen=True)
class Found:
    """A conversation in a file. It is read only when chosen, so a faulty one spoils no other."""

    title: str
    _read: Callable[[], Chat]

    def read(self) -> Chat:
        try:
            chat = self._read()
        except RecursionError:
            raise too_deep() from None
        if not chat.conversation.turns:
            raise FormatError("There is nothing to replay: this conversation has no user message.")
        return chat


def decode(data: bytes) -> str:
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    try:
        decoded = data.decode(guess["encoding"] or "utf-8")
    except UnicodeDecodeError:
        decoded = None
    if decoded is None or re.search(r"[\x00-\x08]|^%PDF", decoded):
        raise FormatError("This is not a text file. If it holds text, save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", decoded.removeprefix("\ufeff"))


def find_chats(data: bytes, max_unpacked: int = limits.UNPACKED_BYTES) -> list[Found]:
    limits.check(len(data), limits.FILE_BYTES, say("Bytes in the file"))
    files = archive.members(data, max_unpacked) if archive.is_zip(data) else [data]
    try:
        return [found for file in files for found in _in_text(decode(file))]
    except RecursionError:
        raise too_deep() from None


def read_chat(data: bytes, number: int = 1) -> Chat:
    return choose(find_chats(data), number)


def choose(found: list[Found], number: int) -> Chat:
    if not 1 <= number <= len(found):
        raise FormatError(
            "There is no chat {number}: the file holds {count} conversation(s).",
            number=number,
            count=len(found),
        )
    return found[number - 1].read()


def _in_text(source: str) -> list[Found]:
    if (fenced := _FENCED.fullmatch(source)) and "\n```" not in fenced[1]:
        source = fenced[1]  # copied out of a chat, with Markdown's fence around it
    if not source.strip():
        raise FormatError("The file is empty.")
    if _JSON.match(source):
        documents = json_documents(source)
        return _in_document(documents[0] if len(documents) == 1 else documents)
    if re.match(r"\s*<(?:!doctype|html|\?xml)|\{\\rtf", source, re.IGNORECASE):
        raise FormatError(
            "This is HTML, XML or RTF. From an export, choose conversations.json or the ZIP."
        )
    spoken = speaker_labels.opens_with_a_speaker(source)
    # "model" is a speaker in a transcript, and a key in a scenario.
    if (not spoken or source.lstrip().startswith("model:")) and _YAML.search(source):
        return _in_document(yaml_document(source))
    limits.check(source.count("\n"), limits.LINES, say("Lines in the file"))
    if not spoken:
        if header := table.find_header(source):
            grouped = table.conversations(source, header)
            _check_count(len(grouped))
            return [
                Found(title, partial(table.read, title, rows, header))
                for title, rows in grouped.items()
            ]
        table.refuse_if_a_table(source)
    return [Found("", partial(transcript.read, source))]


def _in_document(document: Any, depth: int = 0) -> list[Found]:
    if not isinstance(document, list):
        fields = values.mapping(document, say("The file"))
        # {"conversations": [...]} can wrap whole chats as well as messages.
        inner = fields.get("conversations") or fields.get("data")
        if isinstance(inner, list) and not any(map(messages.is_message, inner)) and not depth:
            return _in_document(inner, depth + 1)
        return [_found(document)]
    if not document:
        raise FormatError("The file is empty.")
    if any(map(messages.is_message, document)):
        return [_found(document)]
    if isinstance(document[0], str) or (isinstance(document[0], dict) and _is_turn(document[0])):
        return [_found({"turns": document})]
    _check_count(len(document))
    return [_found(chat) for chat in document]


def _check_count(conversations: int) -> None:
    limits.check(conversations, limits.CONVERSATIONS, say("Conversations in the file"))


def _is_turn(entry: dict[str, Any]) -> bool:
    keys = {str(key).lower() for key in entry}
    return "user" in keys and keys.isdisjoint(
        ["turns", "mapping", "chat_messages", *messages.LISTS]
    )


def _found(chat: Any) -> Found:
    fields = values.mapping(chat, say("The file")) if isinstance(chat, dict) else {}
    title = values.text(str(fields.get("title") or fields.get("name") or "")[:200], say("Title"))
    return Found(title, partial(_read, chat, fields, title))


def _read(chat: Any, fields: dict[str, Any], title: str) -> Chat:
    if isinstance(chat, list):
        return messages.read(chat)
    if "turns" in fields or "turn" in fields:
        return scenario.read(chat)
    if "mapping" in fields:
        return chatgpt.read(fields)
    if "chat_messages" in fields:
        return claude.read(fields)
    if preference_data.has_a_reply_apart(fields):
        return preference_data.read(fields, title)
    if key := next((key for key in messages.LISTS if key in fields), None):
        system = next(filter(None, map(fields.get, _SYSTEM_KEYS)), None)
        return messages.read(values.items(fields[key], Phrase(key)), title, system)
    if messages.is_message(chat):
        return messages.read([chat])
    if isinstance(inner := fields.get("chat"), dict):  # Open WebUI's export
        return _read(inner, values.mapping(inner, Phrase("chat")), title)
    if re.search("https?://", listed := str(chat)) and re.search(r"\.zip\b|export_url", listed):
        raise FormatError(
            "This file only lists download links. Download the ZIP of conversations that it "
            "names, and choose that."
        )
    raise FormatError(
        "No conversation found. Expected “turns” or “messages”, and found: {keys}.",
        keys=", ".join(list(fields)[:12])[:200] or say("none"),
    )
