"""Results as tables for a terminal."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from memories.cli.source import printable
from memories.comparison import Comparison
from memories.comparison.score import score
from memories.comparison.sweep import Point, frontier
from memories.phrases import Phrase, say

FACTS_SHOWN = 30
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
            say("Tokens now"),
            say("Total tokens"),
            say("Of which upkeep"),
            say("Saving"),
        ],
        [
            [
                at,
                memory,
                f"{s.facts_held}/{s.facts}",
                s.tokens_now,
                s.total_tokens,
                s.upkeep_tokens,
                f"{s.saving:.0%}",
            ]
            for at, (memory, s) in enumerate(zip(comparison.specs, scores, strict=True), 1)
        ],
        language,
    )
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
    if len(facts) > FACTS_SHOWN:
        print(
            say("And {count} more; --json has them all.", count=len(facts) - FACTS_SHOWN).render(
                language
            )
        )
    speaker = assistant.model.name if assistant.model else say("the built-in reader and summarizer")
    footer = say(
        "Replies by {model}. Tokens counted with {tokenizer}.",
        model=speaker,
        tokenizer=assistant.kit.counter.name,
    )
    print(printable(footer.render(language)))


def print_sweep(points: Sequence[Point], language: str) -> None:
    best = frontier(points)
    print(
        say(
            "Of {count} settings, nothing beats these on both recall and tokens:", count=len(points)
        ).render(language)
    )
    rows = [
        [point.memory, f"{point.facts_held}/{point.facts}", point.total_tokens] for point in best
    ]
    print_table([say("Memory"), say("Facts held"), say("Total tokens")], rows, language)
    verdict = say(
        "The cheapest that holds {held} of {facts} fact(s): {memory}",
        held=best[-1].facts_held,
        facts=best[-1].facts,
        memory=best[-1].memory,
    )
    print(verdict.render(language))
