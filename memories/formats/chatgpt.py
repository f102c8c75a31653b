"""ChatGPT's data export: a tree of messages, of which one branch is the conversation."""

from typing import Any

from memories.formats import values
from memories.formats.content import add_content
from memories.formats.message_tree import branch
from memories.formats.parsed_chat import Chat, Pairer, role_named
from memories.phrases import Phrase, say


def read(chat: dict[str, Any]) -> Chat:
    pairer = Pairer(say("a ChatGPT export").template, chat.get("title"))
    place = Phrase("mapping")
    if not isinstance(chat["mapping"], dict):
        values.mapping(chat["mapping"], place)
    nodes = {str(key): values.mapping(node, place) for key, node in chat["mapping"].items()}
    messages = {
        key: values.mapping(node["message"], place)
        for key, node in nodes.items()
        if node.get("message")
    }
    leaf = str(chat.get("current_node"))
    if leaf not in nodes:
        leaf = _newest_leaf(nodes, messages)
    shown = [
        key
        for key in branch({key: node.get("parent") for key, node in nodes.items()}, leaf)
        if key in messages
    ]
    pairer.skip(say("messages on other branches"), len(messages) - len(shown))
    for number, key in enumerate(shown, 1):
        _add(pairer, messages[key], say("Message {number}", number=number))
    return pairer.chat()


def _newest_leaf(nodes: dict[str, dict[str, Any]], messages: dict[str, dict[str, Any]]) -> str:
    parents = {str(node.get("parent")) for node in nodes.values()}
    leaves = [key for key in reversed(nodes) if key not in parents]

    def written(key: str) -> float:
        time = messages.get(key, {}).get("create_time") or 0
        return values.number(time, Phrase("create_time"), 0, 10**14)

    return max(leaves, key=written, default="")


def _add(pairer: Pairer, message: dict[str, Any], place: Phrase) -> None:
    author, content, metadata = (
        values.mapping(message.get(key) or {}, place) for key in ("author", "content", "metadata")
    )
    role, kind = role_named(author.get("role")), str(content.get("content_type"))
    parts = values.items(content.get("parts"), place) or [
        content.get("text") or content.get("result")
    ]
    plain = "\n".join(part for part in parts if isinstance(part, str))
    # A "context" is the user's private profile, whichever role it is filed under.
    if (
        role is None
        or kind.endswith("editable_context")
        or metadata.get("is_visually_hidden_from_conversation")
    ):
        pairer.skip(say("hidden messages"))
    elif kind in ("thoughts", "reasoning_recap"):
        pairer.skip(say("the model's thoughts"))
    elif role == "assistant" and message.get("recipient") not in (None, "all"):
        pairer.call(message["recipient"], plain, place)
    elif role == "tool":
        pairer.result(pairer.shown(role, plain, place))
    else:
        add_content(pairer, role, parts, place, message.get("create_time") or None)
        for _ in values.items(metadata.get("attachments"), place):
            pairer.skip(say("attached files"))
