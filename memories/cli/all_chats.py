"""`memories compare --all` and `memories sweep --all`."""

import csv
import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any

from memories import formats
from memories.cli import source, tables
from memories.cli.model_options import assistant_for, confirm, pricing_for
from memories.cli.progress import progress_bar
from memories.cli.recall_check import bar_of, shortfalls
from memories.comparison import Comparison
from memories.comparison.batch import Batch, BatchProgress
from memories.comparison.chat_masking import masked
from memories.comparison.lane_choice import suited_lanes
from memories.comparison.points import Point
from memories.comparison.score import Score
from memories.errors import FormatError, PlaygroundError
from memories.export.report import report
from memories.formats import Overview
from memories.models.model_set import ModelSet
from memories.phrases import Phrase, say

WORST_SHOWN = 3  # for each lane


def run_compare(options: Namespace) -> int:
    batch, overviews = _open(options)
    first = batch.read(batch.numbers[0])
    lanes = first.conversation.lanes or suited_lanes(any(each.tool_calls for each in overviews))
    if options.memory:
        lanes, batch.budget = tuple(options.memory), None
    assistant = assistant_for(options, first)
    lanes = Comparison(replace(first.conversation, lanes=lanes)).specs  # this checks them
    if assistant.pays:
        confirm(sum(_calls(batch, number, lanes, options) for number in batch.numbers), options)
    rows: list[dict[str, Any]] = []

    def add_row(number: int, memory: str, score: Score) -> None:
        if options.csv:
            rows.append({"chat": number, "memory": memory} | vars(score))

    _run(
        batch.compare(lanes, partial(assistant_for, options), add_row), len(batch.numbers), options
    )
    document = _document(batch, overviews, options)
    if options.json:
        # As for one chat, a memory that is given twice is listed twice.
        by_memory = {lane["memory"]: lane for lane in document["lanes"]}
        model = assistant.model.name if assistant.model else "built-in"
        listed = {"model": model, "lanes": [by_memory[memory] for memory in lanes]}
        print(json.dumps(document | listed, ensure_ascii=False))
    elif options.csv:
        _print_csv(rows)
    elif options.html:
        _write_report(batch, lanes, document, options)
    else:
        _print_totals(batch, options.language)
        tables.print_credits(assistant, options.language)
        print()
        _print_recommendation(document, options.language)
    return source.fail_with(_errors(batch) + shortfalls(batch.points(), batch.bar), options)


def run_sweep(options: Namespace) -> int:
    batch, overviews = _open(options)
    _run(batch.sweep(), 2 * len(batch.numbers), options)
    for error in _errors(batch):
        source.tell(error, options)
    document, points = _document(batch, overviews, options), batch.points()
    if options.json:
        print(json.dumps(document, ensure_ascii=False))
    elif options.html:
        _write_report(batch, document["frontier"][-4:], document, options)
    else:
        tried = len(batch.totals) + len(batch.dropped)
        tables.print_frontier(points, tried, batch.pricing, options.language)
        _print_recommendation(document, options.language)
    found = batch.recommendation()
    return source.fail_with([] if batch.bar is None or found.best else [found.advice], options)


def _open(options: Namespace) -> tuple[Batch, list[Overview]]:
    """A scenario's own budget and prices are taken from the first chat, and hold for all."""
    if options.chat is not None:
        raise PlaygroundError("Give --all or --chat, not both.")
    bar, found = bar_of(options.min_recall), source.find(options)
    overviews = formats.overview(found)
    for each in overviews:
        if each.problem:
            skipped = say("Chat {number} is left out. {why}", number=each.number, why=each.problem)
            source.tell(skipped, options)
    numbers = [each.number for each in overviews if not each.problem]
    if not numbers:
        raise FormatError("None of the conversations in the file can be read.")
    first, models = found[numbers[0] - 1].read().conversation, ModelSet()
    batch = Batch(
        numbers,
        lambda number: masked(found[number - 1].read(), options.redact),
        models,
        pricing_for(options, first.pricing),
        first.budget,
        bar,
        options.redact or first.redact,
    )
    read = say(
        "Read {count} conversation(s), with {turns} turn(s) and {calls} tool call(s).",
        count=len(numbers),
        turns=sum(each.turns for each in overviews),
        calls=sum(each.tool_calls for each in overviews),
    )
    source.tell(read, options)
    models.counter  # noqa: B018 (a tokenizer that cannot be had is reported once, here)
    return batch, overviews


def _calls(batch: Batch, number: int, lanes: tuple[str, ...], options: Namespace) -> int:
    chat = batch.read(number)
    assistant = assistant_for(options, chat)
    played = replace(chat.conversation, lanes=lanes, budget=batch.budget, model=assistant.model)
    return Comparison(played, assistant).calls_needed()


def _run(work: Iterator[BatchProgress], chats: int, options: Namespace) -> None:
    with progress_bar(chats, options.language) as advance:
        for progress in work:
            if progress == "chat done":
                advance()


def _document(batch: Batch, overviews: list[Overview], options: Namespace) -> dict[str, Any]:
    skipped = [
        {"chat": each.number, "reason": each.problem.render(options.language)}
        for each in overviews
        if each.problem
    ]
    return batch.document(options.language) | {"skipped": skipped}


def _errors(batch: Batch) -> list[Phrase]:
    failed = (total for total in batch.totals.values() if total.error)
    return [say("{part}: {why}", part=total.memory, why=total.error) for total in failed]


def _print_totals(batch: Batch, language: str) -> None:
    totals = batch.totals.values()
    misses = [f"{total.chats_with_misses}/{total.chats}" for total in totals]
    points = [Point.of(total.memory, total.score()) for total in totals]
    tables.print_points(points, batch.pricing, language, {say("Chats with a miss"): misses})
    for total in (total for total in totals if total.worst):
        tables.print_line(say("The worst chats for {memory}:", memory=total.memory), language)
        for failure in total.worst[:WORST_SHOWN]:
            line = say(
                "--chat {chat} missed {missed} of {asked}. {reason}",
                chat=failure.chat,
                missed=failure.missed,
                asked=failure.asked,
                reason=failure.reason,
            )
            print(" ", source.printable(line.render(language)))
        print()


def _print_recommendation(document: dict[str, Any], language: str) -> None:
    if document["min_recall"] is None:
        bar = say("The bar is that every need is met. --min-recall 0.98 would allow a few misses.")
        tables.print_line(bar, language)
    tables.print_recommendation(document, language)


def _print_csv(rows: list[dict[str, Any]]) -> None:
    """No cell holds text from the file, so none can be a formula."""
    output = io.StringIO()
    writer = csv.DictWriter(output, ["chat", "memory", *(each.name for each in fields(Score))])
    writer.writeheader()
    writer.writerows(rows)
    sys.stdout.buffer.write(output.getvalue().encode("utf-8-sig"))


def _write_report(
    batch: Batch, lanes: Sequence[str], document: dict[str, Any], options: Namespace
) -> None:
    """The totals, under the lanes of the chat in which most was missed."""
    failures = [failure for memory in lanes for failure in batch.totals[memory].worst]
    number = max(failures, key=lambda each: each.missed).chat if failures else batch.numbers[0]
    conversation = replace(
        batch.read(number).conversation,
        lanes=tuple(lanes),
        budget=batch.budget,
        pricing=batch.pricing,
        model=None,
    )
    plot = document | {"done": True, "on_stage": number}
    page = report(Comparison(conversation).run(), options.language, plot)
    options.html.write_text(page, "utf-8")
