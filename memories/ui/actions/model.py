"""Connecting a chat model, and saying yes or no to what it would cost."""

import json
from collections.abc import Callable
from typing import Annotated

from pydantic import Field
from rich.filesize import decimal

from memories import limits
from memories.conversation import Message, ModelChoice
from memories.errors import ModelError
from memories.models.download import bytes_to_download
from memories.models.embedder import LocalEmbedder
from memories.models.endpoint import EFFORTS, Endpoint, ollama
from memories.models.local.endpoint import LocalEndpoint
from memories.models.local.names import PREFIX, offered_model
from memories.phrases import say
from memories.settings import settings
from memories.ui.accounts import ACCOUNT, AccountEndpoint
from memories.ui.actions.registry import action, typed
from memories.ui.session import Session
from memories.ui.visitor_limits import HOST, host_provider

LOCAL = "local"  # the provider that stands for a model on this server
# Where visitors share one, no request may hold it for long.
SHARED_CONTEXT_TOKENS, SHARED_REPLY_TOKENS = 4096, 500

Name = Annotated[str, Field(max_length=200)]
Address = Annotated[str, Field(max_length=2000)]
Key = Annotated[str, Field(max_length=4000)]


@action(cost=3)
def connect(
    session: Session,
    provider: str,
    name: Name = "",
    base_url: Address = "",
    key: Key = "",
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None,
    reply_tokens: Annotated[int, Field(ge=1, le=100_000)] = ModelChoice.reply_tokens,
    effort: str | None = None,
    system: str | None = None,
) -> None:
    system = session.conversation.system if system is None else typed(session, system)
    if provider == LOCAL:
        _connect_locally(session, name, temperature, reply_tokens, system)
        return
    endpoint = _endpoint(session, provider, base_url, key)
    if provider == HOST and (own := host_provider()):
        name, effort = own.model, None  # whatever the browser asked for
    if not name.strip():
        raise ModelError("Name the model to use.")
    if effort not in (None, *EFFORTS):
        raise ModelError("The value for {name} is not allowed.", name="effort")
    choice = ModelChoice(name.strip(), temperature, reply_tokens, effort, endpoint.fingerprint)
    session.connection.connect(choice, endpoint)
    session.change(model=choice, system=system)


def _connect_locally(
    session: Session, name: str, temperature: float | None, reply_tokens: int, system: str
) -> None:
    name, earlier = _local_name(session, name), session.connection.endpoint
    context_tokens = None
    if session.policy.public and not settings().zero_gpu:  # there, each has a quota of their own
        limits.check(reply_tokens, SHARED_REPLY_TOKENS, say("Reply length, in tokens"))
        context_tokens = SHARED_CONTEXT_TOKENS
    _bytes_to_download(name)  # a wrong name is refused here, and not in every lane
    endpoint = LocalEndpoint(name, session.visitor, context_tokens)
    choice = ModelChoice(PREFIX + name, temperature, reply_tokens, None, endpoint.fingerprint)
    if isinstance(earlier, LocalEndpoint) and earlier.runner is endpoint.runner:
        endpoint = earlier
    session.connection.connect(choice, endpoint)
    session.change(model=choice, system=system)
    endpoint.runner.start()


@action(cost=3, interrupts=True)
def download_size(session: Session, name: Name = "") -> str | None:
    size = _bytes_to_download(_local_name(session, name))
    return decimal(size) if size else None


def _bytes_to_download(name: str) -> int:
    # ZeroGPU has the model from the start, and deletes its files.
    return 0 if settings().zero_gpu else bytes_to_download(name)


def _local_name(session: Session, name: str) -> str:
    if not session.policy.public and (name := name.strip().removeprefix(PREFIX)):
        return name
    if not (offered := offered_model(session.policy.public)):  # whatever the browser asked for
        raise ModelError("The host offers no local model.")
    return offered


@action(interrupts=True)
def find_ollama(session: Session) -> dict[str, object]:
    models = [] if session.policy.public else ollama.chat_models()
    return {"models": models, "base_url": f"{ollama.address()}/v1" if models else ""}


@action(cost=3)
def list_models(
    session: Session, provider: str, base_url: Address = "", key: Key = ""
) -> list[str]:
    return [] if provider == HOST else _endpoint(session, provider, base_url, key).models()


def _endpoint(session: Session, provider: str, base_url: str, key: str) -> Endpoint:
    if provider == ACCOUNT:
        return AccountEndpoint(session.visitor)
    if provider == HOST and (own := host_provider()):
        # The host's key goes to the host's endpoint, whatever the browser asked for.
        return Endpoint(
            own.base_url, settings().openai_api_key.get_secret_value(), _charger(session)
        )
    endpoint = Endpoint(_address(session, provider, base_url.strip()), key)
    earlier = session.connection.endpoint
    # Changing the temperature needs no retyping of the key.
    if (
        isinstance(earlier, Endpoint)
        and not (key or earlier.charge)
        and earlier.base_url == endpoint.base_url
    ):
        return earlier
    return endpoint


def _address(session: Session, provider: str, base_url: str) -> str:
    if base_url and not session.policy.public:
        return base_url
    if provider not in session.policy.providers:
        raise ModelError("Choose one of the listed endpoints.")
    return session.policy.providers[provider].base_url


def _charger(session: Session) -> Callable[[ModelChoice, list[Message]], None]:
    def charge(choice: ModelChoice, messages: list[Message]) -> None:
        """Before the call, at its worst: three bytes to a token, and the longest reply allowed."""
        size = len(json.dumps(messages, ensure_ascii=False).encode())
        session.services.allowance.spend(session.visitor, size // 3 + choice.reply_tokens)

    return charge


@action()
def disconnect(session: Session) -> None:
    session.connection.stop_calls()
    session.connection.disconnect()
    session.change(model=None)


@action()
def approve(session: Session) -> None:
    if endpoint := session.connection.endpoint:
        endpoint.try_again()
    session.runner.approve()


@action(interrupts=True)
def stop(session: Session) -> None:
    if session.runner.busy:
        session.runner.play(paused=True)
    session.connection.stop_calls()


@action(cost=2)
def retry(session: Session) -> None:
    embedder = session.services.models.embedder
    if isinstance(embedder, LocalEmbedder):
        embedder.start()
    session.runner.redo(lambda step: step.error)
    session.runner.play_or_ask(session.comparison)
