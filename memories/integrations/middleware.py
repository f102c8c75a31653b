"""Gives a LangChain 1.x agent a memory for each session id. Needs the `agent` extra."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, AnyMessage, ToolMessage
from langgraph.config import get_config

from memories.conversation import ToolCall, Turn
from memories.integrations.sessions import Sessions, session_id
from memories.strategies import Memory


class MemoryMiddleware(AgentMiddleware[Any, Any]):
    """The model sees the memory and the turn under way, and none of the agent's older messages."""

    def __init__(self, memory: str | Memory, **options: Any) -> None:
        super().__init__()
        self.sessions = Sessions(memory, **options)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        return handler(self._with_memory(request))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        return await handler(await asyncio.to_thread(self._with_memory, request))

    def after_agent(self, state: Any, runtime: Any) -> None:
        question, *answering = _turn_under_way(state["messages"])
        replies = [str(message.text) for message in answering if isinstance(message, AIMessage)]
        turn = Turn(
            str(question.text), replies[-1] if replies else None, tools=_tool_calls(answering)
        )
        self.sessions.save(session_id(get_config()), turn)

    async def aafter_agent(self, state: Any, runtime: Any) -> None:
        await asyncio.to_thread(self.after_agent, state, runtime)

    def _with_memory(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        turn = _turn_under_way(request.messages)
        context = self.sessions.recall(session_id(get_config()), str(turn[0].text))
        given = [str(message.text) for message in request.messages if message.type == "system"]
        instructions = "\n".join(filter(None, [request.system_prompt, *given]))
        history: list[Any] = context.messages(instructions)
        system = history.pop(0) if history and history[0].type == "system" else None
        return request.override(system_message=system, messages=[*history, *turn])


def _turn_under_way(messages: Sequence[AnyMessage]) -> Sequence[AnyMessage]:
    opened = max((at for at, message in enumerate(messages) if message.type == "human"), default=0)
    return [message for message in messages[opened:] if message.type != "system"]


def _tool_calls(messages: Sequence[AnyMessage]) -> tuple[ToolCall, ...]:
    """Some servers use the same call ids at every step, so a result goes to the call before it."""
    calls: list[ToolCall] = []
    results: dict[str | None, str] = {}
    for message in reversed(messages):
        if isinstance(message, ToolMessage):
            results[message.tool_call_id] = str(message.text)
        elif isinstance(message, AIMessage):
            calls[:0] = [
                ToolCall.of(call["name"], call["args"], results.pop(call["id"], None))
                for call in message.tool_calls
            ]
    return tuple(calls)
