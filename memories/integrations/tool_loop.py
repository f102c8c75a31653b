"""One turn over several calls, when the caller runs the tools."""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage

from memories.errors import SpecError
from memories.integrations.messages import split


def divide(
    given: Sequence[BaseMessage], open_turn: Sequence[BaseMessage]
) -> tuple[list[list[BaseMessage]], list[BaseMessage], bool]:
    """The earlier turns among these messages, the whole turn under way, and whether that one
    carries on `open_turn`. The caller may send all of the turn again, or only its end."""
    turns = split(given) or [[]]
    earlier, turn = turns[:-1], turns[-1]
    carries_on = False
    if open_turn and turn:
        opening = turns[0][0]
        again = [at for at, each in enumerate(turns) if _same(each[0], open_turn[0])]
        if again and not any(_is_reply(each[-1]) for each in turns[again[-1] : -1]):
            earlier, carries_on = turns[: again[-1]], True
            turn = [message for each in turns[again[-1] :] for message in each]
        elif isinstance(opening, ToolMessage) or calls_tools(opening):
            repeated = (at for at, message in enumerate(open_turn) if _same(message, opening))
            start = open_turn[: max(repeated, default=None) if calls_tools(opening) else None]
            earlier, carries_on = [], True
            turn = [*start, *(message for each in turns for message in each)]
    _check_results([message for each in (*earlier, turn) for message in each])
    return earlier, turn, carries_on


def calls_tools(message: BaseMessage) -> bool:
    return isinstance(message, AIMessage) and bool(message.tool_calls or message.invalid_tool_calls)


def _is_reply(message: BaseMessage) -> bool:
    return isinstance(message, AIMessage) and not calls_tools(message)


def _same(one: BaseMessage, other: BaseMessage) -> bool:
    if isinstance(one, AIMessage) and isinstance(other, AIMessage):
        return one.tool_calls == other.tool_calls
    both_ask = isinstance(one, HumanMessage) and isinstance(other, HumanMessage)
    return both_ask and one.content == other.content


def _check_results(messages: Sequence[BaseMessage]) -> None:
    called: set[str | None] = set()
    for message in messages:
        if isinstance(message, AIMessage):
            called = {call.get("id") for call in message.tool_calls}
            called |= {call.get("id") for call in message.invalid_tool_calls}
        elif isinstance(message, ToolMessage) and message.tool_call_id not in called:
            raise SpecError(
                "The tool result {id} follows no call. "
                "Send the whole turn: the question, the call and the result.",
                id=message.tool_call_id,
            )
