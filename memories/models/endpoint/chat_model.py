"""ChatOpenAI, speaking a dialect and keeping the fields that other providers add to the protocol.

Importing this file loads langchain-openai, which takes seconds.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage, convert_to_messages
from langchain_core.outputs import ChatGenerationChunk
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from memories.conversation import Message
from memories.models.endpoint.dialect import Dialect

KEPT_FIELDS = ("reasoning_content", "reasoning", "reasoning_details", "refusal", "tool_calls")
# Google's stand-in for the signature of a call that Gemini did not just make.
NO_SIGNATURE = {"google": {"thought_signature": "skip_thought_signature_validator"}}


@lru_cache(256)
def profile_of(name: str) -> Mapping[str, Any]:
    """What langchain-openai knows of a model, which is nothing unless OpenAI serves it."""
    return ChatOpenAI(model=name, api_key=SecretStr("none")).profile or {}


class ChatModel(ChatOpenAI):
    dialect: Dialect = Dialect()

    def uses_responses(self, tools: bool) -> bool:
        return self._use_responses_api({"tools": [{"type": "function"}]} if tools else {})

    def _convert_chunk_to_generation_chunk(
        self,
        chunk: dict[str, Any],
        default_chunk_class: type,
        base_generation_info: dict[str, Any] | None,
    ) -> ChatGenerationChunk | None:
        delta = (chunk.get("choices") or [{}])[0].get("delta") or {}
        kept = {name: delta[name] for name in KEPT_FIELDS if delta.get(name)}
        if "tool_calls" in kept:  # Gemini can send a signature on its own, with no function
            delta["tool_calls"] = [call for call in kept["tool_calls"] if call.get("function")]
        converted = super()._convert_chunk_to_generation_chunk(
            chunk, default_chunk_class, base_generation_info
        )
        if converted and kept:
            converted.message.additional_kwargs["deltas"] = [kept]
        return converted

    def _get_request_payload(
        self, input_: LanguageModelInput, *, stop: list[str] | None = None, **kwargs: Any
    ) -> dict[str, Any]:
        messages = self._convert_input(input_).to_messages()
        originals = [each.additional_kwargs.get("original", {}) for each in messages]
        if self._use_responses_api(kwargs):
            for index, original in enumerate(originals):
                if items := original.get("reasoning_items"):
                    text = [{"type": "text", "text": original["content"]}] * bool(
                        original["content"]
                    )
                    messages[index] = messages[index].model_copy(update={"content": items + text})
            # The provider keeps no copy, so the reasoning has to travel with the prompt.
            kwargs |= {"store": False, "include": ["reasoning.encrypted_content"]}
        payload = super()._get_request_payload(messages, stop=stop, **kwargs)
        if "messages" in payload:
            for sent, original in zip(payload["messages"], originals, strict=True):
                if sent["role"] == "assistant":
                    self._restore(sent, original)
            if "max_completion_tokens" in payload:
                payload[self.dialect.length_name] = payload.pop("max_completion_tokens")
        return {name: value for name, value in payload.items() if name not in self.dialect.dropped}

    def _restore(self, sent: Message, original: Message) -> None:
        for name in {"reasoning_content", "reasoning_details"} - self.dialect.dropped:
            if name in original:
                sent[name] = original[name]
        if self.dialect.needs_reasoning:
            sent.setdefault("reasoning_content", "(not kept)")
        calls = sent.get("tool_calls", [])
        for call, theirs in zip(calls, original.get("tool_calls", []), strict=False):
            if "extra_content" in theirs:
                call["extra_content"] = theirs["extra_content"]
        if calls and self.dialect.needs_signatures:  # only the first of parallel calls is signed
            calls[0].setdefault("extra_content", NO_SIGNATURE)


def with_originals(messages: list[Message]) -> list[BaseMessage]:
    """LangChain drops the fields that it does not know, so each reply carries a copy of itself."""
    converted = convert_to_messages(messages)
    for message, original in zip(converted, messages, strict=True):
        if isinstance(message, AIMessage):
            message.additional_kwargs = {"original": original}
    return converted
