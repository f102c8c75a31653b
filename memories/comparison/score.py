"""What a lane held and what it cost, over the whole conversation."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from memories.comparison.step import Step
from memories.conversation import Fact


@dataclass(frozen=True)
class Score:
    facts_held: int
    facts: int  # that the conversation says
    needs_met: int
    needs: int
    tokens_now: int  # what the memory holds, or for a search what it last sent
    tokens_in: int
    tokens_out: int
    upkeep_tokens: int  # already included in the two above
    total_tokens: int
    saving: float  # against a buffer of the same turns
    model_calls: int
    tool_calls: int
    median_seconds: float
    p99_seconds: float


def score(steps: Sequence[Step], facts: Sequence[Fact]) -> Score:
    tokens_in = tokens_out = upkeep = as_a_buffer = history = summarizer_calls = tool_calls = 0
    for step in steps:
        tokens_in += step.tokens_in
        tokens_out += step.tokens_out
        tool_calls += len(step.turn.tools)
        as_a_buffer += step.tokens_in + step.tokens_out + (history - step.sent.tokens) * step.rounds
        history += step.turn.tokens
        for call in step.upkeep:
            tokens_in += call.tokens_in
            tokens_out += call.tokens_out
            upkeep += call.tokens_in + call.tokens_out
            summarizer_calls += 1
    verdicts = steps[-1].verdicts if steps else {}
    seconds = sorted(step.seconds for step in steps) or [0]
    return Score(
        facts_held=sum(fact in verdicts and verdicts[fact].held for fact in facts),
        facts=sum(fact not in verdicts or verdicts[fact].state != "unsaid" for fact in facts),
        needs_met=sum(verdict.held for step in steps for _, verdict in step.needs),
        needs=sum(len(step.needs) for step in steps),
        tokens_now=steps[-1].shown_tokens if steps else 0,
        tokens_in=tokens_in,
        tokens_out=tokens_out,
        upkeep_tokens=upkeep,
        total_tokens=tokens_in + tokens_out,
        saving=1 - (tokens_in + tokens_out) / as_a_buffer if as_a_buffer else 0,
        model_calls=sum(step.rounds for step in steps) + summarizer_calls,
        tool_calls=tool_calls,
        median_seconds=seconds[(len(seconds) - 1) // 2],
        p99_seconds=seconds[ceil(len(seconds) * 0.99) - 1],
    )
