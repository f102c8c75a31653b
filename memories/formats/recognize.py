"""From the bytes of a file to the conversations in it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import chardet

from memories import limits
from memories.errors import FormatError
from memories.formats import (
    api_calls,
    archive,
    chatgpt,
    claude,
    claude_code,
    codex,
    messages,
    preference_data,
    responses,
    scenario,
    speaker_labels,
    table,
    transcript,
    values,
)
from memories.formats.json_yaml import json_documents, too_deep, yaml_document
from memories.formats.parsed_chat import Chat, Pairer
from memories.phrases import Phrase, say

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "gb18030", "cp1252"]
_BINARY = [chr(code) for code in range(9)]  # control characters that no text holds
_FENCED = re.compile(r"\s*+```\w*+ *+(\n.*\n)```\s*+", re.DOTALL)
_JSON = re.compile(r"""(?:\s++|//.*+)*+(?:\{\s*["'}/]|\[\s*[{\["\]/]|[{\[]\s*$)""")
_YAML = re.compile(
    r"""^ *(?:["']?(?:turns?|facts|messages)["']? *: *(?:$|[\[#&*])|- +role *:)""", re.I | re.M
)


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
    if decoded is None or decoded.startswith("%PDF") or any(c in decoded for c in _BINARY):
        raise FormatError("This is not a text file. If it holds text, save it as UTF-8.")
    return values.plain_line_ends(decoded.removeprefix("\ufeff"))


def find_chats(data: bytes, max_unpacked: int = limits.UNPACKED_BYTES) -> list[Found]:
    limits.check(len(data), limits.FILE_BYTES, say("Bytes in the file"))
    try:
        if not archive.is_zip(data):
            return _in_file(data)
        return [found for file in archive.members(data, max_unpacked) for found in _in_member(file)]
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


def _in_member(data: bytes) -> list[Found]:
    """One faulty file in a ZIP spoils no other. Its error is raised again when it is chosen."""
    try:
        return _in_file(data)
    except FormatError:
        return [Found("", lambda: _in_file(data)[0].read())]


def _in_file(data: bytes) -> list[Found]:
    """A session that is still being written can end anywhere, even within a character."""
    end = data.rfind(b"\n{")
    if data.startswith(b"{") and end > 0 and data.find(b"\n", end + 1, -2) < 0:
        try:
            json_documents(decode(data[end:]))
        except FormatError:
            with suppress(FormatError):
                if sessions := _sessions(json_documents(decode(data[:end])), cut_short=True):
                    return sessions
    return _in_text(decode(data))


def _sessions(lines: list[Any], cut_short: bool = False) -> list[Found]:
    """A coding agent's log has a line for each event, and none for the conversation."""
    reader = next((each for each in (claude_code, codex) if any(map(each.is_line, lines))), None)
    if reader is None:
        return []
    records = [
        values.mapping(line, say("Line {number}", number=number))
        for number, line in enumerate(lines, 1)
    ]
    sessions = reader.sessions(records)
    _check_count(len(sessions))

    def read(session: list[dict[str, Any]], title: str) -> Chat:
        pairer = Pairer(reader.FORMAT.template, title)
        if cut_short and session[-1] is records[-1]:
            pairer.skip(say("the last line, which is cut short"))
        reader.add_session(pairer, session)
        return pairer.chat()

    titles = [_title(reader.title(session)) for session in sessions]
    return [
        Found(title, partial(read, session, title))
        for session, title in zip(sessions, titles, strict=True)
    ]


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
        if sessions := _sessions([document]):
            return sessions
        # {"conversations": [...]} can wrap whole chats as well as messages.
        inner = fields.get("conversations") or fields.get("data")
        if isinstance(inner, list) and not _is_one_chat(inner) and not depth:
            return _in_document(inner, depth + 1)
        return [_found(document)]
    if not document:
        raise FormatError("The file is empty.")
    if sessions := _sessions(document):
        return sessions
    document = api_calls.paired(document)
    if _is_one_chat(document):
        return [_found(document)]
    if isinstance(document[0], str) or (isinstance(document[0], dict) and _is_turn(document[0])):
        return [_found({"turns": document})]
    _check_count(len(document))
    return [
        found
        for chat in document
        for found in (isinstance(chat, list) and _sessions(chat)) or [_found(chat)]
    ]


def _is_one_chat(listed: list[Any]) -> bool:
    return any(messages.is_message(each) or responses.is_item(each) for each in listed)


def _check_count(conversations: int) -> None:
    limits.check(conversations, limits.CONVERSATIONS, say("Conversations in the file"))


def _is_turn(entry: dict[str, Any]) -> bool:
    keys = {str(key).lower() for key in entry}
    return "user" in keys and keys.isdisjoint(
        ["turns", "mapping", "chat_messages", "input", *messages.LISTS]
    )


def _found(chat: Any) -> Found:
    fields = values.mapping(chat, say("The file")) if isinstance(chat, dict) else {}
    title = _title(fields.get("title") or fields.get("name") or "")
    return Found(title, partial(_read, chat, fields, title))


def _title(title: object) -> str:
    return values.text(str(title)[:200], say("Title"))


def _read(chat: Any, fields: dict[str, Any], title: str) -> Chat:
    if isinstance(chat, list):
        return api_calls.read_list(chat)
    if "turns" in fields or "turn" in fields:
        return scenario.read(chat)
    if "mapping" in fields:
        return chatgpt.read(fields)
    if "chat_messages" in fields:
        return claude.read(fields)
    fields = api_calls.unwrapped(fields)
    if api_calls.is_for_responses(fields):
        return api_calls.read_responses(fields, title)
    if preference_data.has_a_reply_apart(fields) and not api_calls.has_a_response(fields):
        return preference_data.read(fields, title)
    if key := next((key for key in messages.LISTS if key in fields), None):
        return api_calls.read_messages(fields, key, title)
    if isinstance(fields.get("data"), list) and _is_one_chat(fields["data"]):
        return responses.read_page(fields, title)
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
