"""Redis, which several app processes can share."""

import math
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from memories.stores.base import Head, Store, undamaged

# A script runs with nothing in between, which makes the check and the write one step.
_WRITE = """
local head, lines, index = unpack(KEYS)
local after, revision, head_json, line, afresh, key, ttl = unpack(ARGV)
if (redis.call('HGET', head, 'revision') or '') ~= after then return 0 end
if afresh == '1' then redis.call('DEL', lines) end
redis.call('RPUSH', lines, line)
redis.call('HSET', head, 'revision', revision, 'head', head_json)
local index_ttl = redis.call('PTTL', index)
redis.call('SADD', index, key)
if ttl == '0' then
    for _, each in ipairs(KEYS) do redis.call('PERSIST', each) end
else
    redis.call('PEXPIRE', head, ttl)
    redis.call('PEXPIRE', lines, ttl)
    if index_ttl ~= -1 and index_ttl < tonumber(ttl) then redis.call('PEXPIRE', index, ttl) end
end
return 1
"""


class RedisStore(Store):
    failures = (OSError, redis.RedisError)

    def __init__(self, url: str, ttl: float | None = None) -> None:
        super().__init__(ttl)
        self._redis: Any = redis.Redis.from_url(
            url,
            decode_responses=True,
            socket_timeout=3,
            socket_connect_timeout=2,
            retry=Retry(NoBackoff(), 0),
        )
        self._script: Any = self._redis.register_script(_WRITE)

    def close(self) -> None:
        self._redis.close()

    def _head(self, owner: str, key: str) -> Head | None:
        text = self._redis.hget(_keys(owner, key)[0], "head")
        return None if text is None else Head.parse(text)

    def _heads(self, owner: str) -> list[Head]:
        keys = self._redis.smembers(_keys(owner, "")[2])
        return undamaged(keys, lambda key: self._head(owner, key))

    def _read(self, owner: str, key: str) -> tuple[Head, str] | None:
        head, lines, _ = _keys(owner, key)
        text, log = self._redis.pipeline().hget(head, "head").lrange(lines, 0, -1).execute()
        return None if text is None else (Head.parse(text), "".join(log))

    def _is_whole(self, owner: str, key: str, head: Head) -> bool:
        """A server that is short of memory can evict the log and keep the head."""
        return bool(self._redis.llen(_keys(owner, key)[1]) >= max(head.lines, 1))

    def _write(
        self, owner: str, key: str, head: Head, line: str, after: str | None, afresh: bool
    ) -> bool:
        milliseconds = math.ceil((self.ttl or 0) * 1000)
        arguments = [after or "", head.revision, head.json(), line, int(afresh), key, milliseconds]
        return bool(self._script(_keys(owner, key), arguments))

    def _delete(self, owner: str, key: str) -> None:
        head, lines, index = _keys(owner, key)
        self._redis.pipeline().delete(head, lines).srem(index, key).execute()

    def _purge(self) -> None:
        """Redis erases expired keys by itself."""


def _keys(owner: str, key: str) -> list[str]:
    return [f"memories:{owner}:{key}:head", f"memories:{owner}:{key}:lines", f"memories:{owner}"]
