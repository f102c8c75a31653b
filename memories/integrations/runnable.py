"""Gives any runnable a memory for each session id."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage, convert_to_messages
from langchain_core.prompt_values import ChatPromptValue, PromptValue
from langchain_core.prompts import BasePromptTemplate, ChatPromptTemplate, MessagesPlaceholder
from langchain_core.runnables import (
    Runnable,
    RunnableConfig,
    RunnableSerializable,
    ensure_config,
)

from memories.conversation import Turn
from memories.errors import SpecError
from memories.integrations.sessions import Sessions, session_id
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
        self._runnable = _with_joined_prompts(runnable)
        first = _first_step(runnable)
        self._takes_messages = isinstance(first, BaseChatModel)
        self._input_key, self._history_key, self._output_key = input_key, history_key, output_key
        self._as_text = _wants_text(first, history_key) or as_text

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        output = self._runnable.invoke(self._with_history(input, config), config, **kwargs)
        self._save(input, output, config)
        return output

    def stream(
        self, input: Any, config: RunnableConfig | None = None, **kwargs: Any
    ) -> Iterator[Any]:
        output = None
        for chunk in self._runnable.stream(self._with_history(input, config), config, **kwargs):
            output = _grown(output, chunk)
            yield chunk
        self._save(input, output, config)

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        complete = await asyncio.to_thread(self._with_history, input, config)
        output = await self._runnable.ainvoke(complete, config, **kwargs)
        await asyncio.to_thread(self._save, input, output, config)
        return output

    async def astream(
        self, input: Any, config: RunnableConfig | None = None, **kwargs: Any
    ) -> AsyncIterator[Any]:
        complete = await asyncio.to_thread(self._with_history, input, config)
        output = None
        async for chunk in self._runnable.astream(complete, config, **kwargs):
            output = _grown(output, chunk)
            yield chunk
        await asyncio.to_thread(self._save, input, output, config)

    def _with_history(self, input: Any, config: RunnableConfig | None) -> Any:
        given = self._messages(input)
        context = self.sessions.recall(session_id(ensure_config(config)), _users_words(given))
        if self._takes_messages:
            system = [str(message.text) for message in given if message.type == "system"]
            others = [message for message in given if message.type != "system"]
            return [*context.messages("\n".join(system)), *others]
        fields = input if isinstance(input, dict) else {self._input_key: _users_words(given)}
        return fields | {self._history_key: context.text() if self._as_text else context.messages()}

    def _save(self, input: Any, output: Any, config: RunnableConfig | None) -> None:
        if isinstance(output, dict):
            key = next(iter(output)) if len(output) == 1 else self._output_key
            if key not in output:
                raise SpecError(
                    "Set output_key to the key that holds the reply: {keys}.",
                    keys=", ".join(map(str, output)),
                )
            output = output[key]
        turn = Turn(_users_words(self._messages(input)), _reply(output))
        self.sessions.save(session_id(ensure_config(config)), turn)

    def _messages(self, input: Any) -> list[BaseMessage]:
        if isinstance(input, dict):
            if self._input_key not in input:
                raise SpecError(
                    "Set input_key to the key that holds the message: {keys}.",
                    keys=", ".join(map(str, input)),
                )
            input = input[self._input_key]
        if isinstance(input, PromptValue):
            return input.to_messages()
        if isinstance(input, list):
            return convert_to_messages(input)
        return [input if isinstance(input, BaseMessage) else HumanMessage(str(input))]


def _users_words(messages: list[BaseMessage]) -> str:
    """Any messages before the user's last, such as examples, are for this call only."""
    return next((str(m.text) for m in reversed(messages) if isinstance(m, HumanMessage)), "")


def _reply(output: object) -> str | None:
    if isinstance(output, list) and output and isinstance(output[-1], BaseMessage):
        output = output[-1]
    if isinstance(output, BaseMessage):
        return str(output.text)
    return None if output is None else str(output)


def _grown(output: Any, chunk: Any) -> Any:
    """Chunks add up where they can. A JSON parser's cannot: each is the whole output so far."""
    try:
        return chunk if output is None else output + chunk
    except TypeError:
        return chunk


def _first_step(runnable: Any) -> object:
    # A chain, bind or with_retry, with_fallbacks, and configurable_fields each hold another.
    for inner in ("first", "bound", "runnable", "default"):
        if isinstance(vars(runnable).get(inner), Runnable):
            return _first_step(vars(runnable)[inner])
    return runnable


def _wants_text(step: object, history_key: str) -> bool:
    """Whether a prompt puts the history inside a string. One with no slot for it is refused,
    since its bot would silently remember nothing."""
    if not isinstance(step, BasePromptTemplate):
        return False
    slots = [*step.input_variables, *step.optional_variables, *step.partial_variables]
    if history_key not in slots:
        raise SpecError(
            "The prompt has no slot named {key}. Add one, or set history_key to one of: {keys}.",
            key=history_key,
            keys=", ".join(dict.fromkeys(slots)),
        )
    return not any(
        isinstance(part, MessagesPlaceholder) and part.variable_name == history_key
        for part in getattr(step, "messages", ())
    )


def _with_joined_prompts(part: Any) -> Any:
    """A copy in which each chat template, however deep, gives one system message. Its own and
    the memory's would make two, which many servers reject."""
    if isinstance(part, ChatPromptTemplate):
        return part.pipe(_one_system_message)
    if type(part) in (list, tuple):
        return type(part)(map(_with_joined_prompts, part))
    if type(part) is dict:
        return {key: _with_joined_prompts(value) for key, value in part.items()}
    # Only LangChain's own glue is copied. Models and the caller's classes can hold state,
    # and configurable_fields needs the very object whose fields it sets.
    glue = type(part).__module__.startswith("langchain_core.runnables")
    if glue and isinstance(part, RunnableSerializable) and "fields" not in vars(part):
        return part.model_copy(update=_with_joined_prompts(vars(part)))
    return part


def _one_system_message(prompt: ChatPromptValue) -> ChatPromptValue:
    system = [message.text for message in prompt.messages if message.type == "system"]
    if not system or (len(system) == 1 and prompt.messages[0].type == "system"):
        return prompt
    others = [message for message in prompt.messages if message.type != "system"]
    return ChatPromptValue(messages=[SystemMessage("\n".join(system)), *others])
