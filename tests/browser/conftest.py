import pytest
from playwright.sync_api import expect

from tests.server import Server, chromium

expect.set_options(timeout=60_000)

SETTLED = """() => [...document.querySelectorAll('.lane')].every(lane => lane.dataset.turnShown)
    && !document.querySelector('.notice.quiet')"""


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a page in a browser profile of its own. Any script error, and any request to another
    host, fails the test."""
    contexts, faults = [], []

    def guard(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            faults.append(request.url)

    def open_page(url, width=1440, height=900, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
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
    press(page, "Share")
    link = page.locator("dialog pre").inner_text()
    press(page, "Cancel")
    return link


def paste(page, text):
    press(page, "Import")
    page.get_by_label("Or paste it").fill(text)
    press(page.locator("dialog"), "Import")


def export(page, label, folder):
    press(page, "Export")
    with page.expect_download() as download:
        press(page, label)
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def lane(page, number):
    return page.locator(".lane").nth(number - 1)
