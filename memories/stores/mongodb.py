"""MongoDB, which several app processes can share.

A lone server has no transactions, and a document holds 16 MB. So the text goes into chunks first,
and one atomic update of the head then makes them count.
"""

import time
from typing import Any

from pymongo import MongoClient
from pymongo.errors import DuplicateKeyError, PyMongoError

from memories.errors import ConflictError
from memories.stores.base import DamagedError, Head, Store, undamaged

CHUNK_CHARACTERS = 2_000_000
ORPHAN_SECONDS = 3600  # after this long, a chunk that no head names was left by a writer that died


class MongoStore(Store):
    failures = (OSError, PyMongoError)

    def __init__(self, url: str, ttl: float | None = None) -> None:
        super().__init__(ttl)
        self._client: MongoClient[dict[str, Any]] = MongoClient(
            url, timeoutMS=5000, serverSelectionTimeoutMS=2000
        )
        database = self._client.get_default_database("memories")
        self._head_documents, self._chunks = database["heads"], database["chunks"]
        self._indexed = False

    def close(self) -> None:
        self._client.close()

    def _head(self, owner: str, key: str) -> Head | None:
        found = self._head_documents.find_one({"_id": owner + key}, ["head"])
        return Head.parse(found["head"]) if found else None

    def _heads(self, owner: str) -> list[Head]:
        found = self._head_documents.find({"_id": {"$regex": f"^{owner}"}}, ["head"])
        return undamaged(found, lambda document: Head.parse(document["head"]))

    def _read(self, owner: str, key: str) -> tuple[Head, str] | None:
        revisions = set()
        for _ in range(5):  # a writer may replace the chunks between the two queries
            if not (found := self._head_documents.find_one({"_id": owner + key})):
                return None
            texts = {
                chunk["_id"]: chunk["text"] for chunk in self._chunks.find({"key": owner + key})
            }
            if texts.keys() >= set(found["chunks"]):
                return Head.parse(found["head"]), "".join(texts[chunk] for chunk in found["chunks"])
            if found["revision"] in revisions:  # no writer did, so a chunk is lost
                raise DamagedError
            revisions.add(found["revision"])
        raise ConflictError

    def _is_whole(self, owner: str, key: str, head: Head) -> bool:
        found = self._head_documents.find_one({"_id": owner + key}, ["chunks"])
        chunks = found["chunks"] if found else []
        return self._chunks.count_documents({"_id": {"$in": chunks}}) == len(chunks)

    def _write(
        self, owner: str, key: str, head: Head, line: str, after: str | None, afresh: bool
    ) -> bool:
        if not self._indexed:
            self._chunks.create_index("key")
            self._indexed = True
        chunks = self._chunks.insert_many(
            {"key": owner + key, "text": line[at : at + CHUNK_CHARACTERS], "written": head.updated}
            for at in range(0, len(line), CHUNK_CHARACTERS)
        ).inserted_ids
        fields = {"revision": head.revision, "head": head.json(), "expires": head.expires}
        change: dict[str, Any] = {"$set": fields, "$push": {"chunks": {"$each": chunks}}}
        try:
            before = self._head_documents.find_one_and_update(
                {"_id": owner + key, "revision": after},
                {"$set": fields | {"chunks": chunks}} if afresh else change,
                ["chunks" if afresh else "_id"],
                upsert=after is None,
            )
            written = before is not None or after is None
        except DuplicateKeyError:
            before, written = None, False
        if unused := (before or {}).get("chunks") if written else chunks:
            self._chunks.delete_many({"_id": {"$in": unused}})
        return written

    def _delete(self, owner: str, key: str) -> None:
        self._erase({"_id": owner + key})

    def _erase(self, which: dict[str, Any]) -> None:
        while found := self._head_documents.find_one_and_delete(which):
            self._chunks.delete_many({"_id": {"$in": found.get("chunks", [])}})

    def _purge(self) -> None:
        self._erase({"expires": {"$lte": time.time()}})
        old = {"written": {"$lt": time.time() - ORPHAN_SECONDS}}
        for key in self._chunks.distinct("key", old):
            named = (self._head_documents.find_one({"_id": key}) or {}).get("chunks", [])
            self._chunks.delete_many(old | {"key": key, "_id": {"$nin": named}})
