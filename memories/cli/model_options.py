"""The options that choose a model and its prices."""

import sys
from argparse import Namespace
from dataclasses import replace

from memories.cli.source import tell
from memories.comparison import Assistant
from memories.comparison.comparison import CALLS_WITHOUT_ASKING
from memories.conversation import ModelChoice
from memories.errors import ModelError, PlaygroundError
from memories.formats import Chat
from memories.models.endpoint import EFFORTS, PROVIDERS, Endpoint
from memories.models.saved_answers import SavedAnswers
from memories.phrases import say
from memories.pricing import Pricing
from memories.settings import settings


def pricing_for(options: Namespace, recorded: Pricing) -> Pricing:
    pricing = recorded if options.prices is None else Pricing.of_model(options.prices)
    return replace(pricing, caching=False) if options.no_caching else pricing


def assistant_for(options: Namespace, chat: Chat) -> Assistant:
    recorded, saved_answers = chat.conversation.model, SavedAnswers(chat.saved_answers)
    if not options.model:
        for name in ("base_url", "reply_tokens", "effort"):
            if getattr(options, name) is not None:
                raise ModelError("{option} needs --model.", option="--" + name.replace("_", "-"))
        return Assistant(model=recorded, saved_answers=saved_answers)
    key = settings().openai_api_key.get_secret_value()
    if not (key or options.base_url):
        raise ModelError("Set OPENAI_API_KEY, or give another endpoint with --base-url.")
    endpoint = Endpoint(options.base_url or PROVIDERS["openai"].base_url, key)
    model = replace(_model(options, recorded), endpoint=endpoint.fingerprint)
    return Assistant(
        model=model, endpoint=endpoint, saved_answers=saved_answers, masks=chat.conversation.redact
    )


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


def confirm(calls: int, options: Namespace) -> None:
    tell(
        say("This takes about {calls} call(s) to {model}.", calls=calls, model=options.model),
        options,
    )
    if calls > CALLS_WITHOUT_ASKING and not options.yes and sys.stdin.isatty():
        tell(say("Go on? [y/N]"), options)
        if not sys.stdin.readline().lower().startswith("y"):
            raise PlaygroundError("Stopped before any call was made.")
