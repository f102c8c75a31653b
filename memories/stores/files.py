"""JSON files: a folder for each owner, and for each conversation a head file and a log.

The head names the log and says how many of its bytes count. It is swapped in last, so a write
that was cut short is never seen.
"""

import json
import os
import uuid
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock

from memories.stores.base import DAMAGE, DamagedError, Head, Store, undamaged

_KEY = "[0-9a-f]" * 32


class FileStore(Store):
    def __init__(self, folder: Path, ttl: float | None = None) -> None:
        super().__init__(ttl)
        self._folder = folder

    def close(self) -> None:
        """Nothing stays open."""

    def _locked(self, owner: str) -> FileLock:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        return FileLock(self._folder / f"{owner[:2]}.lock", timeout=10)

    def _state(self, owner: str, key: str) -> tuple[Head, Path, int] | None:
        path = self._folder / owner / f"{key}.json"
        if not path.exists():
            return None
        state = json.loads(path.read_bytes())
        return Head(**state["head"]), path.with_name(state["log"]), int(state["bytes"])

    def _head(self, owner: str, key: str) -> Head | None:
        with self._locked(owner):
            state = self._state(owner, key)
        return state and state[0]

    def _heads(self, owner: str) -> list[Head]:
        paths = (self._folder / owner).glob(f"{_KEY}.json")
        return undamaged(paths, lambda path: self._head(owner, path.stem))

    def _read(self, owner: str, key: str) -> tuple[Head, str] | None:
        with self._locked(owner):
            if not (state := self._state(owner, key)):
                return None
            head, log, size = state
            if not _holds(log, size):
                raise DamagedError
            return head, log.read_bytes()[:size].decode()

    def _is_whole(self, owner: str, key: str, head: Head) -> bool:
        with self._locked(owner):
            state = self._state(owner, key)
            return state is not None and _holds(*state[1:])

    def _write(
        self, owner: str, key: str, head: Head, line: str, after: str | None, afresh: bool
    ) -> bool:
        folder = self._folder / owner
        with self._locked(owner):
            state = self._state(owner, key)
            if (state and state[0].revision) != after:
                return False
            folder.mkdir(exist_ok=True)
            log, size = (
                state[1:]
                if state and not afresh
                else (folder / f"{key}.{uuid.uuid4().hex}.jsonl", 0)
            )
            size = _write_at(log, size, line)
            draft = folder / f"{key}.draft"
            _write_at(draft, 0, json.dumps({"head": asdict(head), "log": log.name, "bytes": size}))
            draft.replace(folder / f"{key}.json")
            if afresh:
                self._erase(owner, key, keep=log)
            return True

    def _delete(self, owner: str, key: str) -> None:
        with self._locked(owner):
            self._erase(owner, key)

    def _purge(self) -> None:
        """Also erases the logs that no head names, which a writer that died leaves behind."""
        paths = self._folder.glob(f"{_KEY}/{_KEY}.*")
        for owner, key in {(path.parent.name, path.name.partition(".")[0]) for path in paths}:
            # A damaged head is left as it is, and must not keep the others from expiring.
            with self._locked(owner), suppress(*DAMAGE):
                state = self._state(owner, key)
                self._erase(owner, key, keep=state[1] if state and not state[0].expired else None)

    def _erase(self, owner: str, key: str, keep: Path | None = None) -> None:
        """A conversation's files, or all but its head and the log to `keep`."""
        folder = self._folder / owner
        head = folder / f"{key}.json"
        if keep is None:
            head.unlink(missing_ok=True)  # first, so that no head ever names a missing log
        for path in set(folder.glob(f"{key}.*")) - {head, keep}:
            path.unlink()
        with suppress(OSError):
            folder.rmdir()  # only if it is empty


def _holds(log: Path, size: int) -> bool:
    return log.exists() and log.stat().st_size >= size


def _write_at(path: Path, position: int, text: str) -> int:
    """Returns the file's new size."""
    with path.open("ab") as file:
        file.truncate(position)
        written = file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    return position + written
