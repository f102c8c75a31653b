"""From messages to a model's tokens. Only its template can produce a control token."""

import re
from typing import Any

from tokenizers import AddedToken, normalizers

from memories.conversation import Message

# A noncharacter. Put inside "<|im_end|>", it keeps the tokenizer from recognizing that token, and
# the normalizer, which runs next, takes it out again. So the model reads exactly what was typed.
BREAK = "\ufdd0"


class ChatTemplate:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer, backend = tokenizer, tokenizer.backend_tokenizer
        self._knows_tools = "tool_calls" in tokenizer.get_chat_template()
        # Not only the special ones: Qwen's <think> and <tool_call> are ordinary added tokens.
        added = backend.get_added_tokens_decoder().values()
        controls = [each for each in added if each.special or each.content.strip()]
        for token in controls:
            if token.normalized:  # it would be looked for only after BREAK has gone
                kept = {name: getattr(token, name) for name in ("lstrip", "rstrip", "special")}
                backend.add_tokens([AddedToken(token.content, normalized=False, **kept)])
        spellings = "|".join(re.escape(token.content) for token in controls)
        self._control_start = re.compile(f"(?={spellings or '(?!)'})(.)", re.DOTALL)
        own = [backend.normalizer] if backend.normalizer else []
        backend.normalizer = normalizers.Sequence([normalizers.Replace(BREAK, ""), *own])

    def encode(self, messages: list[Message]) -> list[int]:
        if not self._knows_tools:
            messages = [_without_tools(message) for message in messages]
        text = self._tokenizer.apply_chat_template(
            self._escaped(messages),
            add_generation_prompt=True,
            enable_thinking=False,
            tokenize=False,
        )
        return list(self._tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def decode(self, tokens: list[int]) -> str:
        """A character can take several tokens, and is left out until it is whole."""
        return str(self._tokenizer.decode(tokens, skip_special_tokens=True)).rstrip("\ufffd")

    def _escaped(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._escaped(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._escaped(item) for item in value]
        return self._control_start.sub(rf"\1{BREAK}", value) if isinstance(value, str) else value


def _without_tools(message: Message) -> Message:
    """A template that has no place for tool calls would drop them, so they become plain text."""
    if message["role"] == "tool":
        return {"role": "user", "content": message["content"]}
    calls = [call["function"] for call in message.get("tool_calls", [])]
    lines = [message["content"], *(f"{call['name']}({call['arguments']})" for call in calls)]
    return {"role": message["role"], "content": "\n".join(filter(None, lines))}
