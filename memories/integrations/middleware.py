"""Gives a LangChain 1.x agent a memory for each session id. Needs the `agent` extra."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, AnyMessage, ToolMessage
from langgraph.config import get_config

from memories.conversation import ToolCall, Turn
from memories.integrations.sessions import Sessions, session_id
from memories.models.rewrite import without_thinking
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
        results = {m.tool_call_id: str(m.text) for m in answering if isinstance(m, ToolMessage)}
        replies = [message for message in answering if isinstance(message, AIMessage)]
        calls = tuple(
            ToolCall.of(call["name"], call["args"], results.get(call["id"] or ""))
            for reply in replies
            for call in reply.tool_calls
        )
        said = without_thinking(replies[-1].text) if replies else ""
        self.sessions.save(
            session_id(get_config()), Turn(str(question.text), said or None, tools=calls)
        )

    async def aafter_agent(self, state: Any, runtime: Any) -> None:
        await asyncio.to_thread(self.after_agent, state, runtime)

    def _with_memory(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        turn = _turn_under_way(request.messages)
        context = self.sessions.recall(session_id(get_config()), str(turn[0].text))
        history: list[Any] = context.messages(request.system_prompt or "")
        system = history.pop(0) if history and history[0].type == "system" else None
        return request.override(system_message=system, messages=[*history, *turn])


def _turn_under_way(messages: Sequence[AnyMessage]) -> Sequence[AnyMessage]:
    opened = max((at for at, message in enumerate(messages) if message.type == "human"), default=0)
    return messages[opened:]
