"""A writer that the tests run in a thread or a process of its own."""

import sys
import uuid
from itertools import count

from memories.errors import ConflictError
from memories.stores import open_store
from memories.stores.base import Head

PADDING = "记" * 20_000  # long enough for a kill to land inside a write


def append(store, owner, document):
    """Tries again whenever another writer came first."""
    while True:
        head = store.head(owner, "chat")
        following = Head("chat", uuid.uuid4().hex, turns=head.turns + 1 if head else 1)
        try:
            return store.write(owner, following, document, head and head.revision)
        except ConflictError:
            continue


def append_several(store, owner, writer):
    for number in range(10):
        append(store, owner, {"writer": writer, "number": number})


def write_forever(store, owner):
    """Every third write replaces the log. Prints each count of turns once it is saved."""
    head = store.head(owner, "chat")
    after = head and head.revision
    for turns in count(head.turns + 1 if head else 1):
        afresh = turns % 3 == 0
        numbers = list(range(1, turns + 1)) if afresh else [turns]
        head = Head("chat", uuid.uuid4().hex, turns=turns)
        store.write(owner, head, {"numbers": numbers, "padding": PADDING}, after, afresh)
        after = head.revision
        print(turns, flush=True)


if __name__ == "__main__":
    url, owner, job = sys.argv[1:]
    store = open_store(url)
    if job == "forever":
        write_forever(store, owner)
    print("ready", flush=True)
    sys.stdin.read()
    append_several(store, owner, job)
    store.close()
