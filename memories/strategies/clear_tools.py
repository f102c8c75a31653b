"""Every turn is sent, but old tool results give way to a placeholder. The calls themselves stay.

It does what LangChain's ClearToolUsesEdit does, and like it can clear a result before it is read.
"""

from dataclasses import replace

from memories.context import Context
from memories.conversation import ToolCall, Turn
from memories.phrases import Phrase, say
from memories.strategies.base import Memory
from memories.strategies.shared.absence_reasons import pushed_out
from memories.strategies.shared.declaration import Guide, setting
from memories.turns import Turns

PLACEHOLDER = "[cleared]"


class ClearTools(Memory):
    name = "clear_tools"
    guide = Guide(
        title="Last {keep} tool result(s)",
        group="Shorten tool results",
        how="Sends every turn, with a placeholder for all but the newest tool results.",
        good="Simple, and the bulk of an agent's context goes.",
        bad="An old result's values are gone, and each clearing breaks the cached prefix.",
        use="Agents that can call a tool again for what they lack.",
        today="Context editing: ClearToolUsesEdit",
    )
    shortens_results = True
    # LangChain's name for it. It hides the method `keep`, which this class does not use.
    keep: int = setting(3, "Newest tool results to keep", least=0, most=1000)  # type: ignore[assignment]
    trigger: int = setting(0, "Clear nothing up to this many tokens", least=0, most=10_000_000)

    def clear(self) -> None:
        super().clear()
        self.cleared = Turns()  # every turn, with no results at all
        self.tool_turns: list[Turn] = []

    def save(self, turn: Turn) -> None:
        super().save(turn)
        self.cleared.append(self._version(self.turns[-1], keep=0))
        if turn.tools:
            self.tool_turns.append(self.turns[-1])

    def recall(self, query: str) -> Context:
        return self.recall_for(Turn(query))

    def recall_for(self, turn: Turn) -> Context:
        counter, turns, calls = self.models.counter, self.turns, turn.tools
        if turns.tokens + counter.calls(calls) > self.trigger:
            left, newest = self.keep - len(calls), []
            for earlier in reversed(self.tool_turns):
                if left <= 0:
                    break
                newest.append(self._version(earlier, left))
                left -= len(earlier.tools)
            turns, calls = self.cleared.with_versions(newest), _cleared(calls, self.keep)
        context = Context.build(counter, turns, max_tokens=self.max_tokens)
        return context.with_calls(counter, calls, self.max_tokens)

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        return pushed_out(self, turn, self.cleared)

    def too_large(self, turn: Turn) -> Phrase | None:
        return super().too_large(self.cleared[turn.number - 1])

    def why_shortened(self) -> Phrase:
        return say("that tool result was cleared; only the newest {keep} stay", keep=self.keep)

    def _version(self, turn: Turn, keep: int) -> Turn:
        if keep >= len(turn.tools):
            return turn
        return self.models.counter.sized(turn, tools=_cleared(turn.tools, keep))


def _cleared(calls: tuple[ToolCall, ...], keep: int) -> tuple[ToolCall, ...]:
    old = max(len(calls) - keep, 0)
    return (*(replace(call, result=PLACEHOLDER) for call in calls[:old]), *calls[old:])
