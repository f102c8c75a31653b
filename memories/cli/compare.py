"""`memories compare` and `memories sweep`."""

import json
import sys
from argparse import Namespace
from dataclasses import replace

from memories.cli import local_model, source, tables
from memories.cli.progress import progress_bar
from memories.comparison import Assistant, Comparison, sweep
from memories.comparison.assistant import CALLS_WITHOUT_ASKING
from memories.conversation import ModelChoice
from memories.errors import ModelError, PlaygroundError
from memories.export import results
from memories.export.report import report
from memories.formats import Chat
from memories.models.endpoint import EFFORTS, PROVIDERS, Endpoint
from memories.models.local.names import is_local
from memories.models.model_set import ModelSet
from memories.models.saved_answers import SavedAnswers
from memories.phrases import say
from memories.settings import settings


def run_compare(options: Namespace) -> int:
    chat = source.load(options)
    assistant = _assistant(options, chat)
    conversation = replace(chat.conversation, model=assistant.model)
    if options.memory:
        conversation = replace(conversation, lanes=tuple(options.memory), budget=None)
    comparison = Comparison(conversation, assistant)
    assistant.models.counter  # noqa: B018 (a tokenizer that cannot be had is reported once, here)
    if assistant.pays:
        _confirm(comparison, options)
    steps = len(conversation.turns) * len(comparison.distinct_lanes)
    with progress_bar(steps, options.language) as advance:
        comparison.run(None if options.html else (), advance)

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
        for memory, lane in zip(comparison.specs, comparison.lanes, strict=True)
        for problem in dict.fromkeys([lane.crash, *(step.error for step in lane.steps)])
        if problem
    ]
    for problem in problems:
        source.tell(problem, options)
    return int(bool(problems))


def _assistant(options: Namespace, chat: Chat) -> Assistant:
    recorded, saved_answers = chat.conversation.model, SavedAnswers(chat.saved_answers)
    if not options.model:
        for name in ("base_url", "reply_tokens", "effort"):
            if getattr(options, name) is not None:
                raise ModelError("{option} needs --model.", option="--" + name.replace("_", "-"))
        return Assistant(model=recorded, saved_answers=saved_answers)
    endpoint = local_model.endpoint(options) if is_local(options.model) else _endpoint(options)
    model = replace(_model(options, recorded), endpoint=endpoint.fingerprint)
    return Assistant(
        model=model, endpoint=endpoint, saved_answers=saved_answers, masks=chat.conversation.redact
    )


def _endpoint(options: Namespace) -> Endpoint:
    key = settings().openai_api_key.get_secret_value()
    if not (key or options.base_url):
        raise ModelError("Set OPENAI_API_KEY, or give another endpoint with --base-url.")
    return Endpoint(options.base_url or PROVIDERS["openai"].base_url, key)


def _model(options: Namespace, recorded: ModelChoice | None) -> ModelChoice:
    """The file's own settings hold for its own model, unless an option says otherwise."""
    model = recorded if recorded and recorded.name == options.model else ModelChoice(options.model)
    if options.reply_tokens is not None:
        if not 1 <= options.reply_tokens <= 100_000:
            raise ModelError("--reply-tokens must be from 1 to 100,000.")
        model = replace(model, reply_tokens=options.reply_tokens)
    if options.effort is not None:
        if options.effort not in EFFORTS:
            raise ModelError("--effort must be one of: {levels}.", levels=", ".join(EFFORTS))
        model = replace(model, effort=options.effort)
    return model


def _confirm(comparison: Comparison, options: Namespace) -> None:
    quizzes = len(comparison.conversation.facts) * len(comparison.distinct_lanes) * options.json
    calls = comparison.calls_needed() + quizzes
    source.tell(
        say("This takes about {calls} call(s) to {model}.", calls=calls, model=options.model),
        options,
    )
    if is_local(options.model):
        local_model.prepare(options, calls)
    elif calls > CALLS_WITHOUT_ASKING and not options.yes and sys.stdin.isatty():
        source.tell(say("Go on? [y/N]"), options)
        if not sys.stdin.readline().lower().startswith("y"):
            raise PlaygroundError("Stopped before any call was made.")


def run_sweep(options: Namespace) -> None:
    conversation, models = source.load(options).conversation, ModelSet()
    specs = sweep.candidates(conversation, models)
    points = []
    with progress_bar(len(specs), options.language) as advance:
        for point in sweep.sweep(conversation, models, specs):
            if isinstance(point, sweep.Point):
                points.append(point)
                advance()
    if failed := set(specs) - {point.memory for point in points}:
        source.tell(
            say("These could not be run: {specs}", specs=", ".join(sorted(failed))), options
        )
    if options.json:
        print(json.dumps(sweep.document(points, options.language), ensure_ascii=False))
    elif options.html:
        best = tuple(point.memory for point in sweep.frontier(points)[-4:])
        comparison = Comparison(replace(conversation, lanes=best, model=None)).run()
        plot = sweep.document(points, options.language) | {"done": True}
        options.html.write_text(report(comparison, options.language, plot), "utf-8")
    else:
        tables.print_sweep(points, options.language)
