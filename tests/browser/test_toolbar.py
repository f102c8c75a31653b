"""The list of memories, the docs, sharing, and the page in Chinese."""

import io
import re

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from memories.export.report import DESCRIPTION, PREVIEW, TITLE
from memories.phrases import say
from memories.strategies import REGISTRY
from memories.ui.page_texts import lane_title
from tests.browser.conftest import choose, press, settle

BUILT_IN = {
    name: each for name, each in REGISTRY.items() if each.__module__.startswith("memories.")
}
# Every text and label, but for code. A setting's label ends with its name in code.
LABELS = """root => [root, ...root.querySelectorAll(':not(code, style, script)')].flatMap(node => [
    ...[...node.childNodes].filter(child => child.nodeType === Node.TEXT_NODE)
        .map(child => child.data.replace(/ · \\w+$/, '')),
    ...['aria-label', 'title', 'placeholder'].map(name => node.getAttribute(name) ?? ''),
])"""


def chinese(english, **values):
    return say(english, **values).render("zh")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_memories_are_listed_in_groups_each_with_a_plain_name_and_a_line(
    server, visit, language
):
    page = visit(f"{server.url}?lane=buffer&lang={language}")
    page.click("#add-lane")
    listed = page.locator(".memories button").evaluate_all("""all => all.map(button => [
        button.dataset.name,
        [button.parentElement.firstChild, ...button.querySelectorAll('b, .note')].map(node => node.textContent),
    ])""")
    assert dict(listed) == {
        name: [
            say(each.guide.group).render(language),
            lane_title(each, each.Settings().model_dump(), language),
            say(each.guide.how).render(language),
        ]
        for name, each in BUILT_IN.items()
    }
    groups = page.locator(".memories h3").all_text_contents()
    assert len(groups) == len(set(groups)) > 2


def test_the_chinese_page_has_no_english_labels(server, visit):
    def english(selector):
        labels = page.locator(selector).evaluate(LABELS)
        return {
            label
            for label in labels
            if label.partition(":")[0] not in BUILT_IN
            and re.search(r"[A-Za-z]{3}", label)
            and (not re.search(r"[\u4e00-\u9fff]", label) or re.search("User|Assistant", label))
        } - {"Memory Playground", "English", "token"}

    page = visit(server.url, locale="zh-CN")
    settle(page)
    for tab in ("cost", "sweep", "map"):
        page.click(f"#{tab}-tab")
    assert english("#playground") == set()
    lane_menu = chinese("Menu of lane {number}", number=3)
    for open_it in (
        lambda: page.click("#scenario"),
        lambda: page.click("#lessons"),
        lambda: page.click("#add-lane"),
        lambda: page.locator("button.size").nth(2).click(),
        lambda: page.locator("button.size").nth(3).click(),
        lambda: page.locator("button.why").first.click(),
        lambda: page.locator(".conversation .row").first.click(),
        lambda: press(page, chinese("Your own logs")),
        lambda: choose(page, lane_menu, chinese("Settings")),
        lambda: choose(page, chinese("Share"), chinese("Export")),
        lambda: choose(page, chinese("More"), chinese("The whole conversation")),
        lambda: choose(page, chinese("More"), chinese("System prompt, notes and masking")),
    ):
        open_it()
        opened = ".menu:popover-open, dialog"
        assert english(opened) == set()
        page.keyboard.press("Escape")
        expect(page.locator(opened)).to_have_count(0)


def test_the_docs_open_in_a_dialog_and_their_links_stay_in_it(server, visit):
    page = visit(server.url + "?lane=buffer")
    press(page, "Docs")
    heading = page.locator("dialog .manual h1")
    before = heading.inner_text()
    link = page.locator('.manual nav a[href="manual-storage.html"]')
    title = link.inner_text()
    link.click()
    expect(heading).to_have_text(title)
    assert title != before
    assert page.url == server.url


def test_the_stage_and_the_map_are_saved_as_pictures(server, visit):
    page = visit(server.url)
    settle(page)
    # Each has one colour that only the real drawing holds: "Forgotten", and a kept cell.
    for name, telltale in [("stage", '[data-outcome="forgotten"]'), ("map", ".cell.kept")]:
        with page.expect_download() as download:
            choose(page, "Share", f"Picture of the {name} (PNG)")
        assert download.value.suggested_filename == f"{name}.png"
        colour = page.locator(telltale).first.evaluate("n => getComputedStyle(n).backgroundColor")
        with Image.open(download.value.path()) as picture:
            assert picture.format == "PNG"
            assert picture.width > 2 * 1300
            pixels = picture.width * picture.height
            counts = {rgb: count for count, rgb in picture.convert("RGB").getcolors(pixels)}
        assert counts.get(tuple(map(int, re.findall(r"\d+", colour))), 0) > pixels / 200


def test_a_crawler_finds_our_title_description_and_picture_and_none_of_gradios(server):
    html = httpx.get(server.url).text
    tags = re.findall(r'<meta\s+(?:property|name)="((?:og|twitter):\w+)"\s+content="([^"]*)"', html)
    assert sorted(tags) == [
        ("og:description", DESCRIPTION),
        ("og:image", server.url + PREVIEW.name),
        ("og:title", TITLE),
        ("og:type", "website"),
        ("twitter:card", "summary_large_image"),
    ]
    served = httpx.get(dict(tags)["og:image"])
    assert served.headers["content-type"] == "image/png"
    with Image.open(io.BytesIO(served.content)) as picture:
        assert picture.width >= 1200
