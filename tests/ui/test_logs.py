"""The file that a session keeps, and runs over all its chats."""

import json
from dataclasses import replace

import pytest

from memories.comparison.lane_choice import AGENT_LANES
from memories.pricing import Pricing
from memories.ui import session_registry
from tests.agent_logs import UNREADABLE, log, write
from tests.support import eventually
from tests.ui.conftest import Tab


@pytest.fixture
def file(tmp_path):
    logs = [log(seed, "Mail sam@example.com.") for seed in range(3)]
    return write(tmp_path, [*logs, UNREADABLE]).read_bytes()


def compared(tab, **arguments):
    tab.do("run_all", run="compare", **arguments)
    eventually(lambda: not tab.session.logs.busy)
    return tab.news()["parts"]["logs"]["compare"]


def test_the_file_is_one_sessions_own_and_is_not_saved(make_router, file):
    tab = Tab(router := make_router(public=True))
    assert tab.do("import_chat", file=file) == {"chats": 4}
    result = compared(tab)
    assert (result["chats"], tuple(lane["memory"] for lane in result["lanes"])) == (3, AGENT_LANES)
    assert not router.services.store.heads(tab.identity["visitor"])
    assert "no longer kept" in Tab(router).ask("list_chats")["error"]
    assert "wizard" in tab.ask("pick_chat", number=4)["error"]
    tab.begin(resumes=tab.identity["session"])
    assert [chat["number"] for chat in tab.do("list_chats")] == [1, 2, 3, 4]
    tab.do("forget_file")
    assert tab.news()["parts"]["logs"] is None
    assert "no longer kept" in tab.ask("pick_chat", number=1)["error"]


def test_a_run_takes_the_pages_lanes_and_prices_and_a_chat_opens_with_them(tab, file):
    tab.session.change(lanes=("window:k=1",), pricing=Pricing(caching=False))
    tab.do("import_chat", file=file)
    [lane] = compared(tab, numbers=[3, 1, 1])["lanes"]
    assert (lane["memory"], lane["chats"], lane["score"]["cached_tokens"]) == ("window:k=1", 2, 0)
    tab.session.change(lanes=("buffer",), pricing=Pricing())
    for number in (1, 3, 1, 1):
        tab.do("pick_chat", number=number, as_compared=True)
        opened = tab.session.conversation
        assert f"customer_{number - 1}" in opened.turns[0].user
        assert (opened.lanes, opened.pricing.caching) == (("window:k=1",), False)
    assert len(tab.router.services.store.heads(tab.identity["visitor"])) == 2


@pytest.mark.parametrize("masked_first", [True, False])
def test_masking_reaches_the_file_and_its_results(tab, file, masked_first):
    tab.session.change(redact=masked_first)
    tab.do("import_chat", file=file)
    assert ("sam@example.com" in json.dumps(compared(tab))) != masked_first
    tab.session.change(redact=True)
    seen = [tab.news(), tab.do("list_chats"), compared(tab), tab.session.logs.kept().read(2)]
    assert "sam@example.com" not in str(seen)


def test_public_limits_count_the_chats_together(make_router, file):
    tab = Tab(make_router(public=True))
    tab.session.policy = replace(tab.session.policy, turns=12, sweep_turns=3)
    tab.do("import_chat", file=file)
    assert "limit of 12" in tab.ask("run_all", run="compare")["error"]
    assert "limit of 3" in tab.ask("run_all", run="sweep", numbers=[1])["error"]
    assert compared(tab, numbers=[1])["chats"] == 1


def test_a_file_gives_way_only_once_it_has_lain_unused(make_router, file, monkeypatch):
    monkeypatch.setattr(session_registry, "MOST_UPLOADED_BYTES", 1)
    first, second = Tab(router := make_router(public=True)), Tab(router)
    first.do("import_chat", file=file)
    assert "is full" in second.ask("import_chat", file=file)["error"]
    first.session.logs.kept().last_used -= 301
    second.do("import_chat", file=file)
    assert "no longer kept" in first.ask("list_chats")["error"]


def test_stop_leaves_no_totals(tab, file):
    tab.do("import_chat", file=file)
    tab.do("run_all", run="sweep")
    job = tab.session.logs.jobs["sweep"]
    tab.do("stop_all")
    eventually(lambda: not job.busy)
    assert "sweep" not in tab.news()["parts"]["logs"]
