from contextlib import closing
from datetime import datetime

import pytest

from memories.conversation import Conversation, Fact, Image, ModelChoice, ToolCall, Turn
from memories.errors import ConflictError, FormatError, StoreError
from memories.formats import scenario
from memories.models.completion import Completion
from memories.models.saved_answers import Entry, Slot, histories
from memories.stores import open_store
from memories.stores.base import Head
from memories.stores.conversation_log import ConversationLog
from tests.stores.inside import holds, lose_the_last_line, spoil_the_head
from tests.stores.servers import mongo_server, redis_server
from tests.support import eventually, free_port


def chat(*said, **settings):
    return Conversation(tuple(map(Turn, said)), **settings)


def answered(conversation, completion):
    slot = Slot("buffer", 1, "reply 1", histories(conversation.turns)[1], "setting", "model", "url")
    return {slot.key: Entry(slot, completion, "prompt")}


def reopened(log):
    return ConversationLog(log.store, log.owner, log.name).load()


def documents(log):
    return log.store.read(log.owner, log.name)[1]


@pytest.fixture
def log(store, owner):
    return ConversationLog(store, owner)


def test_a_conversation_comes_back_whole_with_its_paid_replies(log):
    tools = (ToolCall("weather", '{"city": "成都"}', "rain"),)
    conversation = Conversation(
        (Turn("我叫小林", "null", datetime(2026, 3, 1, 10), tools, (Image("a cat", "cat.png"),)),),
        title="012345",
        system="Be brief.",
        facts=(Fact("Name?", ("小林",), turn=1),),
        lanes=("window:k=2",),
        budget=0,
        redact=True,
        model=ModelChoice("qwen", 0.0),
    )
    calls = answered(conversation, Completion("Hello.", tools, (10, 2), 0.5))
    assert log.load() is None
    log.save(conversation, calls)
    assert (reopened(log).conversation, reopened(log).saved_answers) == (conversation, calls)


def test_a_new_turn_is_appended_and_no_change_writes_nothing(log):
    for conversation in (chat("one"), chat("one", "two"), chat("one", "two")):
        log.save(conversation, {})
    assert [document["turns"] for document in documents(log)] == [
        [{"user": "one"}],
        [{"user": "two"}],
    ]


def test_a_setting_can_be_added_and_taken_away_without_a_rewrite(log):
    for conversation in (chat("one"), chat("one", lanes=("buffer",), budget=50), chat("one")):
        log.save(conversation, {})
        assert reopened(log).conversation == conversation
    assert len(documents(log)) == 3


@pytest.mark.parametrize(
    ("before", "calls"),
    [
        (chat("one", "SECRET"), {}),
        (chat("SECRET"), {}),
        (chat("one", title="SECRET"), {}),
        (chat("one", notes="SECRET"), {}),
        (chat("one", facts=(Fact("Which?", ("SECRET",)),)), {}),
        (chat("one"), answered(chat("one"), Completion("SECRET"))),
    ],
    ids=["deleted turn", "edited turn", "title", "notes", "fact", "model reply"],
)
def test_deleted_text_leaves_the_store(log, url, before, calls):
    log.save(before, calls)
    assert holds(url, "SECRET")
    log.save(chat("one"), {})
    assert not holds(url, "SECRET")
    assert reopened(log).conversation == chat("one")


def test_the_second_of_two_tabs_must_load_before_it_writes(log):
    log.save(chat("one"), {})
    other = ConversationLog(log.store, log.owner, log.name)
    other.load()
    log.save(chat("one", "first tab"), {})
    assert other.changed_elsewhere() and not log.changed_elsewhere()
    for _ in range(2):
        with pytest.raises(ConflictError):
            other.save(chat("one", "second tab"), {})
    assert other.load().conversation == chat("one", "first tab")
    other.save(chat("one", "first tab", "second tab"), {})
    assert len(reopened(log).conversation.turns) == 3


def test_a_newer_format_is_refused_and_left_alone(log):
    document = {"version": scenario.VERSION + 1, "turns": "in a shape of the future"}
    log.store.write(log.owner, Head(log.name, "r1"), document, None)
    with pytest.raises(FormatError, match="newer"):
        log.load()
    with pytest.raises(ConflictError):
        log.save(chat("one"), {})
    assert documents(log) == [document]


def test_a_write_whose_answer_was_lost_is_not_repeated(log, monkeypatch):
    log.save(chat("one"), {})
    write = log.store.write

    def write_and_drop_the_line(*arguments):
        write(*arguments)
        raise StoreError("The line dropped.")

    with monkeypatch.context() as patch, pytest.raises(StoreError, match="dropped"):
        patch.setattr(log.store, "write", write_and_drop_the_line)
        log.save(chat("one", "two"), {})
    log.save(chat("one", "two", "three"), {})
    assert reopened(log).conversation == chat("one", "two", "three")


def test_a_log_that_has_lost_a_part_is_refused_and_then_written_again(log, url):
    log.save(chat("one"), {})
    log.save(chat("one", "two"), {})
    lose_the_last_line(url, log.owner, log.name)
    with pytest.raises(StoreError, match="damaged"):
        reopened(log)
    log.save(chat("one", "two", "three"), {})
    assert reopened(log).conversation == chat("one", "two", "three")


def test_a_turn_is_not_reported_saved_under_a_damaged_head(log, url):
    log.save(chat("one"), {})
    spoil_the_head(url, log.owner, log.name, "")
    with pytest.raises(StoreError):
        log.save(chat("one", "two"), {})


def test_a_conversation_can_outgrow_a_mongodb_document(log):
    conversation = chat(*["记" * 150_000] * 40)  # 18 MB
    log.save(conversation, {})
    same = reopened(log).conversation == conversation  # too long for pytest to compare aloud
    log.store.delete(log.owner, log.name)
    assert same


def saved(log, conversation):
    try:
        log.save(conversation, {})
    except StoreError as error:
        assert "not available" in str(error)
        return False
    return True


@pytest.mark.parametrize("server", [redis_server, mongo_server])
@pytest.mark.parametrize("comes_back_in", ["same", "emptied"])
def test_saving_catches_up_when_a_server_comes_back(server, comes_back_in, tmp_path):
    port = free_port()
    with server(tmp_path / "same", port) as url:
        log = ConversationLog(open_store(url), "ann")
        log.save(chat("one"), {})
    with closing(log.store):
        assert not saved(log, chat("one", "two"))
        with server(tmp_path / comes_back_in, port):
            eventually(lambda: saved(log, chat("one", "two", "three")))
            assert reopened(log).conversation == chat("one", "two", "three")
            log.store.close()


@pytest.mark.parametrize("shape", ["sqlite:///{}/saved.db", "file://{}"])
def test_saving_catches_up_when_a_folder_can_be_written(shape, tmp_path):
    obstacle = tmp_path / "data"
    obstacle.touch()
    with closing(open_store(shape.format(obstacle))) as store:
        log = ConversationLog(store, "ann")
        assert not saved(log, chat("one"))
        obstacle.unlink()
        assert saved(log, chat("one", "two"))
        assert reopened(log).conversation == chat("one", "two")
