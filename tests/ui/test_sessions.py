import json

import pytest

from memories.teaching import scenarios
from tests.mock_endpoint import KEY
from tests.stores.servers import redis_server
from tests.support import eventually, free_port
from tests.ui.conftest import Tab


def connect(tab, mock, key=KEY):
    tab.do("connect", provider="other", base_url=mock.url, name="mock", key=key)


def results(tab):
    tab.settle()
    lanes = json.loads(tab.do("export", kind="json")["text"])["lanes"]
    return [(lane["memory"], lane["steps"], lane["facts"]) for lane in lanes]


def test_a_key_in_the_environment_alone_spends_nothing(make_router, mock, set_env):
    set_env("OPENAI_API_KEY", KEY)
    set_env("OPENAI_BASE_URL", mock.url)
    tab = Tab(make_router())
    tab.say("What's my name?")
    assert not mock.requests
    assert "host" not in tab.config["providers"]


def test_a_long_paid_replay_asks_first_and_can_be_stopped(tab, mock):
    tab.say(*(f"Line {number}" for number in range(15)))
    mock.answer = lambda _: "HOLD Fine."
    connect(tab, mock)
    assert 40 < tab.news()["parts"]["status"]["calls_asked"] <= 60
    assert not mock.requests
    tab.do("approve")
    eventually(lambda: mock.requests)
    tab.do("stop")
    mock.release.set()
    assert all(len(lane.steps) <= 1 for lane in tab.settle())
    assert len(mock.requests) <= 2


def test_a_failed_reply_is_retried_and_nothing_is_paid_twice(tab, mock):
    connect(tab, mock)
    tab.say("One")
    working, mock.answer = mock.answer, lambda _: (429, "slow down")
    assert all("429" in str(lane.steps[1].error) for lane in tab.say("Two"))
    mock.answer, mock.requests[:] = working, []
    tab.do("retry")
    assert not any(step.error for lane in tab.settle() for step in lane.steps)
    assert all("Two" in str(request) for request in mock.requests)


def test_paid_answers_come_back_after_a_restart_and_through_an_export_with_no_calls(
    tab, mock, make_router
):
    connect(tab, mock)
    tab.say("My name is Ada.", "What's my name?")
    before, calls = results(tab), len(mock.requests)
    restarted = Tab(make_router(), tab.identity["visitor"], saved=tab.work["saved"])
    stranger = Tab(make_router())
    stranger.do("import_chat", file=tab.do("export", kind="scenario")["text"].encode())
    assert results(restarted) == results(stranger) == before
    connect(restarted, mock)
    restarted.settle()
    assert len(mock.requests) == calls


def test_a_key_reaches_no_log_disk_link_export_or_other_visitor(tab, mock, tmp_path, caplog):
    caplog.set_level("INFO")
    connect(tab, mock)
    tab.say("Hello")
    mock.key = "changed"  # its refusal quotes the key
    tab.say("Hello again")
    shown = [
        tab.news(),
        tab.ask("connect", provider="x", key=KEY, temperature="hot"),
        tab.ask("connect", key=KEY),
    ]
    shown += [
        tab.do("export", kind=kind) for kind in ("scenario", "messages", "report", "json", "csv")
    ]
    assert KEY not in json.dumps(shown) + caplog.text
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.iterdir())

    mock.key, other = KEY, Tab(tab.router, blank=True, lanes=["buffer"])
    connect(other, mock, key="")
    assert "refused the key" in str(other.say("Hello")[0].steps[0].error)  # no shared cache answers


def test_a_key_does_not_follow_a_change_of_address(tab, mock):
    connect(tab, mock)
    tab.do("connect", provider="other", base_url=mock.url + "/elsewhere", name="mock")
    tab.say("Hello")
    assert set(mock.keys) == {"none"}


def test_a_visitor_manages_their_own_conversations_and_reaches_no_others(tab):
    tab.say("My secret")
    [saved] = tab.do("list_saved")
    stranger = Tab(tab.router)
    stranger.do("delete_saved", name=saved["name"])
    assert stranger.do("list_saved") == []
    assert "error" in stranger.ask("open_saved", name=saved["name"])
    stranger.identity["session"] = tab.identity["session"]
    assert stranger.ask("export", kind="scenario") == {"gone": True}

    tab.another().do("rename_saved", name=saved["name"], title="Renamed")
    assert [each["title"] for each in tab.do("list_saved")] == ["Renamed"]
    tab.do("delete_saved", name=saved["name"])
    assert tab.do("list_saved") == tab.said == []


def test_two_tabs_do_not_overwrite_each_other(tab):
    tab.say("First")
    other = tab.another(saved=tab.work["saved"])
    other.say("From the other tab")
    assert "Another tab" in tab.ask("undo")["error"]
    tab.say("From this tab")
    assert tab.another(saved=tab.work["saved"]).said == [
        "First",
        "From the other tab",
        "From this tab",
    ]


def test_the_page_works_while_the_store_is_down_and_then_catches_up(make_router, tmp_path):
    port = free_port()
    with redis_server(tmp_path, port) as url:
        tab = Tab(make_router(url=url), blank=True)
        tab.say("Before")
    assert len(tab.say("During", "Still")[0].steps) == 3
    assert tab.session.work.autosave.behind
    with redis_server(tmp_path, port):
        tab.router.sessions.clean_up()
        assert not tab.news()["parts"]["status"]["unsaved"]
        assert tab.another(saved=tab.work["saved"]).said == ["Before", "During", "Still"]


def test_redaction_leaves_nothing_in_any_lane_export_or_store(tab, tmp_path):
    tab.say("My phone is 415-555-0134 and my order is 48213.")
    tab.do("configure", system="", notes="", toolkit="", redacts=True)
    tab.say("My email is ada@example.com.")
    everything = json.dumps(
        [tab.news(), *(tab.do("export", kind=kind) for kind in ("scenario", "json", "report"))]
    )
    everything += (tmp_path / "saved.db").read_bytes().decode(errors="ignore")
    assert "48213" in everything
    assert "555-0134" not in everything
    assert "ada@" not in everything


def test_a_fact_follows_its_turn_through_edits_or_is_flagged(tab):
    tab.say("Hello there", "I live in Porto.")
    tab.do("track", question="Where do I live?", answers=["Porto"], turn=2)
    tab.do("delete_turn", number=1, of=2)
    tab.do("edit_turn", number=1, user="I live in Rome.", assistant="")
    [fact] = tab.news()["parts"]["facts"]
    assert (fact["answer"], fact["turn"], fact["misplaced"]) == ("Rome", 1, False)
    tab.do("edit_turn", number=1, user="Nice weather.", assistant="")
    assert tab.news()["parts"]["facts"][0]["misplaced"]


def test_nothing_is_invented_for_a_chat_with_no_facts(tab):
    tab.say("i'm a teacher", "i'm a night owl", "here is my code below:\n```\nx = 1\n```")
    parts = tab.news()["parts"]
    assert parts["facts"] == []
    assert {"i'm a teacher", "i'm a night owl"} <= {row["text"] for row in parts["sources"]}


def test_a_pointed_turn_is_saved_and_follows_a_deletion(tab):
    tab.say("Hello", "The thing is under the mat.", "Nice day", "so where did it go")
    tab.do("point", number=4, answered_in=2)
    tab.do("delete_turn", number=1, of=4)
    buffer, window, _ = (lane.steps[-1].reply for lane in tab.reopened().settle())
    assert (buffer.quote, window.outcome) == ("The thing is under the mat.", "forgotten")
    assert "error" in tab.ask("point", number=2, answered_in=2)


def test_a_bad_import_leaves_the_conversation_untouched(tab):
    tab.say("Mine")
    assert "line 1" in tab.ask("import_chat", file=b'{"messages": [')["error"]
    assert tab.said == ["Mine"]


def test_one_budget_applies_to_every_lane_that_takes_one_and_can_be_lifted(tab):
    tab.do("set_budget", tokens=30)
    assert [lane.settings.get("max_tokens") for lane in tab.settle()] == [None, 30, 30]
    tab.do("set_budget", tokens=None)
    assert [lane.settings.get("max_tokens") for lane in tab.settle()] == [None, None, 120]


def test_there_are_at_most_eight_lanes(tab):
    for _ in range(5):
        tab.do("add_lane", memory="buffer")
    assert "limit of 8" in tab.ask("add_lane", memory="buffer")["error"]


def test_jumping_ahead_expires_turns(make_router):
    tab = Tab(make_router(), lanes=["expiring:days=3"])
    tab.do("jump_ahead", days=4)
    assert len(tab.settle()[0].steps[-1].after.kept) == 1


def test_a_broken_link_still_opens_a_page(make_router):
    tab = Tab(make_router(), scenario="../../x")
    assert "no file or bundled scenario" in tab.config["problem"]
    assert tab.work["scenario"] == scenarios.names()[0]


def test_what_is_sent_grows_in_step_with_the_turns(make_router):
    def size(turns):
        tab = Tab(
            make_router(), blank=True, lanes=["buffer", "keyword:words=line", "summary_buffer"]
        )
        tab.do(
            "import_chat", file="\n".join(f"Line {n} of the log." for n in range(turns)).encode()
        )
        return len(json.dumps(tab.news()))

    assert size(2000) < 12 * size(200)


def test_masking_keeps_paid_answers_that_it_does_not_touch(tab, mock):
    connect(tab, mock)
    tab.say("One", "Two")
    calls = len(mock.requests)
    tab.do("configure", system="", notes="", toolkit="", redacts=True)
    tab.settle()
    assert all(step.reply.model for step in tab.reopened().settle()[0].steps)
    assert len(mock.requests) == calls


@pytest.mark.parametrize("deleting", ["the turn", "the conversation"])
def test_a_late_reply_does_not_bring_back_what_was_deleted(tab, mock, tmp_path, deleting):
    connect(tab, mock)
    tab.say("First")
    mock.answer, calls = lambda _: "HOLD You said SECRET", len(mock.requests)
    tab.do("send", text="SECRET")
    eventually(lambda: len(mock.requests) > calls)
    lanes, name = tab.session.comparison.lanes, tab.work["saved"]
    if deleting == "the turn":
        tab.do("delete_turn", number=2, of=2)
    else:
        tab.do("new_chat")
        tab.do("delete_saved", name=name)
    mock.release.set()
    eventually(lambda: not any(lane.streaming for lane in lanes))
    tab.settle()
    assert b"SECRET" not in (tmp_path / "saved.db").read_bytes()


def test_a_stale_settings_form_does_not_undo_another_tabs(tab):
    tab.say("Hello")
    tab.reopened().do("configure", system="", notes="Ours", toolkit="", redacts=True)
    assert (
        "Another tab"
        in tab.ask("configure", system="Hi", notes="", toolkit="", redacts=False)["error"]
    )


def test_the_estimate_allows_for_a_models_longer_replies(make_router, mock):
    tab = Tab(
        make_router(), blank=True, lanes=["buffer", "token_buffer:max_tokens=400", "summary_buffer"]
    )
    tab.say(*(f"Line {number}" for number in range(14)))
    connect(tab, mock)
    assert tab.session.runner.calls_to_approve > 30


def test_a_paid_replay_that_nobody_watches_pauses(tab, mock):
    mock.answer = lambda _: "HOLD Fine."
    connect(tab, mock)
    tab.do("send", text="Hello")
    tab.session.last_seen -= 60
    tab.router.sessions.clean_up()
    mock.release.set()
    assert tab.session.runner.paused


def test_paid_answers_on_a_bundled_scenario_are_saved(tab, mock):
    connect(tab, mock)
    tab.do("open_scenario", name=scenarios.names()[0])
    tab.do("approve")
    tab.settle()
    assert tab.reopened().settle()[0].steps[-1].reply.model == "mock"
