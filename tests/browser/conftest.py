import json
import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.app.websites import Quiet, serving
from tests.mock_endpoint import KEY
from tests.server import Server, chromium

# Generous, for a busy machine. Lower it while writing a test, so that failures come quickly.
TIMEOUT = int(os.environ.get("BROWSER_TIMEOUT_MS", "60000"))
expect.set_options(timeout=TIMEOUT)

SETTLED = """() => [...document.querySelectorAll('.lane')].every(lane => lane.dataset.turnShown)
    && !document.querySelector('.notice.quiet')"""


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def ollama():
    """It has no models until a test gives it some."""

    class Ollama(Quiet):
        def do_GET(self):
            self.send_response(200 if self.path == "/api/tags" else 404)
            self.end_headers()
            self.wfile.write(json.dumps({"models": self.server.models}).encode())

    with serving(Ollama) as running:
        running.models = []
        yield running


@pytest.fixture(scope="package")
def server(browser, ollama, tmp_path_factory):
    host = f"127.0.0.1:{ollama.server_port}"
    with Server(tmp_path_factory.mktemp("server"), OLLAMA_HOST=host) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a page in a browser profile of its own. Any script error, and any request to another
    host, fails the test. Motion is reduced, or a first visit would start playing."""
    contexts, faults = [], []

    def guard(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            faults.append(request.url)

    def open_page(url, width=1440, height=900, **options):
        options.setdefault("reduced_motion", "reduce")
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(TIMEOUT)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", guard)
        page.goto(url)
        page.wait_for_selector(".lane")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def settle(page):
    page.wait_for_function(SETTLED)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def choose(scope, menu, item):
    press(scope, menu)
    scope.get_by_role("menuitem", name=item, exact=True).click()


def lane_menu(page, number, item):
    choose(page, f"Menu of lane {number}", item)


def open_tab(page, name):
    page.click(f"#{name}-tab")


def open_scenario(page, name):
    page.click("#scenario")
    page.click(f'[role=menuitem][data-name="{name}"]')
    expect(page.locator("#scenario span")).to_have_attribute("data-scenario", name)


def open_saved(page):
    page.click("#scenario")
    page.get_by_role("menuitem", name="Saved conversations").click()


def add_lane(page, name):
    page.click("#add-lane")
    page.click(f'dialog [data-name="{name}"]')
    expect(page.locator("dialog")).to_have_count(0)


def set_budget(page, tokens):
    choose(page, "More", "Same budget for every lane")
    page.get_by_label("Tokens for each lane").fill(tokens)
    press(page, "Apply")
    expect(page.locator("dialog")).to_have_count(0)


def connect(page, mock):
    press(page, "Use a real model")
    page.get_by_label("Who replies").select_option("other")
    for label, value in [("Address", mock.url), ("Model name", "mock"), ("API key", KEY)]:
        page.get_by_label(label).fill(value)
    press(page, "Apply")
    expect(page.locator("dialog")).to_have_count(0)


def serious_findings(page, within=None):
    violations = Axe().run(page, within).response["violations"]
    return [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]


def at_turn(page, turn, of):
    expect(page.locator(".position")).to_have_text(f"Turn {turn} of {of}")
    expect(page.locator(f'.lane:not([data-turn-shown="{turn}"])')).to_have_count(0)


def say(page, text, turn):
    page.fill("#message", text)
    page.press("#message", "Enter")
    at_turn(page, turn, turn)


def new_chat(page):
    press(page, "New chat")
    expect(page.locator(".position")).to_have_text("Turn 0 of 0")


def link_from(page):
    choose(page, "Share", "Link to this view")
    link = page.locator("dialog pre").inner_text()
    press(page, "Cancel")
    return link


def paste(page, text):
    press(page, "Your own logs")
    page.get_by_label("Or paste it").fill(text)
    press(page.locator("dialog"), "Import")


def export(page, label, folder):
    choose(page, "Share", "Export")
    with page.expect_download() as download:
        press(page, label)
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def lane(page, number):
    return page.locator(".lane").nth(number - 1)
