"""Reloads, links and outages, in lessons and with a model."""

from playwright.sync_api import expect

from tests.browser.conftest import (
    add_lane,
    at_turn,
    choose,
    connect,
    lane,
    lane_menu,
    link_from,
    new_chat,
    press,
    say,
    set_budget,
    settle,
)
from tests.server import Server


def test_a_lesson_keeps_its_progress_and_its_link_gives_nothing_away(server, visit):
    page = visit(server.url + "?lesson=growing-bill")
    at_predict = link_from(page)
    page.locator(".option").nth(1).click()
    press(page, "Skip to the end")
    add_lane(page, "window")
    box = lane(page, 3).get_by_role("spinbutton")
    box.fill("8")
    box.press("Enter")
    press(page, "Check my lanes")
    expect(page.locator("#lesson .solved")).to_be_visible()
    at_the_end = visit(link_from(page))
    page.reload()
    for shown in (page, at_the_end):
        expect(shown.locator("#lesson")).to_contain_text("You were right")
        expect(shown.locator(".lane")).to_have_count(3)
    press(page, "中文")
    expect(page.locator("#lesson .solved")).to_contain_text("window:k=8")

    fresh = visit(at_predict)
    at_turn(fresh, 1, 32)
    expect(fresh.locator("#map")).to_be_hidden()
    press(fresh, "Leave the lesson")
    expect(fresh.locator("#map")).to_be_visible()


def test_a_lesson_that_ends_offline_recovers(server, visit):
    page = visit(server.url + "?lesson=growing-bill")
    page.locator(".option").nth(1).click()
    expect(page.get_by_role("button", name="Skip to the end")).to_be_visible()
    page.context.set_offline(True)
    press(page, "Skip to the end")
    expect(page.locator("#lesson")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#lesson")).to_contain_text("You were right")


def test_typed_text_is_shared_as_a_copy_that_can_be_withdrawn(server, visit):
    page = visit(server.url)
    say(page, "My locker is 5820.", 13)
    page.press("#timeline", "ArrowLeft")
    choose(page, "Share", "Link to this view")
    expect(page.locator("dialog")).to_contain_text("a read-only copy is stored")
    press(page, "Store a copy and make a link")
    link = page.locator("dialog pre").inner_text()
    press(page.locator("dialog", has=page.locator("pre")), "Cancel")
    reader = visit(link)
    at_turn(reader, 12, 13)
    choose(page, "Share", "Link to this view")
    press(page, "Withdraw")
    expect(page.locator("dialog")).to_contain_text("Withdrawn")
    expect(visit(link).locator("#notices")).to_contain_text("withdrawn")
    reader.reload()
    at_turn(reader, 12, 13)


def test_what_a_budget_shows_is_in_force(server, visit):
    page = visit(server.url + "?lane=token_buffer")
    settle(page)
    box = lane(page, 1).get_by_role("spinbutton")
    set_budget(page, "100")
    expect(lane(page, 1)).to_have_attribute("data-spec", "token_buffer:max_tokens=100")
    expect(box).to_have_value("100")
    expect(box).to_be_disabled()
    lane_menu(page, 1, "Settings")
    expect(page.locator("dialog input")).to_be_disabled()
    press(page, "Cancel")
    set_budget(page, "")
    expect(box).to_have_value("200")
    expect(lane(page, 1)).to_have_attribute("data-spec", "token_buffer:max_tokens=200")


def test_a_hang_shows_its_time_and_stops_and_a_failure_stays_in_view(server, visit, mock):
    page = visit(server.url + "?lane=buffer", width=390, height=760)
    new_chat(page)
    connect(page, mock)
    mock.answer = lambda _: "HOLD"
    page.fill("#message", "One")
    press(page, "Send")
    expect(page.locator("#notices")).to_contain_text("Waiting for mock…")
    press(page, "Stop")
    mock.answer = lambda _: (429, "slow down")
    press(page, "Continue")
    expect(page.locator("#notices")).to_contain_text("Turn 1 failed")
    mock.answer = lambda _: "Fine."
    say(page, "Two", 2)
    expect(page.locator(".notice", has_text="Turn 1 failed")).to_be_in_viewport()


def test_after_a_restart_the_dialog_offers_the_earlier_model(visit, mock, tmp_path):
    server = Server(tmp_path)
    with server:
        page = visit(server.url + "?blank=1&lane=buffer")
        connect(page, mock)
        say(page, "One", 1)
        page.reload()
        say(page, "Two", 2)
    with server:
        page.reload()
        expect(lane(page, 1).locator(".answer")).to_contain_text("I was sent")
        press(page, "Connect")
        expect(page.get_by_label("Address")).to_have_value(mock.url)
        expect(page.get_by_label("Model name")).to_have_value("mock")
        expect(page.get_by_label("API key")).to_have_value("")
    assert len(mock.requests) == 2
