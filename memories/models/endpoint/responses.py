"""From LangChain's merged chunks to a Completion."""

from typing import Any

from memories.conversation import Message, ToolCall
from memories.errors import ModelError
from memories.language.think_tags import without_thinking
from memories.models.completion import Completion
from memories.models.endpoint.failures import shortened, without_key
from memories.models.endpoint.truncation import saw_less


def completion_of(reply: Any, prompt: list[Message], seconds: float, key: str) -> Completion:
    """Raises ModelError for a reply that ended properly but is no answer."""
    text = without_thinking(reply.text)
    calls = tuple(ToolCall.of(call["name"] or "", call["args"]) for call in reply.tool_call_chunks)
    refusal = _joined(reply, "refusal") or "".join(b["refusal"] for b in _blocks(reply, "refusal"))
    if refusal:
        why = shortened(without_key(refusal, key))
        raise ModelError("The model declined to answer: {why}", why=why)
    if _ending(reply) & {"content_filter", "refusal"}:
        raise ModelError("The provider's content filter blocked this.")
    if _ending(reply) & {"error", "insufficient_system_resource"}:
        raise ModelError("The reply broke off before its end.")
    if not (text or calls):
        if cut_off(reply):
            raise ModelError(
                "The model ran out of tokens before it replied. "
                "Allow a longer reply, or lower the reasoning effort."
            )
        raise ModelError("The model returned no text.")
    counts = reply.usage_metadata
    cached = counts and counts.get("input_token_details", {}).get("cache_read")
    reported = () if cached is None else (cached,)
    return Completion(
        text,
        calls,
        (counts["input_tokens"], counts["output_tokens"], *reported) if counts else None,
        seconds,
        cut_off(reply),
        # Some servers count a cached prefix apart from the rest.
        bool(counts) and saw_less(prompt, counts["input_tokens"] + (cached or 0)),
        _state(reply) if calls else {},
    )


def cut_off(reply: Any) -> bool:
    return bool(_ending(reply) & {"length", "max_output_tokens"})


def reasoned(reply: Any) -> bool:
    """Whether tokens went on reasoning, which each server shows in its own way, or not at all."""
    details = (reply.usage_metadata or {}).get("output_token_details", {})
    return bool(
        details.get("reasoning")
        or _joined(reply, "reasoning_content")
        or _joined(reply, "reasoning")
        or without_thinking(reply.text) != reply.text.strip()
        or (cut_off(reply) and not reply.text and not reply.tool_call_chunks)
    )


def _state(reply: Any) -> dict[str, Any]:
    """What `follow_up` sends back with the tools' results."""
    message = {
        "reasoning_content": _joined(reply, "reasoning_content"),  # DeepSeek, Kimi, Qwen
        "reasoning_details": _listed(reply, "reasoning_details"),  # OpenRouter
        "reasoning_items": [  # the Responses API
            {"type": "reasoning", "id": block["id"], "summary": [], "encrypted_content": content}
            for block in _blocks(reply, "reasoning")
            if (content := block.get("encrypted_content"))
        ],
    }
    calls = [{"id": call["id"]} if call["id"] else {} for call in reply.tool_call_chunks]
    position = -1
    for piece in _listed(reply, "tool_calls"):
        position += bool((piece.get("function") or {}).get("name"))  # a name opens the next call
        if piece.get("extra_content") and 0 <= position < len(calls):  # Gemini's signature
            calls[position]["extra_content"] = piece["extra_content"]
    return {"message": {name: value for name, value in message.items() if value}, "calls": calls}


def _ending(reply: Any) -> set[str]:
    """Why it ended, as Chat Completions or the Responses API tells it."""
    metadata = reply.response_metadata
    reason = (metadata.get("incomplete_details") or {}).get("reason", "")
    # LangChain joins the reasons when a server sends one twice.
    finish = metadata["finish_reason"]
    half = finish[: len(finish) // 2]
    return {reason, half if half * 2 == finish else finish}


def _deltas(reply: Any, name: str) -> list[Any]:
    return [delta[name] for delta in reply.additional_kwargs.get("deltas", []) if name in delta]


def _joined(reply: Any, name: str) -> str:
    return "".join(map(str, _deltas(reply, name)))


def _listed(reply: Any, name: str) -> list[Any]:
    return [item for items in _deltas(reply, name) for item in items]


def _blocks(reply: Any, kind: str) -> list[dict[str, Any]]:
    return [block for block in reply.content if isinstance(block, dict) and block["type"] == kind]
