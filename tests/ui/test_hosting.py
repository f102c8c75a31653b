import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from memories.ui import lane_runner, session_registry
from memories.ui.visitor_limits import reachable_by_others
from tests.mock_endpoint import KEY, mock_endpoint
from tests.ui.conftest import Tab


@pytest.fixture
def visitor(make_router):
    return lambda router=None: Tab(router or make_router(public=True), blank=True, lanes=["buffer"])


def test_a_space_a_share_link_or_an_open_address_is_public(set_env):
    assert not reachable_by_others("127.0.0.1", share=False)
    assert reachable_by_others("0.0.0.0", share=False)
    assert reachable_by_others("localhost", share=True)
    set_env("SPACE_ID", "someone/playground")
    assert reachable_by_others("127.0.0.1", share=False)


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "class.example"},
        {"host": "localhost", "x-forwarded-for": "a"},
        {"host": "localhost", "origin": "https://a.example"},
    ],
)
def test_a_request_through_a_proxy_is_public_even_on_loopback(make_router, headers):
    assert Tab(make_router(), headers=headers).config["public"]


def test_a_visitor_cannot_choose_an_address(visitor, mock):
    for provider in ("other", "ollama", "host"):
        reply = visitor().ask("connect", provider=provider, base_url=mock.url, name="m")
        assert "listed endpoints" in reply["error"]


def test_a_listed_endpoint_is_used_whatever_address_is_sent(visitor, mock, set_env):
    set_env("MEMORIES_ENDPOINTS", mock.url)
    set_env("OPENAI_API_KEY", "the-hosts-key")
    with mock_endpoint() as elsewhere:
        tab = visitor()
        tab.do("connect", provider="listed-1", base_url=elsewhere.url, name="m", key=KEY)
        tab.say("Hello")
        assert (mock.keys, elsewhere.keys) == ([KEY], [])


def test_the_hosts_key_goes_only_to_the_hosts_model_and_under_both_caps(visitor, mock, set_env):
    settings = {
        "HOST_MODEL": "small",
        "HOST_URL": mock.url,
        "VISITOR_TOKENS": "1000",
        "TOTAL_TOKENS": "1500",
    }
    for name, value in settings.items():
        set_env(f"MEMORIES_{name}", value)
    set_env("OPENAI_API_KEY", KEY)
    first = visitor()
    second = visitor(first.router)
    with mock_endpoint() as elsewhere:
        for tab in (first, second):
            tab.do("connect", provider="host", base_url=elsewhere.url, name="dearest")
        assert "your allowance" in str(first.say("a", "b", "c")[0].steps[2].error)
        assert "Today's allowance" in str(second.say("d", "e")[0].steps[1].error)
        assert not elsewhere.requests
    assert [request["model"] for request in mock.requests] == ["small"] * 3


def test_size_and_rate_are_bounded(visitor):
    tab = visitor()
    assert "limit of 20,000" in tab.ask("send", text="x" * 20_001)["error"]
    assert "limit of 10,000" in tab.ask("import_chat", file=b"hi there\n" * 10_001)["error"]
    assert any("too much at once" in tab.ask("stop").get("error", "") for _ in range(300))
    assert "result" in visitor(tab.router).ask("send", text="The others carry on.")


def test_an_idle_session_is_freed_with_its_key(make_router, mock):
    tab = Tab(make_router(), blank=True)
    tab.do("connect", provider="other", base_url=mock.url, name="m", key=KEY)
    tab.session.last_seen -= session_registry.IDLE_SECONDS + 1
    tab.router.sessions.clean_up()
    assert (tab.router.sessions.all(), tab.session.connection.endpoint) == ([], None)
    assert tab.ask("stop") == {"gone": True}


def test_a_full_server_refuses_newcomers_and_drops_nobody_who_is_active(visitor, monkeypatch):
    monkeypatch.setattr(session_registry, "MOST_SESSIONS", 1)
    tab = visitor()
    with pytest.raises(AssertionError, match="playground is full"):
        visitor(tab.router)
    assert len(tab.say("Still here")[0].steps) == 1


def test_long_jobs_share_one_thread_and_a_short_job_does_not_wait_for_it(monkeypatch):
    def threads_used():
        return list(lane_runner.paced(threading.current_thread() for _ in range(5)))

    assert threads_used() == [threading.current_thread()] * 5
    monkeypatch.setattr(lane_runner, "FREE_SECONDS", -1)
    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(threads_used) for _ in range(4)]
    later_steps = [thread for job in jobs for thread in job.result()[1:]]
    assert (len(later_steps), len(set(later_steps))) == (16, 1)
