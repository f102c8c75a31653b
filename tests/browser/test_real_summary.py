"""A model's summaries on the stage: recorded, and checked for a paraphrase."""

from playwright.sync_api import expect

from tests.browser.conftest import connect, lane, set_budget, settle
from tests.mock_endpoint import is_summary

CHECK = "Ask the model if it is paraphrased"


def test_the_recorded_lane_names_its_model_until_a_change_leaves_it_behind(visit, server):
    page = visit(f"{server.url}?scenario=real-summary", 1366, 768)
    expect(lane(page, 3).locator(".summary")).to_contain_text("Recorded from SmolLM2")
    expect(lane(page, 2).locator(".summary")).to_contain_text("Picked without a model")
    expect(page.locator("#notices")).not_to_contain_text("no longer applies")
    set_budget(page, "90")
    expect(page.locator("#notices")).to_contain_text("The recording no longer applies")
    expect(lane(page, 3).locator(".summary")).to_contain_text("Not the recording")


def test_the_models_opinion_stands_apart_and_goes_with_its_prompt(visit, server, mock):
    mock.answer = lambda body: "A party is planned." if is_summary(body) else "No, <b>never</b>."
    page = visit(f"{server.url}?scenario=name-and-pet&lane=summary:every=2")
    settle(page)
    connect(page, mock)
    expect(page.locator(".summary")).to_contain_text("Written by mock")
    settle(page)
    page.click(".outcome .why")
    dialog = page.locator("dialog")
    dialog.get_by_role("button", name=CHECK).first.click()
    opinion = dialog.locator(".model-check:has(b)")
    expect(opinion).to_contain_text("The opinion of mock")
    expect(opinion).to_contain_text("No, <b>never</b>.")
    expect(dialog).to_contain_text("0 of 5 facts")
    page.keyboard.press("Escape")
    page.click(".outcome .why")
    expect(opinion).to_have_count(1)
    page.keyboard.press("Escape")
    mock.answer = lambda _: "Another summary."
    set_budget(page, "90")
    expect(page.locator(".summary")).to_contain_text("Another summary.")
    settle(page)
    page.click(".outcome .why")
    expect(dialog.get_by_role("button", name=CHECK)).to_have_count(5)
    expect(opinion).to_have_count(0)
