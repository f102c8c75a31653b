"""Saved conversations. `MEMORIES_STORE` picks the store by URL."""

import re
from pathlib import Path
from urllib.parse import unquote

from platformdirs import user_data_path

from memories.errors import StoreError
from memories.settings import settings
from memories.stores.base import Store

__all__ = ["Store", "open_store"]


def open_store(url: str | None = None, ttl: float | None = None) -> Store:
    """`ttl` is in seconds from a conversation's last change. It defaults to `MEMORIES_TTL`."""
    url = url or settings().store or f"sqlite:///{_default_file()}"
    ttl = settings().ttl if ttl is None else ttl
    scheme, _, rest = url.partition("://")
    try:
        if scheme == "sqlite" and rest.strip("/"):
            from memories.stores.sqlite import SQLiteStore

            # As in SQLAlchemy: three slashes for a relative path, four for an absolute one.
            return SQLiteStore(Path(rest.removeprefix("/")).expanduser(), ttl)
        if scheme == "file" and rest:
            from memories.stores.files import FileStore

            folder = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(rest))  # file:///C:/ on Windows
            return FileStore(Path(folder).expanduser(), ttl)
        if scheme in ("redis", "rediss"):
            from memories.stores.redis import RedisStore

            return RedisStore(url, ttl)
        if scheme in ("mongodb", "mongodb+srv"):
            from memories.stores.mongodb import MongoStore

            return MongoStore(url, ttl)
    except ModuleNotFoundError as error:
        raise StoreError(
            "This store needs its client: pip install {package}", package=error.name
        ) from None
    except Exception as error:  # each client has its own, and may quote the password in it
        raise StoreError(
            "The store's URL is not valid ({why}).", why=type(error).__name__
        ) from None
    raise StoreError("A store's URL starts with sqlite:///, file://, redis:// or mongodb://.")


def _default_file() -> Path:
    return user_data_path("memory-playground", appauthor=False) / "conversations.db"
