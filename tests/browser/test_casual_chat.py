"""A chat as a newcomer types it, with no model."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from memories.formats import scenario
from tests.browser.conftest import (
    at_turn,
    export,
    lane,
    lane_menu,
    open_scenario,
    open_tab,
    paste,
    press,
    settle,
)
from tests.comparison.test_needs import LOG

ENGLISH = [
    "heyy marisol here, i drive a tram in porto n my ferret is called biscotti",
    "spare key lives under the blue gnome btw",
    "ugh mondays",
    "might nap later",
    "or not lol",
    "wats my ferret called",
    "how does the plumber get in",
]
CHINESE = [
    "哈喽 我在昆明开花店 家里的鹦鹉叫年年",
    "备用钥匙压在蓝花盆底下",
    "今天好困",
    "想眯一会",
    "算了不睡了",
    "我家鹦鹉叫啥",
    "修水管的师傅咋进门",
]


def type_in(page, texts, first=1):
    for turn, text in enumerate(texts, first):
        page.fill("#message", text)
        page.press("#message", "Enter")
        expect(page.locator(f'.lane[data-turn-shown="{turn}"]')).to_have_count(4)


@pytest.mark.parametrize(
    ("language", "said", "pet", "cause"),
    [
        ("en", ENGLISH, "biscotti", "left the 3-turn window at turn 4"),
        ("zh", CHINESE, "年年", "第 4 轮"),
    ],
)
def test_the_buffer_answers_the_window_forgets_and_a_click_settles_a_doubt(
    server, visit, language, said, pet, cause
):
    page = visit(f"{server.url}?lang={language}")
    settle(page)
    press(page, {"en": "New chat", "zh": "新对话"}[language])
    buffer, window = (lane(page, number).locator(".outcome") for number in (1, 2))
    type_in(page, said[:-1])
    expect(buffer).to_have_attribute("data-outcome", "held")
    expect(buffer).to_contain_text(pet)
    expect(window).to_have_attribute("data-outcome", "forgotten")
    expect(window).to_contain_text(cause)
    expect(window).not_to_contain_text(pet)
    expect(page.locator("#map .ring.unmet").first).to_be_visible()

    type_in(page, said[-1:], len(said))
    expect(page.locator('.lane .outcome[data-outcome="unsure"]')).to_have_count(4)
    if not page.locator('.suggestions [data-points="2"]').count():
        page.click("#current .link")
    page.locator('[data-points="2"]').click()
    for _ in range(2):
        expect(buffer).to_have_attribute("data-outcome", "held")
        expect(buffer).to_contain_text(said[1])
        expect(window).to_have_attribute("data-outcome", "forgotten")
        page.reload()


def test_a_turn_that_left_nothing_in_the_summary_is_drawn_as_lost(server, visit):
    page = visit(server.url)
    paste(page, '{"lanes": ["summary"], "turns": ["My name is Ada.", "hmm ok", "I am 41.", "ok"]}')
    at_turn(page, 4, 4)
    expect(lane(page, 1).locator(".summary li")).to_have_text(["My name is Ada.", "I am 41."])
    expect(lane(page, 1)).to_contain_text("Picked without a model")
    for turn, verdict in enumerate(["≈summarized", "×lost", "≈summarized"], 1):
        page.click(f'.conversation .row[data-turn="{turn}"]')
        expect(page.locator(".verdicts dd .chip")).to_have_text(verdict)
        press(page, "Close")


def test_needs_show_in_the_map_and_the_scoreboard_of_the_page_and_its_report(
    server, visit, tmp_path
):
    page = visit(server.url)
    paste(page, scenario.write(replace(LOG, lanes=("buffer", "window:k=3"))))
    at_turn(page, 7, 7)
    cause = "`book` at turn 6 needed `RM204` from turn 2: left the 3-turn window at turn 5"
    for shown in (page, visit(export(page, "Report", tmp_path).as_uri(), offline=True)):
        open_tab(shown, "cost")
        expect(shown.locator("#scoreboard tbody tr").nth(1)).to_contain_text("1/5")
        expect(shown.locator("#scoreboard .lacked").first).to_contain_text(cause)
        open_tab(shown, "map")
        row = shown.locator(".fact", has_text="RM204").get_attribute("data-fact")
        shown.locator(f'.block[data-spec^="window"] [data-fact="{row}"] .cell').nth(5).click()
        expect(shown.locator("#cause")).to_contain_text(cause)


def test_a_quiz_goes_with_its_scenario_and_its_lanes(server, visit):
    page = visit(server.url)
    settle(page)
    for change in (
        lambda: lane_menu(page, 1, "Remove"),
        lambda: open_scenario(page, "weather"),
    ):
        page.get_by_label("Right answer").fill("Nadia")
        press(page, "Ask after turn 12")
        expect(page.locator("#quiz table")).to_be_visible()
        change()
        expect(page.locator("#quiz table")).to_have_count(0)
    expect(page.get_by_label("Right answer")).to_have_value("")
