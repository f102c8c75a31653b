"""Results as tables for a terminal."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from memories.cli.source import printable
from memories.comparison import Assistant, Comparison
from memories.comparison.lane import Lane
from memories.comparison.points import Point, frontier, percent
from memories.comparison.score import score
from memories.phrases import Phrase, say
from memories.pricing import Pricing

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
    pricing = comparison.conversation.pricing
    scores = [score(lane.steps, facts, pricing) for lane in comparison.lanes]
    print_points(
        [Point.of(*pair) for pair in zip(comparison.specs, scores, strict=True)],
        pricing,
        language,
        {
            say("Of which upkeep"): [each.upkeep_tokens for each in scores],
            say("Tokens now"): [each.tokens_now for each in scores],
        },
        numbered=True,
    )
    if facts:
        _print_facts(comparison, language)
    for memory, lane in zip(comparison.specs, comparison.lanes, strict=True):
        _print_unmet(memory, lane, language)
    print_credits(assistant, language)


def print_credits(assistant: Assistant, language: str) -> None:
    speaker = assistant.model.name if assistant.model else say("the built-in finder and summarizer")
    footer = say(
        "Replies by {model}. Tokens counted with {tokenizer}.",
        model=speaker,
        tokenizer=assistant.models.counter.name,
    )
    print_line(footer, language)


def print_line(phrase: Phrase, language: str) -> None:
    print(printable(phrase.render(language)))


def print_points(
    points: Sequence[Point],
    pricing: Pricing,
    language: str,
    more: Mapping[Phrase, Sequence[object]] | None = None,
    numbered: bool = False,
) -> None:
    """A column with nothing in it is left out."""
    columns: dict[object, Sequence[object]] = {
        "": range(1, len(points) + 1) if numbered else (),
        say("Memory"): [p.memory for p in points],
        say("Facts held"): [_share(p.facts_held, p.facts) for p in points],
        say("Needs met"): [_share(p.needs_met, p.needs) for p in points],
        say("Recall"): ["–" if p.recall is None else percent(p.recall) for p in points],
        say("Billed tokens"): [p.billed_tokens for p in points],
        say("Cost"): ["–" if p.cost is None else _money(p.cost, pricing) for p in points],
        say("Saving"): [f"{round(p.saving * 100)}%" for p in points],
        say("Total tokens"): [p.total_tokens for p in points],
    }
    columns.update((more or {}).items())
    shown = {heading: cells for heading, cells in columns.items() if set(cells) - {"–"}}
    print_table(list(shown), zip(*shown.values(), strict=True), language)
    print_line(_how_billed(pricing), language)
    print()


def _money(cost: float, pricing: Pricing) -> str:
    """List prices are in dollars. Prices that a file sets can be in anything."""
    return "$" * bool(pricing.model) + (f"{cost:,.2f}" if cost >= 1 else f"{cost:.4f}")


def _how_billed(pricing: Pricing) -> Phrase:
    prices = say("the list prices of {model}", model=pricing.model)
    if not pricing.caching:
        how = say("There is no prompt cache.")
    else:
        how = say("A cached token counts {share}.", share=f"{pricing.read:g}")
    return say(
        "Billed at {prices}. {caching} The saving is against the buffer's bill.",
        prices=prices if pricing.model else say("the price of a fresh input token"),
        caching=how,
    )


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
        print_line(say("What {memory} lacked:", memory=memory), language)
        for need, verdict in unmet[:NEEDS_SHOWN]:
            print(" ", printable(need.explained(verdict.reason).render(language)))
        _print_rest(len(unmet) - NEEDS_SHOWN, language)
        print()


def _print_rest(count: int, language: str) -> None:
    if count > 0:
        print(say("And {count} more; --json has them all.", count=count).render(language))


def print_frontier(points: Sequence[Point], tried: int, pricing: Pricing, language: str) -> None:
    heading = say(
        "Of {count} settings, nothing beats these on both recall and the bill. "
        "The buffer is the yardstick.",
        count=len(points),
    )
    if tried > len(points):
        heading = say(
            "Of {tried} settings, {count} ran to the end. None of those beats these on both recall "
            "and the bill. The buffer is the yardstick.",
            tried=tried,
            count=len(points),
        )
    if points:
        print_line(heading, language)
        yardstick = [point for point in points if point.memory == "buffer"]
        print_points(list(dict.fromkeys(frontier(points) + yardstick)), pricing, language)


def print_recommendation(document: Mapping[str, Any], language: str) -> None:
    """The line to paste comes last."""
    print(printable(document["advice"]))
    if document["best"]:
        print(document["against_buffer"])
        print_line(say("Add this to your LangChain agent's middleware:"), language)
        print(f"\n  from memories import MemoryMiddleware\n  {printable(document['middleware'])}")
