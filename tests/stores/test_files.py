"""What only a folder of files can get wrong."""

import pytest

from memories.conversation import Conversation, Turn
from memories.errors import StoreError
from memories.stores.base import Head
from memories.stores.conversation_log import ConversationLog
from memories.stores.files import FileStore
from tests.support import eventually


def test_no_id_reaches_outside_the_folder(tmp_path):
    FileStore(tmp_path / "a" / "saved").write("../x", Head("../../y", "r1"), {}, None)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert files and all(path.is_relative_to(tmp_path / "a" / "saved") for path in files)


def test_what_a_dead_writer_left_is_ignored_and_then_erased(tmp_path):
    store = FileStore(tmp_path)
    store.write("ann", Head("chat", "r1"), {"n": 1}, None)
    (log,) = tmp_path.rglob("*.jsonl")
    log.write_bytes(log.read_bytes() + b'{"n": 2, "cut sh')
    log.with_suffix(".orphan.jsonl").write_text("{}")
    assert store.read("ann", "chat")[1] == [{"n": 1}]
    store.write("ann", Head("chat", "r2"), {"n": 3}, "r1")
    store.purge()
    assert store.read("ann", "chat")[1] == [{"n": 1}, {"n": 3}]
    assert list(tmp_path.rglob("*.jsonl")) == [log]


@pytest.mark.parametrize("damage", ["{", "{}", "[]"])
def test_a_damaged_conversation_is_named_and_others_still_expire(tmp_path, damage):
    store = FileStore(tmp_path, ttl=0.01)
    store.write("ann", Head("chat", "r1"), {}, None)
    (head,) = tmp_path.rglob("*.json")
    head.write_text(damage)
    store.write("bob", Head("chat", "r1"), {}, None)
    with pytest.raises(StoreError, match="damaged"):
        store.read("ann", "chat")
    eventually(lambda: not store.heads("bob"))
    store.purge()
    assert [path for path in tmp_path.iterdir() if path.is_dir()] == [head.parent]


@pytest.mark.parametrize(
    "damage", [lambda log: log.write_bytes(log.read_bytes()[:-5]), lambda log: log.unlink()]
)
def test_a_log_that_was_cut_or_removed_is_written_again(tmp_path, damage):
    log = ConversationLog(FileStore(tmp_path), "ann")
    log.save(Conversation((Turn("one"),)), {})
    damage(*tmp_path.rglob("*.jsonl"))
    with pytest.raises(StoreError, match="damaged"):
        log.store.read("ann", log.name)
    both = Conversation((Turn("one"), Turn("two")))
    log.save(both, {})
    assert log.load().conversation == both
