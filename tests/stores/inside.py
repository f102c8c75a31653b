"""Looks inside a store, past its own interface."""

from pathlib import Path

import pymongo
import redis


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
