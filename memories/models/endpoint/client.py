"""Calling a model, with whichever parameters its endpoint accepts."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from memories.conversation import Message, ModelChoice
from memories.errors import ModelError, PlaygroundError, StoppedError
from memories.models.completion import Completion
from memories.models.endpoint import responses
from memories.models.endpoint.address import normalized
from memories.models.endpoint.cancellation import Call, Calls
from memories.models.endpoint.dialect import Dialect
from memories.models.endpoint.failures import Failure, NotAnApi
from memories.models.endpoint.streaming import stream
from memories.models.saved_answers import OnText, fingerprint

if TYPE_CHECKING:
    from memories.models.endpoint.chat_model import ChatModel

TIMEOUT_SECONDS = 60
REASONING_PATIENCE = 3  # times the timeout: a model can reason for minutes and send nothing
LISTING_SECONDS = 10
FAILURES_BEFORE_GIVING_UP = 8


@dataclass
class Endpoint:
    base_url: str
    key: str = field(default="", repr=False)
    charge: Callable[[ModelChoice, list[Message]], None] | None = None  # raises at a cap
    timeout: float = TIMEOUT_SECONDS
    _failures: list[ModelError] = field(default_factory=list, init=False, repr=False)
    _dialects: dict[object, Dialect] = field(default_factory=dict, init=False, repr=False)
    _calls: Calls = field(default_factory=Calls, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self.base_url, self.key = normalized(self.base_url), self.key.strip()
        if not (self.key.isascii() and self.key.isprintable()):
            raise ModelError("The key has characters that no key has. Copy it again.")

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.base_url)

    def try_again(self) -> None:
        self._failures.clear()

    def stop(self) -> None:
        """Every call in flight raises StoppedError. Later calls work as usual."""
        self._calls.stop()

    def models(self) -> list[str]:
        """The names that the endpoint lists, which can include models that do not chat."""
        patience = min(self.timeout, LISTING_SECONDS)

        async def names(client: Any, _: OnText) -> list[str]:
            async with client, asyncio.timeout(patience):
                response = await client.models.with_raw_response.list()
            try:
                body = response.http_response.json()
                listed = body if isinstance(body, list) else body["data"] or []
                return sorted({str(model["id"]) for model in listed})
            except (ValueError, KeyError, TypeError):
                raise NotAnApi from None

        try:
            with self._calls.open() as call:
                return call.run(partial(names, self.client(ModelChoice("any")).root_async_client))
        except StoppedError:
            raise
        except Exception as error:
            failure = Failure.of(error, self.key)
        raise failure.in_plain_words(self.base_url, "", patience)

    def complete(
        self,
        choice: ModelChoice,
        messages: list[Message],
        tools: Sequence[Any] = (),
        on_text: OnText = lambda _: None,
    ) -> Completion:
        # A long replay should not knock hundreds of times on a door that is shut.
        if len(recent := self._failures[:]) >= FAILURES_BEFORE_GIVING_UP:
            raise recent[-1]
        started = time.perf_counter()
        try:
            with self._calls.open() as call:
                reply = self._negotiate(call, choice, messages, tools, on_text)
            self._failures.clear()
            return responses.completion_of(reply, messages, time.perf_counter() - started, self.key)
        except PlaygroundError:
            raise
        except Exception as error:  # such as a malformed reply, or a bad proxy setting
            failure = Failure.of(error, self.key)
        raise failure.in_plain_words(self.base_url, choice.name, self.timeout)

    def client(self, choice: ModelChoice) -> "ChatModel":
        return self._client(choice, self._dialect(choice), tools=False)

    def _negotiate(
        self,
        call: Call,
        choice: ModelChoice,
        messages: list[Message],
        tools: Sequence[Any],
        on_text: OnText,
    ) -> Any:
        """Asks until a dialect works, and remembers that one. None is tried twice."""
        from memories.models.endpoint.chat_model import with_originals

        dialect, tried, charged = self._dialect(choice), set(), 0
        while True:
            tried.add(dialect)
            # A refused request costs nothing, so only a longer limit is charged anew.
            if self.charge and (limit := choice.reply_tokens + dialect.room) > charged:
                self.charge(replace(choice, reply_tokens=limit), messages)
                charged = limit
            model = self._client(choice, dialect, bool(tools))
            patience = self.timeout * (REASONING_PATIENCE if dialect.room else 1)
            try:
                reply = call.run(
                    partial(stream, model, with_originals(messages), tools, patience), on_text
                )
            except StoppedError:
                raise
            except Exception as error:
                failure = Failure.of(error, self.key)
            else:
                learned = dialect.with_room() if responses.reasoned(reply) else dialect
                if learned not in tried and responses.cut_off(reply):  # reasoning ate the reply
                    dialect = learned
                    continue
                if len(tried) > 1 or learned != dialect:
                    self._dialects[_settings(choice)] = learned
                return reply
            dialect = dialect.after(failure, model.uses_responses(bool(tools)))
            if dialect in tried:
                # Raised out here, it has no link to the original error, which can quote the key.
                problem = failure.in_plain_words(self.base_url, choice.name, patience)
                if not (failure.overflowed or failure.filtered):  # those are one lane's trouble
                    self._failures.append(problem)
                raise problem

    def _dialect(self, choice: ModelChoice) -> Dialect:
        from memories.models.endpoint.chat_model import profile_of

        known = self._dialects.get(_settings(choice))
        return known or Dialect.first(choice, profile_of(choice.name))

    def _client(self, choice: ModelChoice, dialect: Dialect, tools: bool) -> "ChatModel":
        from pydantic import SecretStr

        from memories.models.endpoint.chat_model import ChatModel

        address, _, query = self.base_url.partition("?")  # such as Azure's api-version
        responses = dialect.responses
        if responses is None and tools and dialect.responses_for_tools:
            responses = True
        return ChatModel(
            model=choice.name,
            dialect=dialect,
            base_url=address,
            default_query=dict(parse_qsl(query)),
            api_key=SecretStr(self.key or "none"),  # left out, OPENAI_API_KEY would be sent
            temperature=choice.temperature,
            max_completion_tokens=choice.reply_tokens + dialect.room,
            reasoning_effort=None if "reasoning_effort" in dialect.dropped else dialect.effort,
            extra_body=None if "enable_thinking" in dialect.dropped else {"enable_thinking": False},
            use_responses_api=responses,
            stream_usage=True,
            # `stream` keeps the time and retries.
            timeout=None,
            stream_chunk_timeout=None,
            max_retries=0,
        )


def _settings(choice: ModelChoice) -> object:
    """What a refusal can depend on."""
    return choice.name, choice.temperature, choice.effort
