"""Gives a LangChain 1.x agent a memory for each session id. Needs the `agent` extra."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from math import inf
from typing import Annotated, Any, NotRequired

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain.agents.middleware.types import PrivateStateAttr
from langchain_core.messages import BaseMessage, HumanMessage
from langgraph.config import get_config
from langgraph.constants import CONFIG_KEY_CHECKPOINTER

from memories.conversation import Turn
from memories.errors import ModelError, StoreError
from memories.integrations.agent_thread import Thread, merge, mirror, numbers, view
from memories.integrations.messages import split, turn_of
from memories.integrations.session_state import Session
from memories.integrations.sessions import Sessions, session_id
from memories.strategies import Memory

_log = logging.getLogger("memories")


class MemoryState(AgentState[Any]):
    """Messages alone do not tell a new question from one that is added while the agent works.
    In the state, this is checkpointed and forked with them."""

    memory_last_input: NotRequired[Annotated[str | None, PrivateStateAttr]]  # a message id
    memory_mid_turn: NotRequired[Annotated[list[str], PrivateStateAttr]]  # ids of user messages


class MemoryMiddleware(AgentMiddleware[Any, Any]):
    """The model sees what the memory gives, before every call. With a checkpointer the thread is
    the truth, and the memory chooses among its messages. Options are those of `Sessions`."""

    state_schema = MemoryState

    def __init__(self, memory: str | Memory, **options: Any) -> None:
        super().__init__()
        self.sessions = Sessions(memory, **options)

    def before_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        return {"memory_last_input": state["messages"][-1].id if state["messages"] else None}

    async def abefore_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        return self.before_agent(state, runtime)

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

    def after_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        thread = _thread(state)
        with self.sessions.locked(session_id(get_config())) as session:
            checkpointed = _checkpointed_thread() is not None
            try:
                _follow(session, thread if checkpointed else thread[:-1])
            except (
                StoreError,
                ModelError,
            ) as error:  # the reply is paid for; the next call retries
                _log.warning("%s", error)
            if thread and not checkpointed:
                session.save_answered(turn_of(thread[-1]))
        return {"memory_last_input": None, "memory_mid_turn": _mid_turn(state)}

    async def aafter_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        return await asyncio.to_thread(self.after_agent, state, runtime)

    def _with_memory(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        # The state, not the request: what another middleware adds to one request is no history.
        *past, under_way = _thread(request.state) or [[]]
        system = [request.system_message] if request.system_message else []
        with self.sessions.locked(session_id(get_config())) as session:
            earlier = numbers(session, past, _follow(session, past))
            context, edits = session.recall_for(under_way)
            places = earlier | dict.fromkeys((message.id for message in under_way), inf)
            sent: list[Any] = view(session, context, system, request.messages, past, places, edits)
        opening = sent.pop(0) if system or context.pieces else None
        return request.override(system_message=opening, messages=sent)


def _follow(session: Session, thread: Thread) -> list[Turn]:
    name = _checkpointed_thread()
    if name == session_id(get_config()):
        return mirror(session, thread)
    return merge(session, thread, name)


def _checkpointed_thread() -> str | None:
    settings = get_config().get("configurable", {})
    return str(settings.get("thread_id")) if settings.get(CONFIG_KEY_CHECKPOINTER) else None


def _thread(state: Any) -> list[list[BaseMessage]]:
    return split(state["messages"], set(_mid_turn(state)))


def _mid_turn(state: Any) -> list[str]:
    known: list[str] = state.get("memory_mid_turn", [])
    added: list[str] = []
    for message in reversed(state["messages"]):
        if message.id == state.get("memory_last_input"):
            return known + added
        if isinstance(message, HumanMessage) and message.id:
            added.append(message.id)
    return known
