import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from memories import Image, Sessions, ToolCall, Turn, WithMemory, limits, open_store
from memories.errors import LimitError, SpecError, StoppedError, StoreError
from memories.models.summary_request import Rewrite
from memories.stores.base import Head
from tests.strategies.support import Scripted, numbered
from tests.support import ROOT

ANA = {"configurable": {"session_id": "ana"}}
SUMMARIZING = ["summary", "summary_buffer:max_tokens=40", "combined:of=profile|summary_window"]


def summarizer(*script):
    return Scripted(script=list(script), then=lambda prompt: f"Notes\r\nof {len(prompt)}. \n")


@pytest.mark.parametrize("script", [(), ("First.", OSError())], ids=["sound", "failing once"])
@pytest.mark.parametrize("spec", SUMMARIZING)
def test_a_restart_changes_nothing_and_summarizes_nothing_again(spec, script, reopen):
    model = Scripted(then=lambda _: "Very well,\r\nthen.  \n")
    before = WithMemory(model, spec, llm=summarizer(*script), store=reopen())
    for turn in numbered(8):
        before.invoke(f" {turn.user}\r\nMore. ", ANA)

    idle = summarizer()
    after = Sessions(spec, llm=idle, store=reopen())
    assert after.recall("ana", "").summary
    assert after.recall("ana", "").prompt() == before.sessions.recall("ana", "").prompt()
    assert not idle.calls


def test_a_turn_is_the_same_before_and_after_a_restart(reopen):
    call = ToolCall("find", '{"a":1}', " found \n")
    turns = [
        Turn(" Hi \ud83d", "<think>Hm.</think>Hello. \n", datetime.now(UTC), (call,)),
        Turn("", "", images=(Image(" a cat "),)),
        Turn("  "),
    ]
    before = Sessions("buffer", store=reopen())
    for turn in turns:
        before.save("ana", turn)
    kept = list(Sessions("buffer", store=reopen()).recall("ana", "").kept)
    assert kept == list(before.recall("ana", "").kept)
    assert [turn.query for turn in kept] == ["Hi ?", "[Image: a cat]", "(empty)"]
    assert kept[0].assistant == "Hello."


def test_two_wrappers_on_one_store_share_turns_and_summaries(llm, reopen):
    notes = summarizer()
    chats = [WithMemory(llm, "summary_window:k=9", llm=notes, store=reopen()) for _ in range(2)]
    for at, turn in enumerate(numbered(6)):
        chats[at % 2].invoke(turn.user, ANA)
    assert all(turn.user in llm.prompts[-1] for turn in numbered(6))
    assert len(notes.calls) == 6
    chats[0].sessions.clear("ana")
    assert chats[1].sessions.recall("ana", "").text() == ""


def test_writers_at_the_same_time_lose_no_turn(reopen):
    writers = [Sessions("buffer", store=reopen()) for _ in range(2)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: writers[n % 2].save("ana", Turn(str(n))), range(24)))
    assert sorted(int(turn.user) for turn in writers[0].recall("ana", "").kept) == list(range(24))


def test_namespaces_keep_applications_apart(reopen):
    Sessions("buffer", store=reopen(), namespace="shop").save("ana", Turn("Hello."))
    assert Sessions("buffer", store=reopen(), namespace="bank").recall("ana", "").text() == ""


def test_redaction_comes_before_the_memory_the_summarizer_and_the_store(reopen, tmp_path):
    llm, notes = Scripted(script=["I will write to ana@example.com."]), summarizer()
    chat = WithMemory(llm, "summary_window", llm=notes, store=reopen(), redact=True)
    chat.invoke("Order 48213. I am ana@example.com, 555-010-4477.", ANA)
    chat.invoke("Thanks.", ANA)
    on_disk = b"".join(path.read_bytes() for path in tmp_path.iterdir()).decode(errors="ignore")
    for text in (llm.prompts[-1], notes.prompts[0], on_disk):
        assert "Order 48213. I am [email], [phone]." in text and "example.com" not in text


def test_a_message_too_long_to_store_is_refused_before_the_model_is_called(llm):
    with pytest.raises(LimitError):
        WithMemory(llm, "buffer").invoke("x" * 200_001, ANA)
    assert not llm.calls


def test_in_a_session_turns_expire_by_the_real_clock():
    sessions = Sessions("expiring:days=7")
    for days in (8, 6):
        sessions.save("ana", Turn(f"{days} days ago", at=datetime.now(UTC) - timedelta(days)))
    assert sessions.recall("ana", "Hi").text() == "User: 6 days ago"


def test_a_session_of_the_released_version_opens_whole(tmp_path):
    shutil.copy(ROOT / "tests/stores/released/saved.db", tmp_path)
    store, idle = open_store(f"sqlite:///{tmp_path / 'saved.db'}"), summarizer()
    kept = Sessions("summary_buffer", llm=idle, store=store).recall("c-17", "").kept
    store.close()
    assert [turn.user for turn in kept] == [
        "I'm Priya, my order is 48213.",
        "我的订单要周四送到。",
        "Do you gift-wrap?",
        "What is my order number?",
    ]
    assert all(turn.tools[0].result == "shipped" for turn in kept) and not idle.calls


@pytest.fixture
def reword(monkeypatch):
    lines = Rewrite.lines
    return lambda: monkeypatch.setattr(Rewrite, "lines", lambda self: ["Please.", *lines(self)])


def test_the_summaries_of_the_released_version_are_not_paid_for_again(reopen, reword):
    # As that version saved them. The second call failed.
    said = ["I'm Priya.", "My order is 48213.", "Thursday, please."]
    calls = [
        {"prompt": "8828754131e6a6a4d788448628b62c45", "turn": 1, "text": "Paid summary 1."},
        {"prompt": "b3861fff6ecb6c6820e7c2f0546dfa8a", "turn": 2},
        {"prompt": "4e390327725f6498fb8f82a9fb40332c", "turn": 3, "text": "Paid summary 2."},
    ]
    turns = [{"user": words, "assistant": "Done."} for words in said]
    document = {"version": 1, "turns": turns, "model_calls": calls}
    reopen().write("library:default", Head("ana", "first"), document, None)
    reword()
    llm = summarizer("Paid summary 3.")
    sessions = Sessions("summary", llm=llm, store=reopen())
    assert sessions.recall("ana", "").summary == "Paid summary 2." and not llm.calls
    sessions.save("ana", Turn("Thanks."))
    after = Sessions("summary", llm=llm, store=reopen()).recall("ana", "")
    assert after.summary == "Paid summary 3." and len(llm.calls) == 1


@pytest.mark.parametrize("spec", SUMMARIZING)
def test_saved_summaries_outlive_the_wording_of_the_prompt(spec, reopen, reword):
    short = Scripted(then=lambda prompt: f"Of {len(prompt)}." if len(prompt) < 5000 else OSError())
    before = Sessions(spec, llm=short, store=reopen())
    for turn in [*numbered(4), Turn("log " * 3000), *numbered(4)]:
        before.save("ana", turn)
    reword()
    idle = summarizer()
    after = Sessions(spec, llm=idle, store=reopen()).recall("ana", "")
    assert after.summary and after.text() == before.recall("ana", "").text() and not idle.calls


def test_summaries_that_are_written_during_a_recall_are_saved(reopen):
    Sessions("buffer", store=reopen()).save("ana", Turn("Hello."))
    llm = summarizer()
    for _ in range(2):
        assert Sessions("summary", llm=llm, store=reopen()).recall("ana", "").summary
    assert len(llm.calls) == 1


def test_a_stopped_summary_loses_neither_the_turn_nor_the_summary_before_it(reopen):
    llm = summarizer("Name: Ana", StoppedError())
    sessions = Sessions("combined:of=profile|summary", llm=llm, store=reopen())
    with pytest.raises(StoppedError):
        sessions.save("ana", Turn("I am Ana."))
    assert "Name: Ana" in sessions.recall("ana", "").text() and len(llm.calls) == 3


def test_what_the_summarizer_writes_is_masked(reopen, tmp_path):
    llm = summarizer("Write to ana@example.com.")
    sessions = Sessions("summary", llm=llm, store=reopen(), redact=True)
    sessions.save("ana", Turn("I am ana at example dot com."))
    assert sessions.recall("ana", "").summary == "Write to [email]."
    assert not any(b"example.com" in path.read_bytes() for path in tmp_path.iterdir())


def test_what_was_saved_before_masking_was_on_is_sent_masked(reopen):
    llm, spec = summarizer("She is ana@example.com."), "summary_window"
    Sessions(spec, llm=llm, store=reopen()).save("ana", Turn("I am ana@example.com."))
    text = Sessions(spec, llm=llm, store=reopen(), redact=True).recall("ana", "").text()
    assert text.count("[email]") == 2 and len(llm.calls) == 1


def test_a_turn_over_the_limits_is_cut_to_them(reopen):
    long = 'start "' + '\\ "' * 80_000 + " end"
    calls = (*[ToolCall.of("f", {})] * 1000, ToolCall.of("f", {"text": long}, long))
    Sessions("buffer", store=reopen()).save("ana", Turn(long, long, tools=calls))
    [turn] = Sessions("buffer", store=reopen()).recall("ana", "").kept
    for text in (turn.user, turn.assistant, turn.tools[-1].result):
        assert text.startswith("start") and "[…]" in text and text.endswith("end")


def test_a_full_session_drops_its_oldest_turns_and_keeps_its_summary(reopen, monkeypatch):
    monkeypatch.setattr(limits, "TURNS", 20)
    llm = Scripted(then=lambda _: f"Summary {len(llm.calls)}.")
    for turn in numbered(25):
        chat = WithMemory(Scripted(), "summary_window:k=50", llm=llm, store=reopen())
        assert chat.invoke(turn.user, ANA).text
    context = Sessions("summary_window:k=50", llm=llm, store=reopen()).recall("ana", "")
    assert [turn.user for turn in context.kept] == [turn.user for turn in numbered(25)[6:]]
    assert (context.summary, len(llm.calls)) == ("Summary 25.", 25)
    assert all(f"Summary {n}." in llm.prompts[n] for n in range(1, 25))


def test_a_store_that_fails_after_the_reply_costs_neither_the_reply_nor_the_turn(tmp_path):
    folder, away = tmp_path / "chats", tmp_path / "away"

    def break_the_store(_):
        folder.rename(away)
        folder.touch()
        return "Paid for."

    llm = Scripted(script=["Hello."], then=break_the_store)
    chat = WithMemory(llm, "buffer", store=f"file://{folder}")
    chat.invoke("One", ANA)
    assert chat.invoke("Two", ANA).text == "Paid for."
    with pytest.raises(StoreError):
        chat.invoke("Three", ANA)
    assert len(llm.calls) == 2
    folder.unlink()
    away.rename(folder)
    chat.sessions.recall("ana", "")
    kept = Sessions("buffer", store=f"file://{folder}").recall("ana", "").kept
    assert [turn.user for turn in kept] == ["One", "Two"]


def test_with_no_store_the_session_used_longest_ago_is_forgotten(caplog):
    sessions = Sessions("buffer", max_sessions=2)
    for name in ("ana", "bo", "ana", "cy"):
        sessions.save(name, Turn("Hello."))
    assert "max_sessions" in caplog.text
    assert [len(sessions.recall(name, "").kept) for name in ("ana", "cy", "bo")] == [2, 1, 0]
    with pytest.raises(SpecError, match="max_sessions"):
        Sessions("buffer", max_sessions=0)
