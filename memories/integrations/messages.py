"""From LangChain's messages to turns, and back."""

from collections.abc import Container, Iterable, Sequence
from itertools import starmap, takewhile
from typing import Any

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    convert_to_messages,
)

from memories.conversation import Image, ToolCall, Turn
from memories.language.think_tags import without_thinking

# A message, and the result that is sent in its place. With None, it is left out.
Edit = tuple[BaseMessage, str | None]

NO_REPLY = "(no reply)"
_ATTACHMENTS = {"file": "[File]", "text-plain": "[File]", "audio": "[Audio]", "video": "[Video]"}


def split(
    messages: Iterable[BaseMessage], mid_turn: Container[str | None] = ()
) -> list[list[BaseMessage]]:
    """The messages of each turn, without system messages. A user message opens a turn, unless it
    follows another or its id is in `mid_turn`."""
    turns: list[list[BaseMessage]] = []
    for message in messages:
        if isinstance(message, SystemMessage):
            continue
        opens = isinstance(message, HumanMessage) and message.id not in mid_turn
        if not turns or (opens and not isinstance(turns[-1][-1], HumanMessage)):
            turns.append([])
        turns[-1].append(message)
    return turns


def turn_of(messages: Sequence[BaseMessage]) -> Turn:
    asked = [message for message in messages if isinstance(message, HumanMessage)]
    answers = [message for message in messages if isinstance(message, AIMessage)]
    # What comes with a call, such as "Let me look", is the reply only if there is no other.
    replies = [answer for answer in answers if not answer.tool_calls] or answers[-1:]
    return Turn(
        _joined(map(_words, asked)),
        _joined(without_thinking(reply.text) for reply in replies) or None,
        tools=tuple(starmap(_tool_call, _exchanges(messages))),
        images=tuple(
            Image("no description")
            for message in asked
            for kind in _block_types(message)
            if kind == "image"
        ),
    )


def messages_of(turn: Turn) -> list[BaseMessage]:
    """It always ends with a reply, since many servers want the roles to alternate."""
    closing = [] if turn.assistant else [AIMessage(NO_REPLY)]
    return [*convert_to_messages(turn.messages()), *closing]


def edits_to(
    messages: Sequence[BaseMessage], saved: Sequence[ToolCall], sent: Sequence[ToolCall]
) -> list[Edit]:
    """What a memory does to the messages of a turn whose tool calls it was given as `saved`, and
    gave back as `sent`: shortened, or without the oldest."""
    if saved == sent or not sent:
        return []
    staying = _exchanges(messages)[-len(sent) :]
    edits: list[Edit] = [
        (answer, after.response)
        for (_, _, answer), before, after in zip(staying, saved[-len(sent) :], sent, strict=True)
        if answer and after.result != before.result
    ]
    if len(sent) < len(saved):
        older = takewhile(lambda message: message is not staying[0][0], messages)
        edits += [(each, None) for each in older if isinstance(each, AIMessage | ToolMessage)]
    return edits


def edited(message: BaseMessage, result: str) -> BaseMessage:
    return message.model_copy(update={"content": result})


def with_one_system_message(
    messages: Sequence[BaseMessage], lines: Sequence[str] = ()
) -> list[BaseMessage]:
    """The system messages and these lines as one message, first: many servers reject a second."""
    system: list[BaseMessage] = [each for each in messages if isinstance(each, SystemMessage)]
    others = [each for each in messages if not isinstance(each, SystemMessage)]
    if lines:
        system.append(SystemMessage("\n".join(lines)))
    if len(system) < 2:
        return [*system, *others]
    contents = [message.content for message in system if message.content]
    content: str | list[Any]
    if all(isinstance(each, str) for each in contents):
        content = "\n".join(map(str, contents))
    else:  # blocks stay as they are, or a `cache_control` would be lost
        content = [block for each in contents for block in _as_blocks(each)]
    return [system[0].model_copy(update={"content": content}), *others]


def _as_blocks(content: str | list[Any]) -> list[Any]:
    blocks = [content] if isinstance(content, str) else content
    return [{"type": "text", "text": each} if isinstance(each, str) else each for each in blocks]


def _block_types(message: BaseMessage) -> list[str]:
    plain = isinstance(message.content, str)
    return [] if plain else [block["type"] for block in message.content_blocks]


def _words(message: BaseMessage) -> str:
    marks = [_ATTACHMENTS[kind] for kind in _block_types(message) if kind in _ATTACHMENTS]
    return _joined([str(message.text), *marks])


def _joined(texts: Iterable[str]) -> str:
    return "\n".join(filter(None, texts))


def _exchanges(
    messages: Sequence[BaseMessage],
) -> list[tuple[AIMessage, int, ToolMessage | None]]:
    """Each tool call, as its message and its place in that, with its result. Some servers use the
    same call id again, so a result goes to the nearest call before it."""
    exchanges: list[tuple[AIMessage, int, ToolMessage | None]] = []
    results: dict[str | None, list[ToolMessage]] = {}
    for message in reversed(messages):
        if isinstance(message, ToolMessage):
            results.setdefault(message.tool_call_id, []).append(message)
        elif isinstance(message, AIMessage):
            made = []
            for at, call in enumerate(message.tool_calls):
                waiting = results.get(call["id"])
                made.append((message, at, waiting.pop() if waiting else None))
            exchanges += reversed(made)
    return exchanges[::-1]


def _tool_call(message: AIMessage, at: int, answer: ToolMessage | None) -> ToolCall:
    name, arguments = message.tool_calls[at]["name"], message.tool_calls[at]["args"]
    result = None
    if answer:
        result = _joined([_words(answer), *["[Image]"] * _block_types(answer).count("image")])
    try:
        return ToolCall.of(name, arguments, result, parallel=at > 0)
    except (TypeError, ValueError):  # a middleware can put any object among the arguments
        texts = {str(key): str(value) for key, value in arguments.items()}
        return ToolCall.of(name, texts, result, parallel=at > 0)
