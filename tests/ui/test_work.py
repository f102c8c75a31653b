"""Undo, coming back, links and masking: nothing is lost, and nothing leaks."""

import json
import shutil
from dataclasses import replace
from urllib.parse import parse_qs

import pytest

from memories import redaction
from memories.context import HEADINGS
from memories.models.summary_request import Rewrite
from memories.strategies import REGISTRY, Buffer
from tests.mock_endpoint import mock_endpoint
from tests.support import ROOT, eventually
from tests.ui.conftest import Tab
from tests.ui.test_sessions import connect

RELEASED = ROOT / "tests" / "stores" / "released"
CARD = "5555555555554444"


def configure(tab, system="", redacts=False):
    tab.do("configure", system=system, notes="", toolkit="", redacts=redacts)


def replies(tab, *said):
    tab.say(*said)
    return [[step.turn.assistant for step in lane.steps] for lane in tab.settle()]


def test_every_change_is_undone_and_redone_in_order(tab):
    changes = [
        ("send", {"text": "I live in Porto."}),
        ("small_talk", {}),
        ("track", {"question": "Where?", "answers": ["Porto"], "turn": 1}),
        ("edit_turn", {"number": 1, "user": "I live in Rome.", "assistant": ""}),
        ("delete_turn", {"number": 2, "of": 6}),
        ("remove_lane", {"index": 0, "of": 3}),
        ("retune", {"index": 0, "name": "keyword", "settings": {"words": ["live"]}}),
        ("set_budget", {"tokens": 50}),
        ("configure", {"system": "Be brief.", "notes": "A note.", "toolkit": "", "redacts": False}),
        ("new_chat", {}),
        ("open_scenario", {"name": "weather"}),
        ("send", {"text": "Thanks."}),
    ]
    seen = [tab.session.conversation]
    for name, arguments in changes:
        tab.do(name, **arguments)
        seen.append(tab.session.conversation)
    assert len(set(seen)) == len(seen)
    for expected in seen[-2::-1]:
        tab.do("undo")
        assert (
            tab.session.conversation
            == tab.after_a_restart(tab.router).session.conversation
            == expected
        )
    assert tab.do("list_saved") == []
    for expected in seen[1:]:
        tab.do("redo")
        assert tab.session.conversation == expected
    assert len(tab.do("list_saved")) == 2


def test_a_repeated_removal_acts_once(tab):
    tab.say("One", "Two", "Three")
    for _ in range(2):
        tab.do("delete_turn", number=1, of=3)
        tab.do("remove_lane", index=0, of=3)
    assert (tab.said, len(tab.settle())) == (["Two", "Three"], 2)


def test_typing_continues_a_scenario_as_the_visitors_own_copy(make_router):
    tab = Tab(make_router())
    before = tab.said
    assert "Miso" in tab.say("what is my cat called?")[0].steps[-1].reply.quote
    assert tab.reopened().said[:-1] == before == Tab(tab.router).said


def test_a_scenario_follows_the_language_and_keeps_what_was_changed(make_router):
    tab = Tab(make_router(), scenario="key-words")
    tab.do("set_budget", tokens=90)
    tab.identity["language"] = "zh"
    tab.begin(resumes=tab.identity["session"])
    for each in (tab.session, Tab(tab.router, **tab.work).session):
        assert each.conversation.budget == 90
    assert "keyword:words=过敏|生日" in tab.session.comparison.specs
    tab.do("undo")
    assert (tab.session.conversation.budget, tab.session.conversation.title) == (None, "要紧的词")


def test_a_lesson_comes_back_with_its_progress(make_router):
    tab = Tab(make_router(), lesson={"name": "growing-bill"})
    tab.do("predict", guess=0)
    tab.do("lesson_result")
    tab.do("add_lane", memory="window:k=8")
    tab.settle()
    tab.do("check_challenge")
    back = tab.after_a_restart(make_router())
    assert back.work == tab.work
    assert (back.work["lesson"]["guess"], back.work["lesson"]["solved"][0]) == (0, "window:k=8")
    assert back.do("lesson_result")["right"] == [1]


def test_a_chat_that_another_tab_deleted_stays_deleted(tab):
    tab.say("Hello")
    tab.another().do("delete_saved", name=tab.work["saved"])
    tab.do("retune", index=1, name="window", settings={"k": 5})
    tab.say("Again")
    assert tab.do("list_saved") == []
    tab.do("save_copy")
    assert tab.reopened().said == ["Hello", "Again"]


def test_deleting_a_saved_chat_is_final(tab):
    tab.say("My secret")
    tab.do("delete_saved", name=tab.work["saved"])
    for action in ("undo", "undo", "redo"):
        tab.do(action)
        assert tab.said == tab.do("list_saved") == []


def test_a_chat_opens_without_the_lane_of_a_missing_plugin_and_keeps_it_for_later(tab, make_router):
    plugin = type("Mine", (Buffer,), {"name": "mine", "__module__": "plugin_mine"})
    try:
        tab.do("add_lane", memory="mine")
        tab.say("Hello")
        del REGISTRY["mine"]
        back = tab.after_a_restart(make_router())
        assert (back.said, len(back.settle())) == (["Hello"], 3)
        back.do("remove_lane", index=0, of=3)
        REGISTRY["mine"] = plugin
        assert back.reopened().session.comparison.specs[-1] == "mine"
    finally:
        REGISTRY.pop("mine", None)


def test_a_link_has_no_typed_text_and_such_text_takes_a_copy(make_router):
    tab = Tab(make_router(), scenario="key-words")
    assert tab.do("link")["query"] == "scenario=key-words"
    tab.do("retune", index=2, name="keyword", settings={"words": ["private"]})
    assert tab.do("link")["query"] is None
    [name] = parse_qs(tab.do("share"))["shared"]
    assert Tab(tab.router, shared=name).session.conversation == tab.session.conversation


def test_a_shared_copy_is_read_only_and_only_its_sender_withdraws_it(tab, mock):
    connect(tab, mock)
    tab.say("Hello")
    [name] = parse_qs(tab.do("share"))["shared"]
    sent, calls = replies(tab), len(mock.requests)
    reader = Tab(tab.router, shared=name)
    assert replies(reader) == sent
    reader.say("Mine now")
    reader.do("withdraw", name=name)
    assert len(mock.requests) == calls
    assert Tab(tab.router, shared=name).said == tab.said == ["Hello"]
    tab.do("withdraw", name=name)
    assert "withdrawn" in Tab(tab.router, shared=name).config["problem"]
    assert (reader.reopened().said, tab.do("link")["copies"]) == (["Hello", "Mine now"], [])


def test_paid_answers_return_with_their_system_prompt_after_a_restart(tab, mock, make_router):
    connect(tab, mock)
    paid = replies(tab, "One", "Two")
    back = tab.after_a_restart(make_router())
    configure(back, system="Be brief.")
    assert replies(back) != paid
    back = back.after_a_restart(make_router())
    configure(back)
    assert replies(back) == paid


def test_undo_and_redo_pay_for_nothing_again(tab, mock):
    connect(tab, mock)
    paid, calls = replies(tab, "One", "Two"), len(mock.requests)
    for action in ("undo", "undo", "redo", "redo"):
        tab.do(action)
        tab.settle()
    assert replies(tab) == replies(tab.reopened()) == paid
    assert len(mock.requests) == calls


def test_a_retry_pays_only_for_the_turn_that_failed(tab, mock):
    connect(tab, mock)
    working = mock.answer

    def limited(body):
        asks = body["messages"][-1]["content"]
        return (429, "slow down") if asks == "One" else working(body)

    mock.answer = limited
    tab.say("One", "Two", "Three")
    mock.answer, mock.requests[:] = working, []
    tab.do("retry")
    assert all(all(lane) for lane in replies(tab))
    reply, summary = (request["messages"][-1]["content"] for request in mock.requests)
    assert reply == "One"
    assert replies(tab)[2][0] in summary


def test_the_same_model_name_at_another_address_is_called(tab, mock):
    connect(tab, mock)
    tab.say("One")
    with mock_endpoint() as other:
        other.answer = lambda _: "From the other."
        connect(tab, other)
        assert replies(tab)[0] == ["From the other."]


def test_a_call_that_hangs_can_be_stopped_and_does_not_hold_up_a_resend(tab, mock):
    connect(tab, mock)
    mock.answer = lambda _: "HOLD"
    tab.do("send", text="One")
    eventually(lambda: mock.requests)
    tab.do("stop")
    assert replies(tab) == [[], [], []]
    tab.do("approve")
    eventually(lambda: len(mock.requests) > 1)
    mock.answer = lambda _: "Fine."
    tab.do("undo")
    assert replies(tab, "Two")[0] == ["Fine."]
    assert not mock.release.is_set()


def test_the_messages_export_has_the_replies_of_the_chosen_lane(tab, mock):
    connect(tab, mock)
    tab.say("One", "Two", "Three")
    exported = json.loads(tab.do("export", kind="messages", lane=1)["text"])
    messages = exported["messages"] if isinstance(exported, dict) else exported
    assert [m["content"] for m in messages if m["role"] == "assistant"] == replies(tab)[1]


@pytest.fixture
def reworded(monkeypatch):
    """As a later release might word its prompts."""
    monkeypatch.setitem(HEADINGS, "summary", "Recap:")
    monkeypatch.setattr(Rewrite, "prompt", lambda self: f"Update the {self.kind}: {self.turns}")


@pytest.mark.parametrize("source", ["saved.db", "exported.yaml"])
def test_what_the_first_release_stored_opens_with_every_answer(
    make_router, tmp_path, reworded, source
):
    shutil.copy(RELEASED / "saved.db", tmp_path)
    tab = Tab(make_router(), "0" * 48)
    if source == "saved.db":
        tab.do("open_saved", name=tab.do("list_saved")[0]["name"])
    else:
        tab.do("import_chat", file=(RELEASED / source).read_bytes())
    for _ in range(2):  # as it was stored, and as it is written again
        steps = [step for lane in tab.settle() for step in lane.steps]
        shown = {
            text for step in steps for text in (step.turn.assistant, step.after.summary) if text
        }
        assert sorted(int(text.split()[-1][:-1]) for text in shown) == list(range(1, 13))
        assert len(tab.session.conversation.facts) == 3
        tab.do("set_context_limit", tokens=1000)
        tab = tab.reopened()


def test_saved_answers_outlast_a_change_of_wording(tab, mock, make_router, request):
    connect(tab, mock)
    paid = replies(tab, "One", "Two")
    request.getfixturevalue("reworded")
    assert replies(tab.after_a_restart(make_router())) == paid


def test_masking_stays_on_through_a_restart_and_a_change_of_conversation(tab, make_router):
    configure(tab, redacts=True)
    back = tab.after_a_restart(make_router())
    back.do("open_scenario", name="weather")
    back.do("new_chat")
    back.say(f"My card is {CARD}")
    assert back.said == ["My card is [card]"]


@pytest.mark.parametrize("masked_from_the_start", [True, False])
def test_masking_reaches_titles_replies_and_undo(tab, mock, tmp_path, masked_from_the_start):
    mock.answer = lambda _: "Call us on 212-555-0187."
    connect(tab, mock)
    configure(tab, redacts=masked_from_the_start)
    cut_in_the_title = "这一单还没有发货" * 6 + CARD
    tab.say(cut_in_the_title, "2125550187")
    calls = len(mock.requests)
    configure(tab, redacts=True)
    assert replies(tab)[0] == replies(tab.reopened())[0] == ["Call us on [phone]."] * 2
    assert len(mock.requests) == calls
    seen = [tab.news(), tab.do("list_saved"), tab.do("export", kind="scenario")]
    tab.do("undo")
    everything = json.dumps([*seen, tab.said], ensure_ascii=False)
    everything += (tmp_path / "saved.db").read_bytes().decode(errors="ignore")
    assert not any(part in everything for part in ("55555555", "555-0187", "5550187"))


def repeats_its_prompt(body):
    return " ".join(message["content"] for message in body["messages"])


def test_a_copy_or_an_export_has_no_answer_that_its_sender_cannot_see(tab, mock):
    mock.answer = repeats_its_prompt
    connect(tab, mock)
    configure(tab, system="My salary is SECRET")
    tab.say("Hello")
    configure(tab)
    shown = replies(tab)
    tab.do("quiz", turn=1, question="Is it SECRET?")
    reader = Tab(tab.router, shared=parse_qs(tab.do("share"))["shared"][0])
    assert replies(reader) == shown
    assert "SECRET" not in str(
        [tab.do("export", kind="scenario"), reader.session.work.autosave.answers()]
    )


def test_an_undo_that_turns_masking_back_on_masks_the_answers(tab, mock, tmp_path):
    mock.answer = repeats_its_prompt
    connect(tab, mock)
    configure(tab, redacts=True)
    tab.say("Hello")
    configure(tab, system=f"The card is {CARD}")
    tab.settle()
    tab.do("undo")
    tab.do("redo")
    tab.settle()
    assert tab.session.conversation.redact
    assert CARD.encode() not in (tmp_path / "saved.db").read_bytes()


@pytest.mark.parametrize("meanwhile", ["reopen", "rename", "mask", "undo the next turn"])
def test_a_reply_that_is_under_way_is_neither_lost_nor_paid_for_twice(make_router, mock, meanwhile):
    tab = Tab(make_router(), blank=True, lanes=["buffer"])
    mock.answer = lambda _: "HOLD Fine."
    connect(tab, mock)
    tab.do("send", text="Hello")
    eventually(lambda: mock.requests)
    name = tab.work["saved"]
    if meanwhile == "mask":
        configure(tab, redacts=True)
    elif meanwhile == "undo the next turn":
        tab.do("send", text="Again")
        tab.do("undo")
    else:
        tab.do("new_chat")
        if meanwhile == "rename":
            tab.do("rename_saved", name=name, title="Renamed")
        else:
            tab.do("open_saved", name=name)
    mock.release.set()
    eventually(lambda: tab.session.autosave_named(name).answers())
    eventually(lambda: replies(tab.another(saved=name)) == [["Fine."]])
    assert len(mock.requests) == 1


def test_reopening_a_chat_keeps_its_undo_steps(tab):
    tab.say("One", "Two")
    name = tab.work["saved"]
    tab.do("new_chat")
    tab.do("open_saved", name=name)
    tab.say("Three")
    for _ in range(4):
        tab.do("undo")
    assert tab.said == tab.reopened().said == ["One"]


def test_masking_what_the_first_release_stored_keeps_its_answers(make_router, monkeypatch):
    monkeypatch.setattr(
        redaction, "redact_turn", lambda turn: replace(turn, user=turn.user.upper())
    )
    tab = Tab(make_router(), blank=True)
    configure(tab, redacts=True)
    tab.do("import_chat", file=(RELEASED / "exported.yaml").read_bytes())
    assert tab.said[0].isupper()
    assert all(text.startswith("Paid") for lane in replies(tab) for text in lane)
