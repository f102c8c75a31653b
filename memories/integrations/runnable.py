"""Gives any runnable a memory for each session id."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from typing import Any

from langchain_core.messages import (
    BaseMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    convert_to_messages,
)
from langchain_core.prompt_values import PromptValue
from langchain_core.prompts import BasePromptTemplate
from langchain_core.runnables import Runnable, RunnableConfig

from memories.errors import SpecError
from memories.formats import values
from memories.integrations import runnable_inputs
from memories.integrations.messages import (
    Edit,
    edited,
    messages_of,
    turn_of,
    with_one_system_message,
)
from memories.integrations.runnable_outputs import reply_in, whole
from memories.integrations.session_state import Session, said
from memories.integrations.sessions import Sessions, session_id
from memories.integrations.tool_loop import calls_tools, divide
from memories.phrases import say
from memories.strategies import Memory


class WithMemory(Runnable[Any, Any]):
    """A chat model is sent messages, and so is any runnable with `as_messages`. Anything else gets
    its input dict with the history added, as messages, or as one string with `as_text`. Further
    options are those of `Sessions`."""

    def __init__(
        self,
        runnable: Runnable[Any, Any],
        memory: str | Memory,
        *,
        input_key: str = "input",
        history_key: str = "history",
        output_key: str = "output",
        as_text: bool = False,
        as_messages: bool = False,
        **options: Any,
    ) -> None:
        self.sessions = Sessions(memory, **options)
        self._runnable = runnable_inputs.with_joined_prompts(runnable)
        self._first = runnable_inputs.first_step(runnable)
        self._as_messages = as_messages or runnable_inputs.takes_messages(runnable)
        self._input_key, self._history_key, self._output_key = input_key, history_key, output_key
        self._as_text = runnable_inputs.wants_text(self._first, history_key) or as_text

    # Each call is a run of its own. Otherwise `astream_events` takes the end of the model's run
    # for the end of ours, and stops before the turn is saved.

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        def run(input: Any, run_manager: object, config: RunnableConfig) -> Any:
            complete, turn = self._with_history(input, config)
            output = self._runnable.invoke(complete, config, **kwargs)
            self._save(complete, turn, output, config)
            return output

        return self._call_with_config(run, input, config)

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        async def run(input: Any, run_manager: object, config: RunnableConfig) -> Any:
            complete, turn = await asyncio.to_thread(self._with_history, input, config)
            output = await self._runnable.ainvoke(complete, config, **kwargs)
            await asyncio.to_thread(self._save, complete, turn, output, config)
            return output

        return await self._acall_with_config(run, input, config)

    def stream(
        self, input: Any, config: RunnableConfig | None = None, **kwargs: Any
    ) -> Iterator[Any]:
        def run(_: Iterator[Any], run_manager: object, config: RunnableConfig) -> Iterator[Any]:
            complete, turn = self._with_history(input, config)
            chunks = []
            for chunk in self._runnable.stream(complete, config, **kwargs):
                chunks.append(chunk)
                yield chunk
            self._save(complete, turn, whole(chunks), config)

        yield from self._transform_stream_with_config(iter([input]), run, config)

    async def astream(
        self, input: Any, config: RunnableConfig | None = None, **kwargs: Any
    ) -> AsyncIterator[Any]:
        async def inputs() -> AsyncIterator[Any]:
            yield input

        async def run(
            _: AsyncIterator[Any], run_manager: object, config: RunnableConfig
        ) -> AsyncIterator[Any]:
            complete, turn = await asyncio.to_thread(self._with_history, input, config)
            chunks = []
            async for chunk in self._runnable.astream(complete, config, **kwargs):
                chunks.append(chunk)
                yield chunk
            await asyncio.to_thread(self._save, complete, turn, whole(chunks), config)

        async for chunk in self._atransform_stream_with_config(inputs(), run, config):
            yield chunk

    def _with_history(self, input: Any, config: RunnableConfig) -> tuple[Any, list[BaseMessage]]:
        """The runnable's input, and the messages of the turn under way."""
        given, slot = self._messages(input), self._scratchpad_key(input)
        scratchpad = convert_to_messages(input[slot]) if slot else []
        with self.sessions.locked(session_id(config)) as session:
            earlier, turn, carries_on = divide([*given, *scratchpad], session.open_turn)
            query = values.text(turn_of(turn).query, say("The message"))
            if session.open_turn and not carries_on:  # its results never came
                session.save(turn_of(session.open_turn))
                session.open_turn = []
            session.update()
            (context, edits), examples = session.recall_for(turn), _not_held(session, earlier)
        system = [message for message in given if isinstance(message, SystemMessage)]
        cut = max(len(turn) - len(scratchpad), 0)
        new = [*system, *examples, *_as_sent(turn[:cut], edits)]
        kept = [message for each in context.kept for message in messages_of(each)]
        if self._as_messages:
            return with_one_system_message([*kept, *new], context.system_lines()), turn
        history = with_one_system_message(kept, context.system_lines())
        fields = dict(input) if isinstance(input, dict) else {self._input_key: query}
        if self._goes_as_messages(new):
            fields[self._input_key] = new
        if slot:
            fields[slot] = _as_sent(scratchpad, edits)
        return fields | {self._history_key: context.text() if self._as_text else history}, turn

    def _goes_as_messages(self, new: list[BaseMessage]) -> bool:
        """Whether a chain's `input_key` is to hold messages, and not the user's words."""
        if runnable_inputs.has_placeholder(self._first, self._input_key):
            return True
        has_results = any(isinstance(message, ToolMessage) for message in new)
        if has_results and isinstance(self._first, BasePromptTemplate):
            raise SpecError(
                "Tool results need a MessagesPlaceholder named {key} in the prompt.",
                key=self._input_key,
            )
        return has_results

    def _save(
        self, sent: Any, turn: list[BaseMessage], output: Any, config: RunnableConfig
    ) -> None:
        echoed = isinstance(sent, dict) and isinstance(output, dict) and self._history_key in output
        reply = reply_in(output, self._output_key, sent if echoed else ())
        with self.sessions.locked(session_id(config)) as session:
            session.open_turn = [*turn, *reply] if reply and calls_tools(reply[-1]) else []
            if not session.open_turn:
                session.save_answered(turn_of([*turn, *reply]))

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

    def _scratchpad_key(self, input: Any) -> Any:
        """A prompt can take calls and results in a slot of their own."""
        if self._as_messages or not isinstance(input, dict):
            return None
        for key, value in input.items():
            other = key not in (self._input_key, self._history_key)
            if other and isinstance(value, list) and value and calls_tools(value[0]):
                return key
        return None


def _as_sent(messages: list[BaseMessage], edits: list[Edit]) -> list[BaseMessage]:
    results = {
        id(message): result for message, result in edits
    }  # these may have no ids of their own
    return [
        message if id(message) not in results else edited(message, results[id(message)] or "")
        for message in messages
        if results.get(id(message), "") is not None
    ]


def _not_held(session: Session, earlier: list[list[BaseMessage]]) -> list[BaseMessage]:
    """Earlier turns that the session has are the memory's to send. Others, such as examples, are
    for this call only."""
    held = set(map(said, session.turns)) if earlier else set()
    turns = zip(earlier, session.storable(list(map(turn_of, earlier))), strict=True)
    return [message for messages, turn in turns if said(turn) not in held for message in messages]
