"""Looks inside a store, past its own interface."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pymongo
import redis

from memories.stores.base import _key


def holds(url, text):
    """Whether the text is anywhere in the store, reachable or not."""
    scheme, _, path = url.partition("://")
    if scheme == "redis":
        with redis.Redis.from_url(url, decode_responses=True) as client:
            everything = [client.lrange(key, 0, -1) for key in client.keys("*:lines")]
            everything += [client.hgetall(key) for key in client.keys("*:head")]
        return text in str(everything)
    if scheme == "mongodb":
        with pymongo.MongoClient(url) as client:
            database = client.get_default_database()
            return text in str([*database["heads"].find(), *database["chunks"].find()])
    folder = Path(path[1:]).parent if scheme == "sqlite" else Path(path)
    return any(text.encode() in file.read_bytes() for file in folder.rglob("*") if file.is_file())


def spoil_the_head(url, owner, name, text):
    scheme, _, path = url.partition("://")
    owner, key = _key(owner), _key(name)
    if scheme == "redis":
        with redis.Redis.from_url(url) as client:
            client.hset(f"memories:{owner}:{key}:head", "head", text)
    elif scheme == "mongodb":
        with pymongo.MongoClient(url) as client:
            heads = client.get_default_database()["heads"]
            heads.update_one({"_id": owner + key}, {"$set": {"head": text}})
    elif scheme == "sqlite":
        _execute(path, "UPDATE heads SET head = ? WHERE key = ?", text, owner + key)
    else:
        Path(path, owner, f"{key}.json").write_text(text)


def lose_the_last_line(url, owner, name):
    scheme, _, path = url.partition("://")
    owner, key = _key(owner), _key(name)
    if scheme == "redis":
        with redis.Redis.from_url(url) as client:
            client.rpop(f"memories:{owner}:{key}:lines")
    elif scheme == "mongodb":
        with pymongo.MongoClient(url) as client:
            chunks = client.get_default_database()["chunks"]
            chunks.find_one_and_delete({"key": owner + key}, sort=[("written", -1)])
    elif scheme == "sqlite":
        last = "SELECT MAX(id) FROM lines WHERE key = ?"
        _execute(path, f"DELETE FROM lines WHERE id = ({last})", owner + key)
    else:
        (log,) = Path(path, owner).glob(f"{key}.*.jsonl")
        log.write_bytes(b"".join(log.read_bytes().splitlines(keepends=True)[:-1]))


def _execute(path, statement, *values):
    with closing(sqlite3.connect(path[1:])) as database, database:
        database.execute(statement, values)
