"""Gives any runnable a memory for each session id."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage
from langchain_core.prompt_values import ChatPromptValue
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import (
    Runnable,
    RunnableConfig,
    RunnableLambda,
    RunnableSequence,
    ensure_config,
)

from memories.conversation import Turn
from memories.integrations.sessions import Sessions, session_id
from memories.models.rewrite import without_thinking
from memories.strategies import Memory


class WithMemory(Runnable[Any, Any]):
    """A chat model is sent messages. Anything else gets its input dict with the history added,
    as messages, or as one string with `as_text`. Further options are those of `Sessions`."""

    def __init__(
        self,
        runnable: Runnable[Any, Any],
        memory: str | Memory,
        *,
        input_key: str = "input",
        history_key: str = "history",
        output_key: str = "output",
        as_text: bool = False,
        **options: Any,
    ) -> None:
        self.sessions = Sessions(memory, **options)
        steps = runnable.steps if isinstance(runnable, RunnableSequence) else [runnable]
        self._takes_messages = isinstance(getattr(steps[0], "bound", steps[0]), BaseChatModel)
        # A template's own system message and the memory's would make two, which many servers reject.
        joined = [
            step | RunnableLambda(_one_system_message)
            if isinstance(step, ChatPromptTemplate)
            else step
            for step in steps
        ]
        self._runnable = RunnableSequence(*joined) if len(joined) > 1 else joined[0]
        self._input_key, self._history_key, self._output_key = input_key, history_key, output_key
        self._as_text = as_text

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        output = self._runnable.invoke(self._with_history(input, config), config, **kwargs)
        self._save(input, [output], config)
        return output

    def stream(
        self, input: Any, config: RunnableConfig | None = None, **kwargs: Any
    ) -> Iterator[Any]:
        chunks = []
        for chunk in self._runnable.stream(self._with_history(input, config), config, **kwargs):
            chunks.append(chunk)
            yield chunk
        self._save(input, chunks, config)

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        complete = await asyncio.to_thread(self._with_history, input, config)
        output = await self._runnable.ainvoke(complete, config, **kwargs)
        await asyncio.to_thread(self._save, input, [output], config)
        return output

    async def astream(
        self, input: Any, config: RunnableConfig | None = None, **kwargs: Any
    ) -> AsyncIterator[Any]:
        complete = await asyncio.to_thread(self._with_history, input, config)
        chunks = []
        async for chunk in self._runnable.astream(complete, config, **kwargs):
            chunks.append(chunk)
            yield chunk
        await asyncio.to_thread(self._save, input, chunks, config)

    def _with_history(self, input: Any, config: RunnableConfig | None) -> Any:
        message = self._message(input)
        context = self.sessions.recall(session_id(ensure_config(config)), message)
        if self._takes_messages:
            return [
                *context.messages(),
                input if isinstance(input, BaseMessage) else HumanMessage(message),
            ]
        fields = input if isinstance(input, dict) else {self._input_key: message}
        return fields | {self._history_key: context.text() if self._as_text else context.messages()}

    def _save(self, input: Any, chunks: list[Any], config: RunnableConfig | None) -> None:
        if chunks and isinstance(chunks[0], dict):
            keys = {key for chunk in chunks for key in chunk}
            key = next(iter(keys)) if len(keys) == 1 else self._output_key
            if key not in keys:
                raise ValueError(f"Set output_key to the one that holds the reply: {sorted(keys)}")
            chunks = [chunk[key] for chunk in chunks if key in chunk]
        reply = without_thinking("".join(map(_text, chunks)))
        self.sessions.save(
            session_id(ensure_config(config)), Turn(self._message(input), reply or None)
        )

    def _message(self, input: Any) -> str:
        if isinstance(input, dict) and self._input_key not in input:
            raise ValueError(f"Set input_key to the one that holds the message: {sorted(input)}")
        return _text(input[self._input_key] if isinstance(input, dict) else input)


def _text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    return str(value.text) if isinstance(value, BaseMessage) else str(value)


def _one_system_message(prompt: ChatPromptValue) -> ChatPromptValue:
    system = [message.text for message in prompt.messages if message.type == "system"]
    if not system or (len(system) == 1 and prompt.messages[0].type == "system"):
        return prompt
    others = [message for message in prompt.messages if message.type != "system"]
    return ChatPromptValue(messages=[SystemMessage("\n".join(system)), *others])
