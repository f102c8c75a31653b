"""The lanes, the timeline and the message box."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from memories.comparison import Comparison
from memories.strategies import REGISTRY
from memories.teaching import scenarios
from tests.browser.conftest import (
    add_lane,
    at_turn,
    lane,
    lane_menu,
    link_from,
    new_chat,
    open_saved,
    open_scenario,
    open_tab,
    press,
    say,
    set_budget,
    settle,
)
from tests.mock_endpoint import KEY, is_summary


def test_the_window_forgets_a_name_that_the_buffer_keeps_and_a_second_browser_sees_none_of_it(
    server, visit
):
    page = visit(server.url)
    new_chat(page)
    say(page, "My name is Zebulon.", 1)
    press(page, "Add small talk")
    at_turn(page, 6, 6)
    for turn in (7, 8):
        say(page, "What's my name?", turn)
        expect(lane(page, 1).locator(".answer")).to_contain_text("Zebulon")
        expect(lane(page, 2).locator(".answer")).to_have_text("Forgotten")

    other = visit(page.url)
    open_saved(other)
    expect(other.locator("dialog")).to_contain_text("Nothing yet")
    assert "Zebulon" not in other.content()

    press(page, "Undo")
    at_turn(page, 7, 7)
    press(page, "New chat")
    expect(page.locator(".position")).to_have_text("Turn 0 of 0")


def test_four_played_lanes_the_timeline_and_the_message_box_fit_the_first_screen(server, visit):
    page = visit(server.url)
    settle(page)
    expect(page.locator(".lane .answer:not(:empty)")).to_have_count(4)
    boxes = [each.bounding_box() for each in page.locator(".lane, #timeline, #message").all()]
    assert all(box["y"] + box["height"] <= 900 and box["x"] + box["width"] <= 1440 for box in boxes)
    assert boxes[-1]["y"] >= boxes[1]["y"] + boxes[1]["height"]


def test_the_timeline_steps_and_plays_by_keyboard_with_no_request(server, visit):
    page = visit(server.url)
    settle(page)
    requests = []
    page.on(
        "request", lambda request: "component_server" in request.url and requests.append(request)
    )
    page.keyboard.press("ArrowLeft")
    at_turn(page, 11, 12)
    page.press("#timeline", "Home")
    at_turn(page, 1, 12)
    page.keyboard.press("Space")
    expect(page.locator(".position")).not_to_have_text("Turn 1 of 12")
    press(page, "Pause")
    assert not requests


def test_retuning_keeps_the_view_on_its_turn_and_a_link_restores_it(server, visit):
    page = visit(server.url + "?turn=8")
    box = lane(page, 2).get_by_role("spinbutton")
    box.fill("5")
    box.press("Enter")
    expect(lane(page, 2).locator(".row.kept")).to_have_count(5)
    add_lane(page, "window")
    expect(page.locator(".lane")).to_have_count(5)
    lane_menu(page, 1, "Remove")
    set_budget(page, "100")
    expect(lane(page, 1)).to_have_attribute("data-spec", "window:k=5,max_tokens=100")
    open_tab(page, "cost")
    page.get_by_label("Context limit").fill("20")
    page.keyboard.press("Enter")
    expect(lane(page, 1)).to_contain_text("Over the context limit of 20")
    at_turn(page, 8, 12)

    linked = visit(link_from(page))
    at_turn(linked, 8, 12)
    expect(lane(linked, 1)).to_have_attribute("data-spec", "window:k=5,max_tokens=100")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_exact_prompt_is_one_click_away_and_is_the_one_that_python_built(
    server, visit, language
):
    page = visit(f"{server.url}?lang={language}")
    for name in ("name-and-pet", "weather", "weeks-apart"):
        open_scenario(page, name)
        settle(page)
        check_prompts(page, Comparison(scenarios.load(name, language)).run())


def check_prompts(page, comparison):
    for number, played in enumerate(comparison.lanes, 1):
        step = played.steps[-1]
        call = step.calls[-1 if step.source.tools else 0]
        prompt = call.context.prompt(played.setup.system, replace(step.source, assistant=None))
        calls = [[call["function"] for call in m.get("tool_calls", [])] for m in prompt]
        texts = [
            m["content"] or " ".join(c[0].values()) for m, c in zip(prompt, calls, strict=True)
        ]
        lane(page, number).locator("button.size").click()
        assert page.locator("dialog pre").all_text_contents() == texts
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)


def test_every_strategy_runs_as_a_lane_and_takes_its_settings_form(server, visit):
    page = visit(server.url + "?lane=none")
    for name in [
        name for name, each in REGISTRY.items() if each.__module__.startswith("memories.")
    ]:
        lane_menu(page, 1, "Change the memory")
        page.click(f'dialog [data-name="{name}"]')
        expect(lane(page, 1)).to_have_attribute("data-spec", re.compile(f"^{name}(:|$)"))
        before = lane(page, 1).get_attribute("data-spec")
        lane_menu(page, 1, "Settings")
        press(page, "Apply")
        expect(page.locator("dialog")).to_have_count(0)
        at_turn(page, 12, 12)
        expect(lane(page, 1)).to_have_attribute("data-spec", before)
    lane_menu(page, 1, "Settings")
    press(page, "Copy as Python")
    expect(page.locator("pre.code")).to_contain_text("memory = Facts(max_tokens=300)")


def test_a_combined_memory_is_composed_on_the_page(server, visit):
    page = visit(server.url + "?lane=combined")
    lane_menu(page, 1, "Settings")
    press(page, "Add a part")
    page.locator("dialog").get_by_label("Memory", exact=True).last.select_option("profile")
    press(page, "Apply")
    expect(lane(page, 1).locator(".summary li").first).to_contain_text("Nadia")


def test_a_model_streams_into_each_lane_and_a_failure_can_be_retried(server, visit, mock):
    page = visit(server.url)
    press(page, "New chat")
    press(page, "Use a real model")
    page.get_by_label("Who replies").select_option("other")
    for label, value in [("Address", mock.url), ("API key", KEY)]:
        page.get_by_label(label).fill(value)
    press(page, "List its models")
    expect(page.get_by_label("Model name")).to_have_value("mock")
    press(page, "Apply")
    mock.answer = lambda body: "notes" if is_summary(body) else "First half HOLD second half"
    page.locator("dialog").wait_for(state="detached")
    page.fill("#message", "Hello")
    press(page, "Send")
    expect(page.locator(".lane .answer")).to_have_text(["First half"] * 4)
    mock.release.set()
    expect(page.locator(".lane .answer")).to_have_text(["First half second half"] * 4)
    lane_menu(page, 1, "Exact prompt")
    expect(page.locator("dialog")).to_contain_text("The provider counted 777.")
    press(page, "Close")

    mock.answer = lambda _: "cut BREAK"
    say(page, "Again", 2)
    expect(lane(page, 1)).to_contain_text("The reply broke off")
    mock.answer = lambda _: "Whole"
    press(lane(page, 1), "Retry")
    expect(page.locator(".lane .answer")).to_have_text(["Whole"] * 4)
    stored = page.evaluate("JSON.stringify([localStorage, sessionStorage, location.href])")
    assert KEY not in stored + page.content() + server.log.read_text()


def test_lanes_off_screen_catch_up_when_a_drag_rests(server, visit):
    page = visit(server.url, width=800, height=300)
    at_turn(page, 12, 12)
    expect(lane(page, 4).locator(".outcome")).not_to_be_in_viewport()
    page.evaluate("""async () => {
        const slider = document.querySelector('#timeline');
        for (const turn of [11, 9, 7, 5]) {
            slider.value = turn;
            slider.dispatchEvent(new Event('input'));
            await new Promise(requestAnimationFrame);
        }
    }""")
    at_turn(page, 5, 12)
