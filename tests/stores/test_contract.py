"""What all four stores promise."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from memories.errors import ConflictError, StoreError
from memories.stores.base import Head
from tests.stores import writer
from tests.stores.inside import holds, lose_the_last_line, spoil_the_head
from tests.support import ROOT, eventually


def log(store, owner, name="chat"):
    found = store.read(owner, name)
    return found and found[1]


@contextmanager
def writer_process(url, owner, job):
    command = [sys.executable, "-m", "tests.stores.writer", url, owner, job]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def assert_each_wrote_ten_in_order(store, owner, writers):
    head, documents = store.read(owner, "chat")
    assert head.turns == len(documents) == 10 * len(writers)
    for name in writers:
        assert [d["number"] for d in documents if d["writer"] == name] == list(range(10))


def test_what_was_never_saved_is_absent(store, owner):
    store.delete(owner, "chat")
    assert (store.head(owner, "chat"), log(store, owner), store.heads(owner)) == (None, None, [])


def test_another_connection_reads_the_documents_in_order(store, connect, owner):
    documents = [{"text": "豆腐 😀\n\r\u2028\x00'\"\\"}, {"$set": {"a.b": [1, None]}}]
    store.write(owner, Head("chat", "r1"), documents[0], None)
    store.write(owner, Head("chat", "r2", "标题", 2), documents[1], "r1")
    head, read = connect().read(owner, "chat")
    assert read == documents
    assert (head.name, head.revision, head.title, head.turns) == ("chat", "r2", "标题", 2)


def test_half_an_emoji_does_not_stop_a_write(store, owner):
    store.write(owner, Head("chat", "r1", "\ud83d"), {"text": "cut \ud83d"}, None)
    assert log(store, owner) == [{"text": "cut ?"}]


def test_writing_afresh_erases_the_old_text(store, url, owner):
    store.write(owner, Head("chat", "r1"), {"text": "to be replaced"}, None)
    assert holds(url, "to be replaced")
    store.write(owner, Head("chat", "r2"), {"text": "new"}, "r1", afresh=True)
    assert log(store, owner) == [{"text": "new"}]
    assert not holds(url, "to be replaced")


@pytest.mark.parametrize("after", [None, "r1", "unheard-of"])
def test_a_write_that_follows_the_wrong_revision_changes_nothing(store, owner, after):
    store.write(owner, Head("chat", "r1"), {"n": 1}, None)
    store.write(owner, Head("chat", "r2"), {"n": 2}, "r1")
    with pytest.raises(ConflictError):
        store.write(owner, Head("chat", "late"), {"n": 3}, after, afresh=True)
    assert log(store, owner) == [{"n": 1}, {"n": 2}]


def test_deleting_erases_one_conversation_for_good(store, url, owner):
    store.write(owner, Head("chat", "r1", "a doomed title"), {"text": "a doomed text"}, None)
    store.write(owner, Head("other", "r1"), {}, None)
    store.delete(owner, "chat")
    assert [head.name for head in store.heads(owner)] == ["other"]
    assert not holds(url, "a doomed")
    with pytest.raises(ConflictError):
        store.write(owner, Head("chat", "r2"), {}, "r1")


def test_the_list_is_newest_first(store, owner):
    for name in "abc":
        store.write(owner, Head(name, "r1"), {}, None)
    store.write(owner, Head("b", "r2"), {}, "r1")
    assert [head.name for head in store.heads(owner)] == ["b", "c", "a"]


@pytest.mark.parametrize("damage", ["", "{", "[]", '{"name": "b", "revision": "r", "updated": ""}'])
def test_a_damaged_conversation_hides_no_other_and_can_be_deleted(store, url, owner, damage):
    for name in "abc":
        store.write(owner, Head(name, "r1"), {}, None)
    spoil_the_head(url, owner, "b", damage)
    assert [head.name for head in store.heads(owner)] == ["c", "a"]
    store.purge()
    store.delete(owner, "b")
    store.write(owner, Head("b", "r1"), {}, None)


def test_nothing_is_added_to_a_log_that_has_lost_a_part(store, url, owner):
    store.write(owner, Head("chat", "r1"), {"n": 1}, None)
    store.write(owner, Head("chat", "r2"), {"n": 2}, "r1")
    lose_the_last_line(url, owner, "chat")
    with pytest.raises(StoreError, match="damaged"):
        store.write(owner, Head("chat", "r3"), {"n": 3}, "r2")
    assert store.head(owner, "chat").revision == "r2"


def test_owners_are_kept_apart(store, owner):
    store.write(owner, Head("chat", "r1"), {"mine": True}, None)
    for stranger in (owner[:-1], owner + " ", owner.upper(), f"x/../{owner}", "*", ".*"):
        assert (log(store, stranger), store.heads(stranger)) == (None, [])
        store.delete(stranger, "chat")
    assert log(store, owner + "c", "hat") is None
    assert log(store, owner) == [{"mine": True}]


def test_any_text_is_an_id(store, owner):
    ids = ["../x", "..\\x", "/x", "", "..", "a:b", "CON", "con", "会话", "\0", "\ud83d", "x" * 5000]
    for name in ids:
        store.write(owner, Head(name, "r1"), {"number": ids.index(name)}, None)
        store.write(name, Head(owner, "r1"), {}, None)
    assert {head.name for head in store.heads(owner)} == set(ids)
    for number, name in enumerate(ids):
        assert log(store, owner, name) == [{"number": number}]
        assert [head.name for head in store.heads(name)] == [owner]


def test_what_has_expired_is_out_of_reach_and_then_erased(store, connect, url, owner):
    connect(ttl=3600).write(owner, Head("later", "r1"), {}, None)
    store.write(owner, Head("never", "r1"), {}, None)
    connect(ttl=0.05).write(owner, Head("chat", "r1"), {"text": "short-lived"}, None)
    eventually(lambda: store.head(owner, "chat") is None)
    assert log(store, owner) is None
    store.purge()
    eventually(lambda: not holds(url, "short-lived"))
    assert {head.name for head in store.heads(owner)} == {"later", "never"}
    assert log(store, owner, "later") == log(store, owner, "never") == [{}]


def test_an_expired_name_starts_empty(store, connect, owner):
    connect(ttl=0.05).write(owner, Head("chat", "r1"), {"n": 1}, None)
    eventually(lambda: store.head(owner, "chat") is None)
    store.write(owner, Head("chat", "r2"), {"n": 2}, None)
    assert log(store, owner) == [{"n": 2}]


def test_each_write_restarts_the_time_to_live(store, connect, owner):
    connect(ttl=3600).write(owner, Head("chat", "r1"), {}, None)
    connect(ttl=7200).write(owner, Head("chat", "r2"), {}, "r1")
    head = store.head(owner, "chat")
    assert head.expires == head.updated + 7200
    store.write(owner, Head("chat", "r3"), {}, "r2")
    assert store.head(owner, "chat").expires is None


def test_threads_lose_none_of_each_others_writes(store, connect, owner):
    stores = {"a": store, "b": store, "c": connect(), "d": connect()}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: writer.append_several(stores[name], owner, name), stores))
    assert_each_wrote_ten_in_order(store, owner, stores)


def test_processes_lose_none_of_each_others_writes(store, url, owner):
    with ExitStack() as stack:
        processes = [stack.enter_context(writer_process(url, owner, name)) for name in "abc"]
        assert [process.stdout.readline() for process in processes] == ["ready\n"] * 3
        for process in processes:
            process.stdin.close()  # the signal to start
        assert [process.wait() for process in processes] == [0, 0, 0]
    assert_each_wrote_ten_in_order(store, owner, "abc")


def test_a_killed_writer_loses_nothing_that_it_had_saved(store, url, owner):
    for pause in (0, 0.003, 0.011, 0.029):
        with writer_process(url, owner, "forever") as process:
            first = process.stdout.readline()
            time.sleep(pause)
            process.kill()
            confirmed = int((first + process.stdout.read()).split()[-1])
        head, documents = store.read(owner, "chat")
        assert head.turns in (confirmed, confirmed + 1)
        assert [n for d in documents for n in d["numbers"]] == list(range(1, head.turns + 1))
        assert all(document["padding"] == writer.PADDING for document in documents)
