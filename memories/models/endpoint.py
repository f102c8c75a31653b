"""Any OpenAI-compatible chat endpoint, through langchain-openai, with failures in plain words."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from memories.conversation import Message, ModelChoice, ToolCall
from memories.errors import ModelError, StoppedError
from memories.language.thinking import without_thinking
from memories.models.completion import Completion
from memories.models.counter import first_line
from memories.models.journal import fingerprint
from memories.models.providers import PROVIDERS, Provider
from memories.models.rewrite import spoken
from memories.models.stoppable import Calls
from memories.models.tool_rounds import follow_up

__all__ = ["EFFORTS", "PROVIDERS", "Endpoint", "Provider", "follow_up"]

EFFORTS: tuple[str, ...] = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
TIMEOUT_SECONDS = 60
RETRIES = 2  # by the OpenAI client, which backs off and obeys Retry-After
FAILURES_BEFORE_GIVING_UP = 8


@dataclass
class Endpoint:
    base_url: str
    key: str = field(default="", repr=False)
    charge: Callable[[ModelChoice, list[Message]], None] | None = None  # raises at a cap
    timeout: float = TIMEOUT_SECONDS
    _failures: list[ModelError] = field(default_factory=list, repr=False)
    _calls: Calls = field(default_factory=Calls, repr=False)

    def __post_init__(self) -> None:
        self.key = self.key.strip()
        if not self.base_url.startswith(("http://", "https://")):
            raise ModelError("The endpoint's address must start with http:// or https://.")
        if not (self.key.isascii() and self.key.isprintable()):
            raise ModelError("The key has characters that no key has. Copy it again.")

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.base_url.rstrip("/"))

    def stop(self) -> None:
        self._calls.stop()

    def models(self) -> list[str]:
        async def names(_: object) -> list[str]:
            client = self.client(ModelChoice("any")).root_async_client
            page = await client.with_options(timeout=10, max_retries=0).models.list()
            return sorted(model.id for model in page.data)

        try:
            with self._calls.open() as call:
                return call.run(names)
        except StoppedError:
            raise
        except Exception as error:
            raise self._in_plain_words(error, ModelChoice("")) from None

    def try_again(self) -> None:
        self._failures.clear()

    def complete(
        self,
        choice: ModelChoice,
        messages: list[Message],
        tools: Sequence[Any] = (),
        on_text: Callable[[str], None] = lambda _: None,
    ) -> Completion:
        # A long replay should not knock hundreds of times on a door that is shut.
        if len(recent := self._failures[:]) >= FAILURES_BEFORE_GIVING_UP:
            raise recent[-1]
        if self.charge:
            self.charge(choice, messages)
        started = time.perf_counter()
        try:
            with self._calls.open() as call:
                model = self.client(choice)
                reply = call.run(lambda show: self._stream(model, messages, tools, show), on_text)
        except StoppedError:
            raise
        except Exception as error:  # the client, its HTTP library and LangChain each have their own
            failure = self._in_plain_words(error, choice)
            if not _overflowed(error):  # that is one lane's trouble, not the endpoint's
                self._failures.append(failure)
            raise failure from None  # the original can quote the key
        self._failures.clear()
        asked = [*reply.tool_calls, *reply.invalid_tool_calls]
        calls = tuple(ToolCall.of(call["name"] or "", call["args"]) for call in asked)
        counts = reply.usage_metadata
        return Completion(
            without_thinking(reply.text) if calls else spoken(reply.text),
            calls,
            (counts["input_tokens"], counts["output_tokens"]) if counts else None,
            time.perf_counter() - started,
        )

    def client(self, choice: ModelChoice) -> Any:
        from langchain_openai import ChatOpenAI
        from pydantic import SecretStr

        host = urlsplit(self.base_url).hostname or ""
        # OpenAI has retired max_tokens; many other servers know nothing else.
        length = "max_completion_tokens" if host == "api.openai.com" else "max_tokens"
        body: dict[str, Any] = {length: choice.reply_tokens}
        if host.startswith("dashscope"):
            body["enable_thinking"] = False
        return ChatOpenAI(
            model=choice.name,
            base_url=self.base_url,
            api_key=SecretStr(self.key or "none"),  # left out, OPENAI_API_KEY would be sent
            temperature=choice.temperature,
            extra_body=body,
            timeout=self.timeout,
            max_retries=RETRIES,
            stream_usage=True,
            use_responses_api=False,
        )

    async def _stream(
        self,
        model: Any,
        messages: list[Message],
        tools: Sequence[Any],
        on_text: Callable[[str], None],
    ) -> Any:
        reply = None
        async for chunk in (model.bind_tools(tools) if tools else model).astream(messages):
            reply = chunk if reply is None else reply + chunk
            on_text(without_thinking(reply.text))
        if reply is None or not reply.response_metadata.get("finish_reason"):
            raise ConnectionResetError
        return reply

    def _in_plain_words(self, error: Exception, choice: ModelChoice) -> ModelError:
        status = getattr(error, "status_code", None)
        if status in (401, 403):
            return ModelError("The endpoint refused the key. Check it in the model settings.")
        if status == 404:
            return ModelError("The endpoint has no model {name} at that address.", name=choice.name)
        if status == 429:
            return ModelError("The endpoint says: too many requests, or no credit left (429).")
        if _overflowed(error):
            return ModelError("The prompt is longer than the model's context window.")
        if "Timeout" in type(error).__name__:
            return ModelError("The endpoint did not answer in {seconds} s.", seconds=self.timeout)
        if status is not None:
            detail = str(error).replace(self.key, "[key]") if self.key else str(error)
            return ModelError("The endpoint failed: {why}", why=first_line(Exception(detail)))
        if _is_unreachable(error):
            return ModelError("The endpoint could not be reached. Check its address.")
        return ModelError("The reply broke off before its end.")


def _is_unreachable(error: BaseException | None) -> bool:
    """Whether no connection was ever made, which only the innermost cause tells."""
    return error is not None and (
        type(error).__name__ == "ConnectError" or _is_unreachable(error.__cause__)
    )


def _overflowed(error: Exception) -> bool:
    signs = ["context length", "context_length", "context window", "context size", "input length"]
    status = getattr(error, "status_code", None)
    return status == 413 or (status == 400 and any(sign in str(error).lower() for sign in signs))
