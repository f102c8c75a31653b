"""The cells of the forgetting map: a verdict on each of its rows, in one lane, at each turn."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from memories.comparison.evidence import Evidence
from memories.comparison.facts import judge_fact
from memories.comparison.judge import Judge
from memories.comparison.needs_analysis import Analysis
from memories.comparison.step import Step, Verdict
from memories.conversation import Fact
from memories.phrases import say
from memories.strategies import Memory

# One new memory, before these steps and after each.
Replay = Callable[[Sequence[Step]], Iterator[Memory]]


def judge_facts(steps: Sequence[Step], memory: Memory, analysis: Analysis) -> None:
    """At the turn that the memory has reached."""
    for fact in analysis.conversation.facts if memory.turns else ():
        if fact not in (verdicts := steps[len(memory.turns) - 1].verdicts):
            verdicts[fact] = judge_fact(fact, analysis.locate(fact), steps, memory)


def judge_rows(rows: Sequence[Evidence], judge: Judge) -> dict[Fact | Evidence, Verdict]:
    """The rows that are not facts, on the prompt that was really sent."""
    just_said = Verdict("kept", say("it is said in this turn"))
    return {
        row: just_said if row.turn > judge.count else judge.verdict(row)
        for row in rows
        if row.turn <= judge.count + 1
    }


def fill_in(
    steps: Sequence[Step], replay: Replay, analysis: Analysis, turns: Collection[int]
) -> Iterator[None]:
    """Judge the rows that came late at these turns too. It yields after each, so it can be stopped."""
    unjudged = {
        number
        for number in turns
        for fact in analysis.conversation.facts
        if number >= (fact.turn or 1) and fact not in steps[number - 1].verdicts
    }
    for memory in replay(steps[: max(unjudged)]) if unjudged else ():
        if len(memory.turns) in unjudged:
            judge_facts(steps, memory, analysis)
            yield
    if turns:
        yield from _fill_in_rows(steps, replay(steps), analysis.choose_rows(), turns)


def _fill_in_rows(
    steps: Sequence[Step],
    memories: Iterator[Memory],
    rows: Sequence[Evidence],
    turns: Collection[int],
) -> Iterator[None]:
    memory: Memory | None = None

    def memory_at(step: Step) -> Memory:
        """The turns are gone through again only as far as there is a loss to explain."""
        nonlocal memory
        while memory is None or len(memory.turns) < step.turn.number - 1:
            memory = next(memories)
        memory.tick(step.source)
        return memory

    wanted = set(rows)
    for number in sorted(turns):
        step = steps[number - 1]
        if new := [row for row in wanted.difference(step.verdicts) if row.turn <= number]:
            judge = Judge(step.sent, step.source.query, steps, number - 1, partial(memory_at, step))
            step.verdicts |= judge_rows(new, judge)
            yield
