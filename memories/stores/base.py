"""What every store does: it keeps each conversation as a log of JSON documents.

A write names the revision that it follows and fails if another came first, so two writers never
overwrite each other. A write is whole or absent, wherever the process dies.
"""

import hashlib
import json
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any

from memories.errors import ConflictError, StoreError

DAMAGE = (ValueError, TypeError, KeyError)  # what parsing a damaged record raises

_log = logging.getLogger(__name__)


class DamagedError(StoreError):
    def __init__(self) -> None:
        super().__init__("A saved conversation is damaged.")


@dataclass(frozen=True)
class Head:
    """What is known of a conversation without reading it."""

    name: str
    revision: str
    title: str = ""
    turns: int = 0
    updated: float = 0
    expires: float | None = None
    lines: int = 0  # the log has at least this many; older heads did not count them

    def __post_init__(self) -> None:
        texts = self.name, self.revision, self.title
        numbers = self.turns, self.updated, self.expires or 0, self.lines
        if not all(isinstance(text, str) for text in texts) or not all(
            isinstance(number, int | float) for number in numbers
        ):
            raise TypeError("a field of the head has the wrong type")

    @property
    def expired(self) -> bool:
        return self.expires is not None and self.expires <= time.time()

    def json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def parse(cls, text: str | bytes) -> "Head":
        return cls(**json.loads(text))


def undamaged[Record](
    records: Iterable[Record], parse: Callable[[Record], Head | None]
) -> list[Head]:
    """One damaged conversation must not hide the others."""
    heads = []
    for record in records:
        try:
            heads.append(parse(record))
        except DAMAGE:
            _log.warning("A saved conversation is damaged, and is left out of the list.")
    return [head for head in heads if head]


def _key(name: str) -> str:
    """Any id, `../x` included, becomes a safe file name or key."""
    return hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:32]


class Store(ABC):
    failures: tuple[type[Exception], ...] = (OSError,)

    def __init__(self, ttl: float | None) -> None:
        self.ttl = ttl  # seconds from the last write

    def head(self, owner: str, name: str) -> Head | None:
        with self._reporting():
            head = self._head(_key(owner), _key(name))
        return None if head is None or head.expired else head

    def read(self, owner: str, name: str) -> tuple[Head, list[dict[str, Any]]] | None:
        with self._reporting():
            found = self._read(_key(owner), _key(name))
            if found is None or found[0].expired:
                return None
            head, log = found
            documents = [dict(json.loads(line)) for line in log.split("\n") if line]
            if len(documents) < max(head.lines, 1):
                raise DamagedError
            return head, documents

    def write(
        self,
        owner: str,
        head: Head,
        document: dict[str, Any],
        after: str | None,
        afresh: bool = False,
    ) -> None:
        """Add to the log, or replace it if `afresh`. `after` is None for a new conversation.

        Raises DamagedError, and writes nothing, rather than add to a log that has lost a part.
        """
        now = time.time()
        head = replace(head, updated=now, expires=now + self.ttl if self.ttl else None)
        # No database takes half an emoji, so it is saved as a question mark.
        line = json.dumps(document, ensure_ascii=False).encode(errors="replace").decode() + "\n"
        keys = _key(owner), _key(head.name)
        with self._reporting():
            current = self._head(*keys)
            if after != (None if current is None or current.expired else current.revision):
                raise ConflictError
            stored = current.revision if current else None  # an expired head is replaced too
            extended = current if after and not afresh else None
            if extended and not self._is_whole(*keys, extended):
                # Another writer may have just replaced the log.
                raise DamagedError if self._head(*keys) == extended else ConflictError
            head = replace(head, lines=extended.lines + 1 if extended else 1)
            if not self._write(*keys, head, line, stored, extended is None):
                raise ConflictError

    def heads(self, owner: str) -> list[Head]:
        """Newest first."""
        with self._reporting():
            living = [head for head in self._heads(_key(owner)) if not head.expired]
        return sorted(living, key=lambda head: -head.updated)

    def delete(self, owner: str, name: str) -> None:
        with self._reporting():
            self._delete(_key(owner), _key(name))

    def purge(self) -> None:
        """Erase what has expired. It is out of reach even before this runs."""
        with self._reporting():
            self._purge()

    @abstractmethod
    def close(self) -> None: ...

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except self.failures as error:
            # Only the type is named: the message can hold the store's address and password.
            raise StoreError(
                "The store is not available ({why}).", why=type(error).__name__
            ) from error
        except DAMAGE as error:
            raise DamagedError from error

    @abstractmethod
    def _head(self, owner: str, key: str) -> Head | None: ...

    @abstractmethod
    def _heads(self, owner: str) -> list[Head]: ...

    @abstractmethod
    def _read(self, owner: str, key: str) -> tuple[Head, str] | None:
        """The head, and all the lines that it stands for."""

    @abstractmethod
    def _is_whole(self, owner: str, key: str, head: Head) -> bool:
        """Whether the log is as long as it should be, found without reading it."""

    @abstractmethod
    def _write(
        self, owner: str, key: str, head: Head, line: str, after: str | None, afresh: bool
    ) -> bool:
        """In one atomic step: False unless the stored revision is `after`, or else write."""

    @abstractmethod
    def _delete(self, owner: str, key: str) -> None: ...

    @abstractmethod
    def _purge(self) -> None: ...
