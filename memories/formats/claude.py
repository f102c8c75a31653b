"""Claude's data export."""

from typing import Any

from memories.formats import values
from memories.formats.content import add_content
from memories.formats.message_tree import branch
from memories.formats.parsed_chat import Chat, Pairer, role_named, unknown_role
from memories.phrases import Phrase, say


def read(chat: dict[str, Any]) -> Chat:
    pairer = Pairer(say("a Claude export").template, chat.get("name"))
    place = Phrase("chat_messages")
    messages = [
        values.mapping(message, place) for message in values.items(chat["chat_messages"], place)
    ]
    shown = _current_branch(messages, str(chat.get("current_leaf_message_uuid")))
    pairer.skip(say("messages on other branches"), len(messages) - len(shown))
    for number, message in enumerate(shown, 1):
        place = say("Message {number}", number=number)
        parts = values.items(message.get("content"), place)
        # The words are in `content` or in `text`, and often in both.
        if not any(
            isinstance(part, dict) and (part.get("text") or part.get("type") != "text")
            for part in parts
        ):
            parts = [message.get("text")]
        for attachment in values.items(message.get("attachments"), place):
            parts = [*parts, values.mapping(attachment, place).get("extracted_content")]
        for _ in values.items(message.get("files"), place):
            pairer.skip(say("attached files"))
        sender = str(message.get("sender") or "")
        if (role := role_named(sender)) is None:
            raise unknown_role(sender, place)
        add_content(pairer, role, parts, place, message.get("created_at"))
    return pairer.chat()


def _current_branch(messages: list[dict[str, Any]], leaf: str) -> list[dict[str, Any]]:
    by_id = {str(message.get("uuid")): message for message in messages}
    parents = {key: message.get("parent_message_uuid") for key, message in by_id.items()}
    if not any(str(parent) in by_id for parent in parents.values() if parent):
        return messages
    if leaf not in by_id:
        leaf = max(reversed(by_id), key=lambda key: str(by_id[key].get("created_at") or ""))
    return [by_id[key] for key in branch(parents, leaf)]
