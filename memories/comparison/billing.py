"""The size and the bill of each model call in a lane."""

from collections.abc import Sequence

from memories.comparison.prompt_cache import PromptCache
from memories.comparison.step import ModelCall, Step
from memories.context import Context
from memories.conversation import Turn, round_starts
from memories.models.tokenizer import TokenCounter
from memories.pricing import Pricing


class Meter:
    """It starts after the given steps, and is then shown each turn in order."""

    def __init__(
        self, pricing: Pricing, counter: TokenCounter, system: str, steps: Sequence[Step]
    ) -> None:
        self._pricing, self._counter, self._system = pricing, counter, counter.count(system)
        self._cache = PromptCache(pricing, counter, system)
        # A buffer of the same turns is billed alongside, as the yardstick.
        self._history = self._buffer_prompt = 0
        for step in steps:
            self.calls(step.turn, [call.context for call in step.calls])

    def calls(self, turn: Turn, contexts: Sequence[Context]) -> tuple[ModelCall, ...]:
        """A saved turn took a call for each round of tool calls, and one more for its reply."""
        counter, pricing, tools = self._counter, self._pricing, turn.tools
        opening, calls = self._system + counter.count(turn.query), []
        starts = [*round_starts(tools), len(tools)]
        so_far = 0
        for context, start, stop in zip(contexts, starts, [*starts[1:], None], strict=True):
            unread = context.calls[max(round_starts(context.calls), default=0) :]
            prompt = opening + context.tokens + counter.calls(unread)
            asked_for = tools[start:stop]
            written = [call.request for call in asked_for] or [turn.assistant or ""]
            output = sum(map(counter.count, written))
            use = self._cache.send(context, turn, prompt)

            whole = opening + self._history + so_far
            whole_cached = pricing.cached(self._buffer_prompt, self._cache.idle)
            bills = (
                pricing.bill(prompt, output, use.cached),
                pricing.bill(whole, output, whole_cached),
            )
            calls.append(ModelCall(context, start, prompt, output, use, *bills))
            so_far, self._buffer_prompt = so_far + counter.calls(asked_for), whole
        self._history += turn.tokens
        return tuple(calls)
