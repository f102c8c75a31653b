"""What a lane held and what it cost, over the whole conversation."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from memories.comparison.step import Step
from memories.conversation import Fact
from memories.pricing import Pricing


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
    cached_tokens: int  # of the tokens in
    billed_tokens: int  # the bill, in tokens at the price of a fresh one
    cost: float | None  # in money, where prices are set
    saving: float  # on the bill of a buffer of the same turns
    model_calls: int
    tool_calls: int
    median_seconds: float
    p99_seconds: float


def score(steps: Sequence[Step], facts: Sequence[Fact], pricing: Pricing | None = None) -> Score:
    calls = [call for step in steps for call in step.calls]
    upkeep = [call for step in steps for call in step.upkeep]
    upkeep_in, upkeep_out = sum(c.tokens_in for c in upkeep), sum(c.tokens_out for c in upkeep)
    tokens_in = sum(call.prompt_tokens for call in calls) + upkeep_in
    tokens_out = sum(call.output_tokens for call in calls) + upkeep_out
    bill = sum(call.bill for call in calls) + sum(call.bill for call in upkeep)
    as_a_buffer = sum(call.buffer_bill for call in calls)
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
        upkeep_tokens=upkeep_in + upkeep_out,
        total_tokens=tokens_in + tokens_out,
        cached_tokens=sum(call.cache.cached for call in calls),
        billed_tokens=round(bill),
        cost=pricing.cost(bill) if pricing else None,
        saving=1 - bill / as_a_buffer if as_a_buffer else 0,
        model_calls=len(calls) + len(upkeep),
        tool_calls=sum(len(step.turn.tools) for step in steps),
        median_seconds=seconds[(len(seconds) - 1) // 2],
        p99_seconds=seconds[ceil(len(seconds) * 0.99) - 1],
    )
