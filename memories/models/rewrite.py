"""A request to fold new turns into a summary or a profile."""

from collections.abc import Callable
from dataclasses import dataclass

from memories.context import Kind
from memories.conversation import Turn
from memories.errors import ModelError
from memories.language.thinking import without_thinking


@dataclass(frozen=True)
class Rewrite:
    kind: Kind
    instructions: str
    previous: str
    turns: tuple[Turn, ...]
    max_tokens: int

    def lines(self) -> list[str]:
        # Joined, never formatted: braces in what people say are plain text.
        return [
            f"Update the {self.kind} with the new lines of conversation.",
            self.instructions,
            f"Use the conversation's language and at most {self.max_tokens * 2 // 3 + 1} words. "
            f"Reply with the {self.kind} only.",
            f"Current {self.kind}:",
            self.previous or "(empty)",
            "New lines:",
            *(turn.text for turn in self.turns),
        ]

    def prompt(self) -> str:
        return "\n".join(self.lines())


# Returns the new text, or raises ModelError.
Rewriter = Callable[[Rewrite], str]


def spoken(reply: str) -> str:
    if text := without_thinking(reply):
        return text
    raise ModelError("The model returned no text. If it thinks first, allow a longer reply.")
