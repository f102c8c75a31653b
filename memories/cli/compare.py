"""`memories compare` and `memories sweep`, for one conversation."""

import json
import sys
from argparse import Namespace
from dataclasses import replace

from memories.cli import source, tables
from memories.cli.model_options import assistant_for, confirm, pricing_for
from memories.cli.progress import progress_bar
from memories.cli.recall_check import bar_of, shortfalls
from memories.comparison import Comparison, sweep
from memories.comparison.lane_choice import suited_lanes
from memories.comparison.points import Point, frontier
from memories.comparison.recommendation import recommend
from memories.comparison.score import score
from memories.export import results
from memories.export.report import report
from memories.models.model_set import ModelSet
from memories.phrases import say


def run_compare(options: Namespace) -> int:
    bar, chat = bar_of(options.min_recall), source.load(options)
    assistant, read = assistant_for(options, chat), chat.conversation
    conversation = replace(
        read,
        lanes=read.lanes or suited_lanes(any(turn.tools for turn in read.turns)),
        model=assistant.model,
        pricing=pricing_for(options, read.pricing),
    )
    if options.memory:
        conversation = replace(conversation, lanes=tuple(options.memory), budget=None)
    comparison = Comparison(conversation, assistant)
    assistant.models.counter  # noqa: B018 (a tokenizer that cannot be had is reported once, here)
    if assistant.pays:
        quizzes = len(conversation.facts) * len(comparison.distinct_lanes) * options.json
        confirm(comparison.calls_needed() + quizzes, options)
    steps = len(conversation.turns) * len(comparison.distinct_lanes)
    with progress_bar(steps, options.language) as advance:
        comparison.run(None if options.html else (), advance)

    lanes = list(zip(comparison.specs, comparison.lanes, strict=True))
    if options.json:
        print(results.as_json(comparison, options.language))
    elif options.csv:
        sys.stdout.buffer.write(results.as_csv(comparison, options.language).encode())
    elif options.html:
        options.html.write_text(report(comparison, options.language), "utf-8")
    else:
        tables.print_comparison(comparison, options.language)

    problems = [
        say("{part}: {why}", part=memory, why=problem)
        for memory, lane in lanes
        for problem in dict.fromkeys([lane.crash, *(step.error for step in lane.steps)])
        if problem
    ]
    scores = {m: score(lane.steps, conversation.facts) for m, lane in lanes if not lane.crash}
    problems += shortfalls([Point.of(*pair) for pair in scores.items()], bar)
    return source.fail_with(problems, options)


def run_sweep(options: Namespace) -> int:
    bar, read, models = bar_of(options.min_recall), source.load(options).conversation, ModelSet()
    conversation = replace(read, pricing=pricing_for(options, read.pricing))
    specs = sweep.candidates(conversation, models)
    points, failed = list[Point](), list[str]()
    with progress_bar(len(specs), options.language) as advance:
        for point in sweep.sweep(conversation, models, specs, failed.append):
            if isinstance(point, Point):
                points.append(point)
                advance()
    if failed:
        source.tell(
            say("These could not be run: {specs}", specs=", ".join(sorted(failed))), options
        )
    document = sweep.document(points, options.language, bar, conversation.redact)
    if options.json:
        print(json.dumps(document, ensure_ascii=False))
    elif options.html:
        best = tuple(point.memory for point in frontier(points)[-4:])
        comparison = Comparison(replace(conversation, lanes=best, model=None)).run()
        plot = document | {"done": True}
        options.html.write_text(report(comparison, options.language, plot), "utf-8")
    else:
        tables.print_frontier(points, len(points), conversation.pricing, options.language)
        tables.print_recommendation(document, options.language)
    found = recommend(points, bar)
    return source.fail_with([] if bar is None or found.best else [found.advice], options)
