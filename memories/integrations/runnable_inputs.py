"""What a wrapped runnable takes, as far as can be told without calling it."""

from functools import partial
from typing import Any, get_args, get_origin

from langchain_core.language_models import BaseLanguageModel
from langchain_core.messages import AnyMessage, BaseMessage
from langchain_core.prompt_values import ChatPromptValue
from langchain_core.prompts import BasePromptTemplate, ChatPromptTemplate, MessagesPlaceholder
from langchain_core.runnables import (
    Runnable,
    RunnableLambda,
    RunnableParallel,
    RunnablePassthrough,
    RunnableSequence,
    RunnableSerializable,
)

from memories.errors import SpecError
from memories.integrations.messages import with_one_system_message


def first_step(runnable: Any) -> object:
    if isinstance(runnable, RunnableSequence):
        steps = (step for step in runnable.steps if not isinstance(step, RunnablePassthrough))
        return first_step(next(steps, runnable.first))
    # bind or with_retry, with_fallbacks, and configurable_fields each hold another.
    for inner in ("bound", "runnable", "default"):
        if isinstance(vars(runnable).get(inner), Runnable):
            return first_step(vars(runnable)[inner])
    return runnable


def takes_messages(runnable: Any) -> bool:
    step = first_step(runnable)
    if isinstance(step, BaseLanguageModel):
        return True
    if isinstance(step, RunnableParallel):  # as with_structured_output(include_raw=True) makes
        return any(map(takes_messages, step.steps__.values()))
    function = vars(step).get("func") if isinstance(step, RunnableLambda) else None
    if (
        isinstance(function, partial)
        and function.func.__module__ == "langchain_core.messages.utils"
    ):
        return True  # trim_messages and its kin declare no input type
    try:
        return _is_message_list(getattr(step, "InputType", None))
    except TypeError:  # a runnable need not declare one
        return False


def _is_message_list(hint: Any) -> bool:
    inner = get_args(hint)
    if inner in ((AnyMessage,), (BaseMessage,)):
        return True
    return get_origin(hint) is not dict and any(map(_is_message_list, inner))


def has_placeholder(step: object, key: str) -> bool:
    return any(
        isinstance(part, MessagesPlaceholder) and part.variable_name == key
        for part in getattr(step, "messages", ())
    )


def wants_text(step: object, history_key: str) -> bool:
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
    return not has_placeholder(step, history_key)


def with_joined_prompts(part: Any) -> Any:
    """A copy in which each chat template, however deep, gives one system message. Its own and
    the memory's would make two, which many servers reject."""
    if isinstance(part, ChatPromptTemplate):
        return part.pipe(_one_system_message)
    if type(part) in (list, tuple):
        return type(part)(map(with_joined_prompts, part))
    if type(part) is dict:
        return {key: with_joined_prompts(value) for key, value in part.items()}
    # Only LangChain's own glue is copied. Models and the caller's classes can hold state,
    # and configurable_fields needs the very object whose fields it sets.
    glue = type(part).__module__.startswith("langchain_core.runnables")
    if glue and isinstance(part, RunnableSerializable) and "fields" not in vars(part):
        return part.model_copy(update=with_joined_prompts(vars(part)))
    return part


def _one_system_message(prompt: ChatPromptValue) -> ChatPromptValue:
    return ChatPromptValue(messages=with_one_system_message(prompt.messages))
