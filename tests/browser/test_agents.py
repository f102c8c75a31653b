"""The bill, the calls of a turn and the log of facts, on the page."""

import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from memories import ToolCall, Turn
from memories.comparison import Comparison
from memories.comparison.score import score
from memories.conversation import Conversation
from memories.formats import scenario
from memories.pricing import Pricing
from tests.agent_turns import CHATTER, texts_of
from tests.browser.conftest import at_turn, lane, open_tab, paste, press, say, serious_findings


def rows(code):
    return json.dumps([{"order": f"{code}{n}", "state": "packed", "note": None} for n in range(9)])


AGENT = Conversation(
    (
        Turn(
            "List my orders.", "There are nine.", tools=(ToolCall.of("orders", {}, rows("K4410")),)
        ),
        Turn(
            "Cancel the oldest.",
            "It is cancelled.",
            tools=(
                ToolCall.of("orders", {"page": 2}, rows("M5520")),
                ToolCall.of("stock", {"page": 1}, rows("P6630")),
                ToolCall.of("stock", {"page": 2}, rows("Q7740"), parallel=True),
                ToolCall.of("cancel", {"order": "K44100", "into": "M55203"}, "ok"),
            ),
        ),
    ),
    system=(CHATTER * 70).strip(),
    lanes=("buffer", "token_buffer:max_tokens=100", "clear_tools:keep=2", "digest"),
)


def test_the_timeline_steps_through_a_turns_calls_and_shows_each_exact_prompt(server, visit):
    page = visit(server.url)
    paste(page, scenario.write(AGENT))
    at_turn(page, 2, 2)
    expect(page.locator("#calls")).to_contain_text(
        "Call 3 of 4"
    )  # where a lane first lacks something
    outcomes = [
        re.compile(each) for each in ("Has K44100", "Lacks K44100", "Lacks K44100", "Has K44100")
    ]
    expect(page.locator(".lane .answer")).to_have_text(outcomes)
    expect(page.locator(".conversation .row.own")).to_have_count(3)
    expect(page.locator(".conversation .row.needed")).to_have_count(2)
    expect(lane(page, 4).locator(".row.shortened")).to_have_count(2)
    expect(page.locator(".cache-break:visible")).to_have_count(3)  # all but the buffer's
    assert serious_findings(page) == []

    lanes = Comparison(AGENT).run().lanes
    page.get_by_label("Next model call").click()
    for index in (3, 2, 1, 0):
        expect(page.locator("#calls")).to_contain_text(f"Call {index + 1} of 4")
        for number, played in enumerate(lanes, 1):
            call, cache = played.steps[1].calls[index], lane(page, number).locator("button.cache")
            cached = call.cache.cached
            expect(cache).to_have_text(f"{cached:,} cached {call.prompt_tokens - cached:,} fresh")
            cache.click()
            prompt = call.context.prompt(AGENT.system, Turn(AGENT.turns[1].user))
            assert "\n".join(page.locator("dialog pre").all_text_contents()) == "\n".join(
                texts_of(prompt)
            )
            page.keyboard.press("Escape")
        page.keyboard.press("Shift+ArrowLeft")
    at_turn(page, 1, 2)
    expect(page.locator("#calls")).to_contain_text("Call 2 of 2")


def test_caching_can_be_switched_off_and_a_models_prices_survive_a_reload(server, visit):
    def expect_bill(pricing):
        [first, *_] = Comparison(replace(AGENT, pricing=pricing)).run().lanes
        bill = page.locator('#scoreboard td[data-heading="Bill"]').first
        expect(bill).to_have_text(f"{score(first.steps, ()).billed_tokens:,}")

    page = visit(server.url)
    paste(page, scenario.write(AGENT))
    at_turn(page, 2, 2)
    open_tab(page, "cost")
    expect_bill(Pricing())
    page.get_by_label("Prompt caching").click()
    expect_bill(Pricing(caching=False))
    expect(page.locator("button.cache:visible")).to_have_count(0)
    press(page, "Prices and rules")
    page.get_by_label("A model's name").fill("no such model")
    press(page, "Apply")
    expect(page.locator("dialog .problem")).to_contain_text("No prices are known")
    page.get_by_label("A model's name").fill("gpt-4o")
    press(page, "Apply")
    expect_bill(Pricing.of_model("gpt-4o"))
    page.reload()
    open_tab(page, "cost")
    expect(page.locator('#scoreboard td[data-heading="Cost"]').first).to_contain_text("$0.0")


def test_a_lane_of_facts_logs_each_change_and_says_who_wrote_it(server, visit):
    page = visit(server.url + "?blank=1&lane=facts")
    say(page, "I live in Porto.", 1)
    say(page, "I moved to Lisbon.", 2)
    expect(page.locator(".outcome .lead")).to_have_text("Updated")
    press(page, "Log of facts")
    expect(page.locator("dialog del")).to_have_text("I live in Porto.")
    expect(page.locator("dialog")).to_contain_text("picked without a model")
