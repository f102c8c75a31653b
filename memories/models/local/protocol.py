"""What passes between the server and the engine. It crosses processes, so it holds no tensors."""

from collections.abc import Callable
from contextvars import Context
from dataclasses import dataclass, field
from typing import Protocol
from uuid import uuid4

from memories.conversation import Message
from memories.errors import PlaygroundError
from memories.models.completion import Completion
from memories.phrases import Phrase


@dataclass(frozen=True)
class Request:
    visitor: str  # visitors take turns, and never share a cached prefix
    messages: list[Message]
    reply_tokens: int
    temperature: float = 0
    context_tokens: int | None = None  # a limit below the model's own
    id: str = field(default_factory=lambda: uuid4().hex)


@dataclass(frozen=True)
class Update:
    """A request's reply so far, its completion, or why it failed."""

    id: str
    result: str | Completion | Phrase


@dataclass(frozen=True)
class Cancel:
    id: str


@dataclass(frozen=True)
class Forget:
    """Empty the prefix cache."""


@dataclass(frozen=True)
class Loading:
    downloaded: float | None = None  # the share of the files, while they download


@dataclass(frozen=True)
class Ready:
    pass


Result = str | Completion | Phrase | PlaygroundError
Deliver = Callable[[Result], None]


class Runner(Protocol):
    """Where the engine runs."""

    @property
    def loading(self) -> Loading | None: ...

    def start(self) -> None: ...

    def submit(self, request: Request, deliver: Deliver, context: Context) -> None:
        """`context` is that of the visitor's latest request to the page."""

    def release(self, request: Request) -> None:
        """Nobody waits for it any more, whether it has ended or not."""

    def stop_download(self) -> None: ...
