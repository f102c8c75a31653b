"""Connecting a chat model, and saying yes or no to what it would cost."""

import json
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from memories.conversation import Message, ModelChoice
from memories.errors import ModelError
from memories.models.embedder import LocalEmbedder
from memories.models.endpoint import EFFORTS, Endpoint
from memories.settings import settings
from memories.ui.actions.registry import action, typed
from memories.ui.policy import HOST, host_provider
from memories.ui.visit import Visit

Address = Annotated[str, Field(max_length=2000)]
Key = Annotated[str, Field(max_length=4000)]


@action(cost=3)
def connect(
    visit: Visit,
    provider: str,
    name: Annotated[str, Field(max_length=200)] = "",
    base_url: Address = "",
    key: Key = "",
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None,
    reply_tokens: Annotated[int, Field(ge=1, le=100_000)] = ModelChoice.reply_tokens,
    effort: str | None = None,
    system: str | None = None,
) -> None:
    endpoint = _endpoint(visit, provider, base_url, key)
    if provider == HOST and (own := host_provider()):
        name, effort = own.model, None  # whatever the browser asked for
    if not name.strip():
        raise ModelError("Name the model to use.")
    if effort not in (None, *EFFORTS):
        raise ModelError("The value for {name} is not allowed.", name="effort")
    choice = ModelChoice(name.strip(), temperature, reply_tokens, effort, endpoint.fingerprint)
    endpoint.client(choice)  # the library loads now, and not during the first reply
    visit.connection = (choice, endpoint)
    visit.change(
        model=choice, system=visit.conversation.system if system is None else typed(visit, system)
    )


@action(cost=3)
def list_models(
    visit: Visit,
    provider: str,
    base_url: Address = "",
    key: Key = "",
) -> list[str]:
    return [] if provider == HOST else _endpoint(visit, provider, base_url, key).models()


def _endpoint(visit: Visit, provider: str, base_url: str, key: str) -> Endpoint:
    if provider == HOST and (own := host_provider()):
        # The host's key goes to the host's endpoint, whatever the browser asked for.
        return Endpoint(own.base_url, settings().openai_api_key.get_secret_value(), _charger(visit))
    endpoint = Endpoint(_address(visit, provider, base_url.strip()), key)
    earlier = visit.connection[1] if visit.connection else None
    # Changing the temperature needs no retyping of the key.
    if earlier and not (key or earlier.charge) and earlier.base_url == endpoint.base_url:
        return earlier
    return endpoint


def _address(visit: Visit, provider: str, base_url: str) -> str:
    if base_url and not visit.policy.public:
        return base_url
    if provider not in visit.policy.providers:
        raise ModelError("Choose one of the listed endpoints.")
    return visit.policy.providers[provider].base_url


def _charger(visit: Visit) -> Callable[[ModelChoice, list[Message]], None]:
    def charge(choice: ModelChoice, messages: list[Message]) -> None:
        """Before the call, at its worst: three bytes to a token, and the longest reply allowed."""
        size = len(json.dumps(messages, ensure_ascii=False).encode())
        visit.host.allowance.spend(visit.visitor, size // 3 + choice.reply_tokens)

    return charge


@action()
def disconnect(visit: Visit) -> None:
    if visit.connection:
        visit.connection[1].stop()
    visit.connection = None
    visit.change(model=None)


@action()
def approve(visit: Visit) -> None:
    visit.calls_asked = None
    visit.runner.play()


@action(interrupts=True)
def stop(visit: Visit) -> None:
    if visit.runner.busy:
        visit.runner.play(paused=True)
    if visit.connection:
        visit.connection[1].stop()


@action(cost=2)
def retry(visit: Visit) -> None:
    embedder = visit.host.models.embedder
    if isinstance(embedder, LocalEmbedder):
        embedder.start()
    visit.runner.redo(lambda step: step.error)
    visit.play(visit.comparison)
