"""Which parameters a model gets: first by its profile, then by what its endpoint has refused."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from memories.conversation import ModelChoice
from memories.models.endpoint.failures import Failure

EFFORTS: tuple[str, ...] = ("none", "minimal", "low", "medium", "high", "xhigh", "max")

# Providers count reasoning against the length limit, so it gets this many tokens on top.
REASONING_ROOM = {"high": 16_000, "xhigh": 32_000, "max": 32_000}
USUAL_ROOM = 4_000
SMALL_ROOM = 1_000

# What a call can do without, and how a refusal names it.
OPTIONAL = {
    "enable_thinking": "enable_thinking",
    "reasoning_content": "reasoning_content",
    "temperature": "temperature",
    "reasoning_effort": r"reasoning[_. ]?effort|think value|support (thinking|reasoning)"
    r"|['\"]reasoning['\"]|thinking.(level|budget)",
    "stream_options": "stream_options|include_usage",
    "include": r"encrypted.content|['\"]include['\"]",
    "store": r"['\"]store['\"]",
}
UNKNOWN = r"unsupported|not supported|unknown|unrecognized|unexpected|not permitted|not allowed"


@dataclass(frozen=True)
class Dialect:
    """How to ask one model at one endpoint."""

    length_name: str = "max_tokens"  # many servers silently ignore OpenAI's newer name
    effort: str | None = None
    dropped: frozenset[str] = frozenset()
    responses: bool | None = None  # whether to use that API; None leaves it to langchain-openai
    responses_for_tools: bool = False
    room: int = 0  # tokens for reasoning
    # Earlier turns' reasoning is not kept, so providers that insist on it get a placeholder.
    needs_reasoning: bool = False
    needs_signatures: bool = False

    @classmethod
    def first(cls, choice: ModelChoice, profile: Mapping[str, Any]) -> "Dialect":
        effort, dropped = choice.effort, set()
        if profile:
            effort = _nearest(effort or "none", profile.get("reasoning_effort_levels", []))
        reasons = effort != "none" and bool(effort or profile.get("reasoning_output"))
        if profile and (reasons or profile.get("temperature") is False):
            dropped.add("temperature")
        if reasons or "qwen" not in choice.name.lower():  # Qwen has its own switch
            dropped.add("enable_thinking")
        return cls(
            length_name="max_completion_tokens" if profile else "max_tokens",
            effort=effort,
            dropped=frozenset(dropped),
            responses_for_tools=bool(profile) and reasons,
            room=REASONING_ROOM.get(effort or "", USUAL_ROOM) if reasons else 0,
        )

    def with_room(self) -> "Dialect":
        return replace(self, room=self.room or USUAL_ROOM)

    def after(self, failure: Failure, used_responses: bool) -> "Dialect":
        """The dialect that answers this refusal. It is unchanged when nothing would help."""

        def says(pattern: str) -> bool:
            return bool(re.search(pattern, f"{failure.detail} '{failure.param}'", re.IGNORECASE))

        if used_responses and failure.status in (404, 405, 501):
            return replace(self, responses=False)
        if failure.status not in (400, 404, 422):
            return self
        if not used_responses and says(r"v1/responses|responses api"):
            if self.responses is None:
                return replace(self, responses=True)
            if says(r"\bnone\b"):  # with no Responses API here, tools work only without reasoning
                return replace(self, effort="none")
        if says("reasoning_content") and says("passed back|missing|required"):
            return replace(self, needs_reasoning=True)
        if says("thought.signature"):
            return replace(self, needs_signatures=True)
        if says(self.length_name) and says(f"{UNKNOWN}|instead"):
            other = "max_completion_tokens" if self.length_name == "max_tokens" else "max_tokens"
            return replace(self, length_name=other)
        if self.room > SMALL_ROOM and (failure.overflowed or says(r"max_\w*tokens")):
            return replace(self, room=SMALL_ROOM)
        for name, pattern in OPTIONAL.items():
            if name not in self.dropped and says(pattern):
                return replace(self, dropped=self.dropped | {name})
        return self


def _nearest(effort: str, offered: list[str]) -> str | None:
    """The lowest level on offer that is at least `effort`, or else the highest."""
    levels = [level for level in EFFORTS if level in offered]
    if not levels or effort not in EFFORTS:
        return None
    return next(
        (level for level in levels if level in EFFORTS[EFFORTS.index(effort) :]), levels[-1]
    )
