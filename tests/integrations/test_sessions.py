from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from memories import Image, Sessions, ToolCall, Turn, WithMemory
from memories.errors import LimitError
from tests.strategies.support import Scripted, numbered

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
