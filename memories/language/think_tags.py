"""Reasoning models think aloud before they reply. A reply that only mentions the tag is left whole."""

import re

_THINKING = re.compile(
    r"\A(?:\s*<(think|thinking)>.*?(?:</\1>|\Z))+"  # it can be cut off before it ends
    # Some chat templates open the block themselves, so that only its end is in the reply.
    r"|\A(?:(?!<think>|```).)*?(?:\n</think>|(?<![`\s\"'])</think>)(?![`\"'])",
    re.DOTALL,
)


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply).strip()
