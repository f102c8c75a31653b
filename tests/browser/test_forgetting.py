"""The map, its causes, the quiz, the sweep, and the report."""

import json

from playwright.sync_api import expect

from tests.browser.conftest import (
    at_turn,
    export,
    lane,
    new_chat,
    open_tab,
    paste,
    press,
    say,
    settle,
)

HOSTILE = (
    "My name is Eve. <script>window.hacked=1</script></script> ${1+1} {{value}} "
    '![x](https://outside.invalid/a.png) <img src="https://outside.invalid/b.png" onerror="hacked=1">'
)


def cell(page, block, row, turn):
    return (
        page.locator(".block[data-spec]")
        .nth(block - 1)
        .locator(".strip")
        .nth(row - 1)
        .locator(".cell")
        .nth(turn - 1)
    )


def scores(page):
    open_tab(page, "cost")
    return page.locator("#scoreboard table").inner_text()


def test_a_cell_gives_its_cause_and_the_quiz_sets_answers_beside_verdicts(server, visit):
    page = visit(server.url)
    settle(page)
    cell(page, 2, 1, 6).click()
    expect(page.locator("#cause")).to_contain_text("left the 3-turn window at turn 4")
    for key in ["ArrowLeft"] * 3:
        page.keyboard.press(key)
    expect(page.locator("#cause")).to_contain_text("turn 1 is sent word for word")
    cell(page, 3, 3, 12).click()
    expect(page.locator("#cause")).to_contain_text("dropped when the summary was rewritten")
    expect(page.locator("#cause del").filter(has_text="washing machine")).to_be_visible()

    before = scores(page)
    open_tab(page, "map")
    press(page, "Quiz all lanes on it")
    expect(page.locator("#quiz .result")).to_have_text(
        ["remembered", "forgot", "forgot", "remembered"]
    )
    assert scores(page) == before
    open_tab(page, "map")
    page.locator(".fact").first.hover()
    expect(page.locator(".lane .row.lit")).to_have_count(4)


def test_the_map_grows_as_facts_are_typed_selected_and_removed(server, visit):
    page = visit(server.url)
    new_chat(page)
    say(page, "I live in Porto.", 1)
    expect(page.locator(".fact")).to_have_text(["“I live in Porto.”"])
    say(page, "marmalade", 2)
    page.click("#current .user")
    page.locator("dialog .user").dblclick(position={"x": 10, "y": 8})
    press(page, "Track this phrase")
    page.get_by_label("Question", exact=True).fill("Which jam?")
    press(page, "Save")
    press(page, "Close")
    expect(cell(page, 1, 1, 2)).to_have_class("cell kept")
    page.locator("button.fact").click()
    press(page.locator("dialog"), "Remove")
    expect(page.locator(".fact")).to_have_text(["“I live in Porto.”"])


def test_a_long_map_says_that_it_is_sampled(server, visit):
    page = visit(server.url + "?lane=window")
    paste(page, "\n".join(f"User: Box {n + 10} is packed.\nAssistant: Good." for n in range(450)))
    at_turn(page, 450, 450)
    expect(page.locator("#map")).to_contain_text("samples one turn in 4")


def test_the_sweep_names_a_winner_that_opens_as_a_lane_and_a_price_gives_a_cost(server, visit):
    page = visit(server.url)
    open_tab(page, "sweep")
    press(page, "Find out")
    expect(page.locator("#sweep .verdict")).to_contain_text("The cheapest that holds 5 of 5 facts")
    winner = page.locator("#sweep .verdict").inner_text().split(": ", 1)[1]
    page.locator(".point.best").last.click()
    expect(lane(page, 5)).to_have_attribute("data-spec", winner)
    open_tab(page, "cost")
    press(page, "Prices and rules")
    page.get_by_label("Price per million tokens in").fill("1000")
    press(page, "Apply")
    expect(page.locator('#scoreboard td[data-heading="Cost"]').first).to_have_text("1.82")


def test_markup_stays_text_in_the_page_and_in_a_report_that_works_with_no_server(
    server, visit, tmp_path
):
    page = visit(server.url)
    turns = [
        {"user": HOSTILE, "assistant": HOSTILE},
        *({"user": f"Line {n}"} for n in range(4)),
        {"user": HOSTILE},
    ]
    facts = [{"question": HOSTILE, "answer": "Eve", "turn": 1}]
    paste(page, json.dumps({"title": HOSTILE, "turns": turns, "facts": facts}))
    at_turn(page, 6, 6)
    report = visit(export(page, "Report", tmp_path).as_uri(), offline=True)
    for shown in (page, report):
        expect(shown.locator("#current .user")).to_have_text(HOSTILE)
        cell(shown, 2, 1, 5).click()
        expect(shown.locator("#cause")).to_contain_text(HOSTILE)
        expect(shown.locator("#cause")).to_contain_text("left the 3-turn window")
        shown.press("#timeline", "Home")
        at_turn(shown, 1, 6)
        open_tab(shown, "cost")
        expect(shown.locator("#charts polyline")).to_have_count(8)
        assert shown.evaluate("[window.hacked, document.querySelector('#playground img')]") == [
            None,
            None,
        ]
