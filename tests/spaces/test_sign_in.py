"""The app, started as a Space from exactly the files that the mock Hub received."""

import base64
import html
import re
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import requests
from gradio import oauth
from playwright.sync_api import expect

from memories.ui import sign_in
from tests.benchmarks.classroom import Visitor
from tests.browser.conftest import TIMEOUT, press, say
from tests.mock_endpoint import mock_endpoint
from tests.server import Server, chromium
from tests.spaces.conftest import hub_in_force
from tests.spaces.mock_openid import CLIENT, SCOPES, SECRET, mock_openid
from tests.spaces.space_proxy import framing_page, https_proxy
from tests.support import eventually

# No setting can send a token elsewhere, so the address is replaced before app.py runs.
LAUNCHER = """
import dataclasses, memories, runpy
from memories.models.endpoint import PROVIDERS
PROVIDERS["huggingface"] = dataclasses.replace(PROVIDERS["huggingface"], base_url={url!r})
print(memories.__file__, PROVIDERS["huggingface"].base_url, flush=True)
runpy.run_path("app.py", run_name="__main__")
"""
SAME_ORIGIN = {"Sec-Fetch-Site": "same-origin"}


@pytest.fixture(scope="module")
def running_space(tmp_path_factory, counter):
    folder, files = tmp_path_factory.mktemp("space"), tmp_path_factory.mktemp("files")
    with hub_in_force(folder) as hub:
        assert hub.deploy("ada/playground", "--yes") == 0
    for name, content in hub.spaces["ada/playground"].files.items():
        (files / name).parent.mkdir(parents=True, exist_ok=True)
        (files / name).write_bytes(content)
    with ExitStack() as stack:
        mocks = mock_openid(), mock_endpoint(None), mock_endpoint(None), https_proxy(folder)
        provider, inference, listed, proxy = map(stack.enter_context, mocks)
        variables = {
            "SYSTEM": "spaces",
            "SPACE_ID": "ada/playground",
            "SPACE_HOST": proxy.url.removeprefix("https://"),
            "OAUTH_CLIENT_ID": CLIENT,
            "OAUTH_CLIENT_SECRET": SECRET,
            "OAUTH_SCOPES": SCOPES,
            "OPENID_PROVIDER_URL": provider.url,
            "HF_ENDPOINT": hub.url,
            "HF_HUB_OFFLINE": "1",
            "MEMORIES_ENDPOINTS": listed.url,
        }
        command = [sys.executable, "-c", LAUNCHER.format(url=inference.url)]
        server = stack.enter_context(Server(folder, command=command, cwd=files, **variables))
        assert f"{files}/memories/__init__.py {inference.url}" in server.log.read_text()
        proxy.app_port = server.port
        yield SimpleNamespace(
            server=server, provider=provider, inference=inference, listed=listed, proxy=proxy
        )


@pytest.fixture
def space(running_space):
    running_space.provider.overrides = {}
    running_space.inference.answer = lambda _: "Hello from the provider."
    running_space.inference.keys.clear()
    yield running_space
    folder = running_space.server.log.parent
    written = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    sent = b"".join(running_space.proxy.sent)
    cookies = b"".join(map(base64.b64decode, re.findall(rb"session=([\w+/=]+)\.", sent)))
    assert b"hf_oauth_" not in written + sent + cookies


class Guest(Visitor):
    def __init__(self, space, **identity):
        self.space = space
        super().__init__(space.server)
        self.http.close()
        self.http = requests
        self.identity |= identity
        work = {"blank": True, "settings": {"lanes": ["buffer"]}}
        self.identity["session"], self.place = self.act("begin", work=work)["session"], {}

    def start(self, headers=SAME_ORIGIN, **query):
        query = {"account": self.act("account")["id"]} | query
        address = self.space.server.url + "login/huggingface"
        return requests.get(address, query, headers=headers, allow_redirects=False)

    def sign_in(self, answer="Authorize", with_cookie=True, **query):
        started = self.start(**query)
        assert started.headers["Location"].startswith(self.space.provider.url)
        link = re.search(f'"([^"]+)">{answer}', requests.get(started.headers["Location"]).text)[1]
        assert link.startswith(f"{self.space.proxy.url}/login/callback?")
        address = html.unescape(link).replace(self.space.proxy.url + "/", self.space.server.url)
        cookies = started.cookies.get_dict() if with_cookie else None
        finished = requests.get(address, cookies=cookies, allow_redirects=False)
        assert "hf_oauth_" not in finished.text and not finished.cookies
        return finished

    def connect(self, **arguments):
        self.act("connect", provider="account", name="m", **arguments)

    def outcome(self, action="send", **arguments):
        """All that the page is told afterwards."""
        self.act(action, **arguments)
        request = self.address | {"fn_name": "watch", "data": self.identity}
        eventually(lambda: time.sleep(0.1) or not self.post(json=request)["more"])
        return str(self.post(json=request))


def test_a_visitor_signs_in_from_the_frame_uses_a_model_and_signs_out(space):
    with chromium() as browser, framing_page(space.proxy.url) as outer:
        context = browser.new_context(
            viewport={"width": 1340, "height": 880},
            ignore_https_errors=True,
            reduced_motion="reduce",
        )
        context.set_default_timeout(TIMEOUT)
        # On a Space, Gradio's own page asks the Hub and a CDN for things.
        context.route(re.compile(r"^https?://(?!(127\.0\.0\.1|localhost):)"), lambda r: r.abort())
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(outer.url.replace("127.0.0.1", "localhost"))
        frame = page.frames[1]
        frame.goto(space.proxy.url + "/?blank&lane=buffer")
        say(frame, "My name is Priya.", 1)
        frame.fill("#message", "What is my name?")
        press(frame, "Use a real model")
        with context.expect_page() as opened:
            frame.get_by_role("link", name="Sign in with Hugging Face").click()
        opened.value.get_by_text("Authorize").click()
        expect(frame.get_by_text("Signed in as ada.")).to_be_visible()
        eventually(lambda: frame.wait_for_timeout(20) or opened.value.is_closed())
        press(frame, "Use openai/gpt-oss-20b")
        expect(frame.locator("dialog")).to_have_count(0)
        frame.press("#message", "Enter")
        eventually(lambda: "What is my name?" in str(space.inference.requests[-1:]))
        expect(frame.locator(".lane")).to_contain_text("Hello from the provider.")
        assert "My name is Priya." in str(space.inference.requests[-1])
        assert set(space.inference.keys) == {space.provider.tokens[-1]}
        assert [each["name"] for each in context.cookies()] == []

        frame.click("#model")
        expect(frame.get_by_label("Model name")).to_have_value("openai/gpt-oss-20b")
        expect(frame.get_by_label("API key")).to_have_count(0)
        press(frame, "Sign out")
        expect(frame.get_by_role("link", name="Sign in with Hugging Face")).to_be_visible()
        press(frame, "Cancel")
        calls = len(space.inference.keys)
        say(frame, "Thank you.", 3)
        expect(frame.locator("#notices")).to_contain_text("is not connected")
        assert (len(space.inference.keys), faults) == (calls, [])


def test_the_token_serves_only_its_visitor_and_only_at_the_inference_address(space):
    guest, other = Guest(space), Guest(space)
    guest.sign_in()
    with pytest.raises(AssertionError, match="not signed in"):
        other.connect()
    guest.connect(base_url=space.listed.url)
    assert "Hello from the provider." in guest.outcome(text="Hi")
    exported = guest.act("export", kind="scenario")
    assert "Hello from the provider." in str(exported) and "hf_oauth_" not in str(exported)
    guest.act("connect", provider="listed-1", name="m")
    guest.outcome(text="Hi again")
    assert set(space.inference.keys) == {space.provider.tokens[-1]}
    assert set(space.listed.keys) == {"none"}


def test_signing_out_in_one_tab_stops_the_others(space):
    guest = Guest(space)
    guest.sign_in()
    guest.connect()
    space.inference.answer = lambda _: "A long HOLD reply"
    guest.act("send", text="Hi")
    eventually(lambda: space.inference.keys)
    Guest(space, visitor=guest.identity["visitor"]).act("sign_out")
    assert "not signed in" in guest.outcome(text="Hi again")
    assert len(space.inference.keys) == 1


def test_an_expired_token_is_not_sent_and_a_new_sign_in_goes_on(space):
    guest = Guest(space)
    guest.sign_in()
    guest.connect()
    space.provider.overrides = {"expires_at": int(time.time()) - 1}
    guest.sign_in()
    assert "has expired" in guest.outcome(text="Hi") and space.inference.keys == []
    space.provider.overrides = {}
    guest.sign_in()
    assert "Hello from the provider." in guest.outcome("retry")


@pytest.mark.parametrize(
    ("status", "words", "shown", "name"),
    [
        (401, "Invalid credentials", "Sign in again", None),
        (402, "You have depleted your monthly included credits", "no inference credit", "ada"),
        (400, "Bad request from", "Bad request from [key]", "ada"),
    ],
)
def test_a_refusal_is_explained_without_the_token(space, status, words, shown, name):
    guest = Guest(space)
    guest.sign_in()
    guest.connect()
    space.inference.answer = lambda _: (status, f"{words} {space.provider.tokens[-1]}")
    told = guest.outcome(text="Hi")
    assert shown in told and "hf_oauth_" not in told
    assert guest.act("account")["name"] == name


def test_a_sign_in_starts_only_from_the_page_itself(space):
    guest = Guest(space)
    for headers in [
        {},
        *({"Sec-Fetch-Site": site} for site in ("cross-site", "same-site", "none")),
    ]:
        assert guest.start(headers).status_code == 403
    assert guest.start(account="x" * 5000).status_code == 403


def test_a_sign_in_that_is_denied_incomplete_or_from_another_browser_is_not_kept(space):
    guest = Guest(space)
    assert "cancelled" in guest.sign_in("Deny").text
    assert 'lang="zh"' in guest.sign_in("Deny", lang="zh").text
    assert guest.sign_in(with_cookie=False).status_code == 400
    space.provider.overrides = {"scope": "openid profile"}
    assert "did not allow" in guest.sign_in().text
    assert guest.act("account")["name"] is None


def test_no_route_redirects_where_it_is_told_and_the_shut_ones_stay_shut(space):
    target = {"_target_url": space.listed.url}
    assert Guest(space).sign_in(**target).status_code == 200
    shut = {"logout": 404, "logout/": 404, "login/callback": 400, "gradio_api/file=app.py": 404}
    for path, status in shut.items():
        response = requests.get(space.server.url + path, target, allow_redirects=False)
        assert response.status_code == status, path
    for path in ("login", "login/callback", "gradio_api/upload"):
        assert requests.post(space.server.url + path, "x").status_code == 404


@pytest.mark.parametrize("lacking", [None, "SYSTEM", "OAUTH_CLIENT_SECRET", "OAUTH_SCOPES"])
def test_it_is_offered_only_on_a_space_that_has_oauth_with_inference(monkeypatch, lacking):
    monkeypatch.setenv("SYSTEM", "" if lacking == "SYSTEM" else "spaces")
    monkeypatch.setenv("SPACE_ID", "ada/playground")
    for name in ("OAUTH_CLIENT_ID", "OAUTH_CLIENT_SECRET", "OPENID_PROVIDER_URL"):
        monkeypatch.setattr(oauth, name, None if name == lacking else "set")
    monkeypatch.setattr(oauth, "OAUTH_SCOPES", "openid" if lacking == "OAUTH_SCOPES" else SCOPES)
    assert sign_in.is_configured() == (lacking is None)
