"""Every size of screen, both themes, and the keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import (
    at_turn,
    choose,
    connect,
    lane,
    press,
    say,
    serious_findings,
    settle,
)

SCREENS = [(1440, 900), (1366, 768), (1280, 720), (1024, 768)]
# What is off the screen, sticks out of the stage, or does not show all of its text.
FAULTS = """() => {
    const all = selector => [...document.querySelectorAll(selector)].filter(node => node.checkVisibility());
    const stage = document.querySelector('.stage').getBoundingClientRect();
    const outside = (node, {right, bottom}) => {
        const box = node.getBoundingClientRect();
        return box.left < 0 || box.top < 0 || box.right > right + 1 || box.bottom > bottom + 1;
    };
    const isCut = node => node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 2;
    return [
        ...all('.headline, .lesson, .stage, #timeline, #message')
            .filter(node => outside(node, {right: innerWidth, bottom: innerHeight})),
        ...all('.lane, .lane .outcome, #current').filter(node => outside(node, stage)),
        ...all('.lane h3, .lane .answer, .lesson .option').filter(isCut),
    ].map(node => node.outerHTML.slice(0, 160));
}"""


def faults_on_each_screen(page):
    faults = {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".headline:visible, .lesson:visible")).to_have_count(1)
        expect(page.locator(".lane .answer:visible")).to_have_count(4)
        if found := page.evaluate(FAULTS):
            faults[width] = found
    return faults


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_opening_chat_fits_each_screen(server, visit, language):
    page = visit(f"{server.url}?lang={language}")
    settle(page)
    assert faults_on_each_screen(page) == {}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_lesson_with_four_lanes_fits_each_screen_before_and_after_the_reveal(
    server, visit, language
):
    page = visit(f"{server.url}?lesson=your-own&lang={language}")
    settle(page)
    expect(page.locator(".option").first).to_be_visible()
    assert faults_on_each_screen(page) == {}
    for option in page.locator(".option").all():
        expect(option).to_be_in_viewport(ratio=0.99)
    page.locator(".option").first.click()
    press(page, {"en": "Skip to the end", "zh": "跳到结尾"}[language])
    expect(page.locator("#lesson .verdict")).to_be_visible()
    settle(page)
    assert faults_on_each_screen(page) == {}


@pytest.mark.parametrize("width", [390, 320])
def test_a_phone_has_no_sideways_scrolling_and_shows_an_endpoints_error(server, visit, mock, width):
    def overflow():
        return page.evaluate("document.documentElement.scrollWidth") - width

    page = visit(server.url, width=width, height=700)
    settle(page)
    assert overflow() <= 0
    assert page.locator("#timeline").bounding_box()["width"] > 100
    expect(page.locator("#message")).to_be_in_viewport(ratio=1)
    assert page.evaluate(
        "[...document.querySelectorAll('.lane h3')].every(h => h.scrollWidth <= h.clientWidth + 1)"
    )
    press(page, "New chat")
    connect(page, mock)
    mock.answer = lambda _: (429, "slow down")
    say(page, "Hello", 1)
    expect(page.locator(".notice.bad", has_text="Turn 1 failed")).to_be_in_viewport(ratio=0.99)
    expect(page.locator('.lane [data-outcome="failed"]:visible')).to_have_count(4)
    assert overflow() <= 0


def tab_to(page, selector):
    for _ in range(150):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab never reaches {selector}")


def test_the_keyboard_alone_reaches_a_cause_a_prompt_a_setting_a_message_and_the_tabs(
    server, visit
):
    page = visit(server.url)
    settle(page)
    key = page.keyboard.press
    tab_to(page, '.conversation .row[data-turn="1"]')
    key("Enter")
    expect(page.locator("dialog")).to_contain_text("left the 3-turn window at turn 4")
    key("Escape")
    expect(page.locator('.conversation .row[data-turn="1"]')).to_be_focused()

    tab_to(page, '[aria-label="Menu of lane 2"]')
    key("Enter")
    expect(page.get_by_role("menuitem", name="Exact prompt")).to_be_focused()
    key("Enter")
    expect(page.locator("dialog pre").last).to_have_text("What's my name?")
    key("Escape")
    expect(page.get_by_label("Menu of lane 2")).to_be_focused()
    tab_to(page, ".step:last-child")
    key("Enter")
    expect(lane(page, 2)).to_have_attribute("data-spec", "window:k=4")

    tab_to(page, "#message")
    page.keyboard.type("Where does she hide?\n")
    at_turn(page, 13, 13)
    tab_to(page, "[role=tab]")
    key("ArrowRight")
    expect(page.locator("#scoreboard table")).to_be_visible()
    at_turn(page, 13, 13)


def test_keys_on_a_closed_menu_choose_nothing(server, visit):
    page = visit(server.url)
    settle(page)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for menu in ("#lessons", "#scenario", "#add-lane"):
        page.focus(menu)
        for key in ("ArrowUp", "1", "w", "End", "ArrowDown", "ArrowDown", "ArrowDown", "Escape"):
            page.keyboard.press(key)
        expect(page.locator(menu)).to_be_focused()
    page.press("#lessons", "ArrowDown")
    items = page.get_by_role("menuitem")
    expect(items.first).to_be_focused()
    page.keyboard.press("ArrowDown")
    expect(items.nth(1)).to_be_focused()
    assert requests == []
    page.keyboard.press("Enter")
    expect(page.locator("#lesson h2")).to_contain_text("2. ")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_menus_dialogs_and_lessons_have_no_serious_accessibility_findings(server, visit, scheme):
    page = visit(server.url, color_scheme=scheme)
    settle(page)
    for opener in (
        "#scenario",
        '[aria-label="Menu of lane 1"]',
        "#add-lane",
        "#model",
        "button.size",
        "button.why",
        ".conversation .row",
        'button:text-is("Your own logs")',
        'button:text-is("Docs")',
    ):
        page.locator(opener).first.click()
        opened = ".menu:popover-open, dialog"
        expect(page.locator(opened)).to_be_visible()
        expect(page.locator(".manual:empty")).to_have_count(0)
        assert serious_findings(page, opened) == [], opener
        page.keyboard.press("Escape")
        expect(page.locator(opened)).to_have_count(0)
    page.goto(server.url + "?lesson=summary")
    expect(page.locator(".option").first).to_be_visible()
    assert serious_findings(page) == []
    page.locator(".option").first.click()
    press(page, "Skip to the end")
    expect(page.locator("#lesson .verdict")).to_be_visible()
    assert serious_findings(page, ".screen") == []


def test_a_chosen_theme_outlasts_the_systems_and_a_reload(server, visit):
    page = visit(server.url + "?lane=buffer", color_scheme="dark")
    root = page.locator("#playground")
    expect(root).to_have_css("color-scheme", "dark")
    choose(page, "More", "Light or dark")
    page.emulate_media(color_scheme="light")
    expect(page.locator("body.dark")).to_have_count(0)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body.dark")).to_have_count(1)
    expect(root).to_have_css("color-scheme", "light")
    page.reload()
    page.wait_for_selector(".lane")
    expect(root).to_have_css("color-scheme", "light")
