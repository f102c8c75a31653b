"""Results as tables for a terminal."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from memories.cli.source import printable
from memories.comparison import Comparison
from memories.comparison.lane import Lane
from memories.comparison.score import score
from memories.comparison.sweep import Point, advice, frontier
from memories.phrases import Phrase, say

FACTS_SHOWN = 30
NEEDS_SHOWN = 12  # for each lane
STATES = {
    "kept": say("kept"),
    "retrieved": say("retrieved"),
    "summarized": say("summarized"),
    "outdated": say("outdated"),
    "lost": say("lost"),
    "unsaid": say("not yet said"),
}


def print_table(
    headings: Sequence[object], rows: Iterable[Sequence[object]], language: str
) -> None:
    def text(cell: object) -> str:
        if isinstance(cell, int):
            return f"{cell:,}"
        return printable(cell.render(language) if isinstance(cell, Phrase) else str(cell))

    table = Table(
        *(Column(text(heading), overflow="fold") for heading in headings), box=box.SIMPLE_HEAD
    )
    for row in rows:
        table.add_row(*map(text, row))
    width = None if sys.stdout.isatty() else 160
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


def print_comparison(comparison: Comparison, language: str) -> None:
    facts, assistant = comparison.conversation.facts, comparison.assistant
    scores = [score(lane.steps, facts) for lane in comparison.lanes]
    print_table(
        [
            "",
            say("Memory"),
            say("Facts held"),
            say("Needs met"),
            say("Tokens now"),
            say("Total tokens"),
            say("Of which upkeep"),
            say("Saving"),
        ],
        [
            [
                at,
                memory,
                _share(s.facts_held, s.facts),
                _share(s.needs_met, s.needs),
                s.tokens_now,
                s.total_tokens,
                s.upkeep_tokens,
                f"{s.saving:.0%}",
            ]
            for at, (memory, s) in enumerate(zip(comparison.specs, scores, strict=True), 1)
        ],
        language,
    )
    if facts:
        _print_facts(comparison, language)
    for memory, lane in zip(comparison.specs, comparison.lanes, strict=True):
        _print_unmet(memory, lane, language)
    speaker = assistant.model.name if assistant.model else say("the built-in finder and summarizer")
    footer = say(
        "Replies by {model}. Tokens counted with {tokenizer}.",
        model=speaker,
        tokenizer=assistant.models.counter.name,
    )
    print(printable(footer.render(language)))


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole}" if whole else "–"


def _print_facts(comparison: Comparison, language: str) -> None:
    facts = comparison.conversation.facts
    final = [
        lane.steps[-1].verdicts if lane.steps and not lane.crash else {}
        for lane in comparison.lanes
    ]
    print_table(
        [
            say("Fact"),
            say("Answer"),
            *(f"{at} {lane.strategy.name}" for at, lane in enumerate(comparison.lanes, 1)),
        ],
        [
            [
                fact.question,
                "".join(fact.answers[:1]),
                *(STATES[each[fact].state] if fact in each else "" for each in final),
            ]
            for fact in facts[:FACTS_SHOWN]
        ],
        language,
    )
    _print_rest(len(facts) - FACTS_SHOWN, language)


def _print_unmet(memory: str, lane: Lane, language: str) -> None:
    needs = (pair for step in lane.steps for pair in step.needs)
    unmet = [(need, verdict) for need, verdict in needs if not verdict.held]
    unmet.sort(key=lambda pair: pair[0].by != "tool")  # a broken call matters most
    if unmet:
        print(printable(say("What {memory} lacked:", memory=memory).render(language)))
        for need, verdict in unmet[:NEEDS_SHOWN]:
            print(" ", printable(need.explained(verdict.reason).render(language)))
        _print_rest(len(unmet) - NEEDS_SHOWN, language)
        print()


def _print_rest(count: int, language: str) -> None:
    if count > 0:
        print(say("And {count} more; --json has them all.", count=count).render(language))


def print_sweep(points: Sequence[Point], language: str) -> None:
    heading = say(
        "Of {count} settings, nothing beats these on both recall and tokens:", count=len(points)
    )
    print(heading.render(language))
    print_table(
        [say("Memory"), say("Facts held"), say("Needs met"), say("Total tokens")],
        [
            [p.memory, _share(p.facts_held, p.facts), _share(p.needs_met, p.needs), p.total_tokens]
            for p in frontier(points)
        ],
        language,
    )
    print(printable(advice(points)[1].render(language)))
