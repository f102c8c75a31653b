"""The stage: what it shows, how it plays, and how it holds real material."""

import re

from playwright.sync_api import expect

from memories.comparison import Comparison
from memories.conversation import Conversation, ToolCall, Turn
from memories.formats import scenario
from memories.teaching import scenarios
from tests.browser.conftest import (
    at_turn,
    connect,
    lane,
    new_chat,
    open_scenario,
    paste,
    press,
    say,
    settle,
)
from tests.mock_endpoint import is_summary

ROWS = """column => [...column.querySelectorAll('.row')].map(row => {
    const {top, height} = row.getBoundingClientRect();
    return [row.dataset.turn, Math.round(top), Math.round(height)];
})"""
# Every turn that is drawn from now on, in order.
RECORD_TURNS = """() => {
    window.turnsShown = [];
    new MutationObserver(() => {
        const turn = Number(document.querySelector('.lane')?.dataset.turnShown);
        if (turn && turn !== turnsShown.at(-1)) turnsShown.push(turn);
    }).observe(document.body, {subtree: true, attributeFilter: ['data-turn-shown']});
}"""
MIDDLE_OF = """(node, word) => {
    const [range, start] = [new Range(), node.textContent.indexOf(word)];
    range.setStart(node.firstChild, start);
    range.setEnd(node.firstChild, start + word.length);
    const {x, y, width, height} = range.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
BROKEN_WORDS = r"""nodes => nodes.flatMap(node => [...node.textContent.matchAll(/\w+/g)].filter(word => {
    const range = new Range();
    range.setStart(node.firstChild, word.index);
    range.setEnd(node.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
})).flat()"""
EIGHT = [
    "buffer",
    "window",
    "token_buffer",
    "summary",
    "summary_buffer",
    "vector",
    "keyword",
    "profile",
]


def rows_line_up(page):
    rows = page.locator(".conversation").evaluate(ROWS)
    return len(rows) > 2 and all(
        each.evaluate(ROWS) == rows for each in page.locator(".lane").all()
    )


def test_lanes_line_up_with_the_conversation_and_the_needed_turn_is_lit_in_all(server, visit):
    page = visit(server.url)
    settle(page)
    expect(page.locator(".conversation .row")).to_have_count(11)
    assert rows_line_up(page)
    expect(page.locator(".row.needed")).to_have_count(5)
    expect(page.locator('.row.needed[data-turn="1"]')).to_have_count(5)
    say(page, "What is my cat called?", 13)
    expect(page.locator(".row.needed")).to_have_count(5)
    expect(page.locator('.row.needed[data-turn="2"]')).to_have_count(5)
    assert rows_line_up(page)


def test_the_window_the_tokens_and_the_summary_are_in_view_together(server, visit):
    page = visit(server.url, width=1366, height=768)
    settle(page)
    kept = lane(page, 2).locator(".row.kept")
    assert kept.evaluate_all("rows => rows.map(row => row.dataset.turn)") == ["9", "10", "11"]
    expect(lane(page, 2).locator('.row.lost[data-turn="1"] s')).to_have_text("Nadia")
    comparison = Comparison(scenarios.load("name-and-pet")).run()
    sizes = page.locator(".size b")
    expect(sizes).to_have_text([str(each.steps[-1].sent.tokens) for each in comparison.lanes])
    summary = lane(page, 3).locator(".summary")
    sent = summary.locator("li:not(:has(del))")
    expect(sent).to_have_text(comparison.lanes[2].steps[-1].sent.summary.split("\n"))
    dropped = summary.locator("del", has_text="Friday")
    expect(dropped).to_have_css("text-decoration-line", "line-through")
    for part in [*kept.all(), *sizes.all(), *sent.all(), dropped]:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_cause_is_one_click_away(server, visit):
    page = visit(server.url)
    settle(page)
    lane(page, 2).locator('.row[data-turn="2"]').click()
    expect(page.locator(".verdicts dd")).to_contain_text(
        ["kept", "left the 3-turn window at turn 5", "summarized", "retrieved"]
    )
    press(page, "Close")
    lane(page, 2).locator("button.why").click()
    expect(page.locator(".side-by-side section").nth(1)).to_contain_text(
        "left the 3-turn window at turn 4"
    )


def test_a_double_click_leaves_open_the_dialog_that_it_opened(server, visit):
    page = visit(server.url)
    settle(page)
    lane(page, 4).locator("button.size").dblclick()
    expect(page.locator("dialog[open]")).to_have_count(1)
    page.mouse.click(5, 5)
    expect(page.locator("dialog")).to_have_count(0)


def test_a_first_visit_plays_to_the_end_and_a_second_does_not_play(server, visit):
    page = visit(server.url, reduced_motion="no-preference")
    page.evaluate(RECORD_TURNS)
    expect(page.locator(".play.playing")).to_be_visible()
    expect(page.locator(".play:not(.playing)")).to_be_visible()
    at_turn(page, 12, 12)
    shown = page.evaluate("turnsShown")
    assert len(shown) > 3
    assert shown == sorted(shown)
    expect(lane(page, 2).locator(".answer")).to_have_text("Forgotten")

    page.evaluate("sessionStorage.clear()")
    page.reload()
    page.wait_for_selector(".lane")
    assert not page.locator(".play.playing").count()
    at_turn(page, 12, 12)


def test_any_touch_stops_the_first_play(server, visit):
    page = visit(server.url, reduced_motion="no-preference")
    for touch in (
        lambda: page.click("h1"),
        lambda: page.click(".play"),
        lambda: page.keyboard.press("Tab"),
        lambda: page.keyboard.press("Space"),
        lambda: page.mouse.wheel(0, 40),
    ):
        expect(page.locator(".play.playing")).to_be_visible()
        touch()
        expect(page.locator(".play:not(.playing)")).to_be_visible()
        assert page.input_value("#timeline") != "12"
        page.evaluate("localStorage.clear(), sessionStorage.clear()")  # a first visit again
        page.reload()


def test_with_reduced_motion_a_first_visit_opens_on_the_result(server, visit):
    page = visit(server.url, reduced_motion="reduce")
    assert not page.locator(".play.playing").count()
    assert page.input_value("#timeline") == "12"
    expect(page.locator(".row").first).to_have_css("transition-duration", "0s")


def test_a_suggestion_is_asked_with_one_click_and_then_gives_way(server, visit):
    page = visit(server.url + "?turn=3")
    press(page, "What is my cat called?")
    at_turn(page, 13, 13)
    expect(page.locator("#current .user")).to_have_text("What is my cat called?")
    expect(lane(page, 1).locator(".answer")).to_contain_text("Miso")
    expect(lane(page, 2).locator(".answer")).to_have_text("Forgotten")
    expect(page.locator(".suggestion").first).to_have_text("Where does she hide?")
    new_chat(page)
    press(page, "Hi, my name is Sam.")
    at_turn(page, 1, 1)
    expect(page.locator(".suggestion").first).to_have_text("What's my name?")


def test_a_long_chat_folds_a_fold_opens_and_a_drag_makes_no_request(server, visit):
    page = visit(server.url + "?scenario=long-chat")
    at_turn(page, 200, 200)
    settle(page)
    assert page.locator(".conversation .row").count() < 25
    assert rows_line_up(page)
    expect(page.locator(".conversation .row").last).to_be_in_viewport(ratio=0.99)
    expect(lane(page, 2).locator('.row.lost[data-turn="12"] s')).to_have_text("417")

    fold = page.locator(".conversation .row.fold").first
    first, last = map(int, re.findall(r"\d+", fold.locator("b").inner_text()))
    fold.click()
    turns = scenarios.load("long-chat").turns[first - 1 : last]
    expect(page.locator("dialog .said .user")).to_have_text([turn.user for turn in turns])
    press(page, "Close")

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.evaluate(RECORD_TURNS)
    box = page.locator("#timeline").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] - 4, middle)
    page.mouse.down()
    page.mouse.move(box["x"], middle, steps=30)
    page.mouse.up()
    at_turn(page, 1, 200)
    assert len(page.evaluate("turnsShown")) > 2
    assert requests == []


def test_a_long_message_and_a_long_tool_result_are_clipped_and_open_on_a_click(server, visit):
    message, result = "Find a room. " * 200 + "Quietly.", "a free room, " * 300 + "RM204"
    turns = (
        Turn(message, "I found one.", tools=(ToolCall.of("search", {"city": "Oslo"}, result),)),
        Turn("Thanks.", "Any time."),
    )
    page = visit(server.url)
    paste(page, scenario.write(Conversation(turns)))
    at_turn(page, 2, 2)
    row = page.locator(".conversation .row")
    expect(row).to_contain_text("1 tool call")
    expect(row).not_to_contain_text("Quietly.")
    row.click()
    expect(page.locator("dialog .user")).to_have_text(message)
    tool = page.locator("dialog details.tool")
    expect(tool).not_to_contain_text("RM204", use_inner_text=True)
    tool.locator("summary").click()
    expect(tool).to_contain_text(result, use_inner_text=True)


def test_eight_lanes_fit_a_laptop_and_scroll_within_the_stage_on_a_projector(server, visit):
    page = visit(server.url + "?scenario=name-and-pet&lane=" + "&lane=".join(EIGHT))
    at_turn(page, 12, 12)
    expect(page.locator(".lane")).to_have_count(8)
    expect(page.locator("#add-lane")).to_be_disabled()
    assert rows_line_up(page)
    for outcome in page.locator(".lane .outcome").all():
        expect(outcome).to_be_in_viewport(ratio=0.99)
    assert page.locator(".lane h3").evaluate_all(BROKEN_WORDS) == []
    page.set_viewport_size({"width": 1024, "height": 768})
    assert page.locator(".lane h3").evaluate_all(BROKEN_WORDS) == []
    lane(page, 8).scroll_into_view_if_needed()
    expect(lane(page, 8).locator(".outcome")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#current .user")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= 1024


def test_long_replies_of_a_model_are_read_in_full_side_by_side(server, visit, mock):
    reply = "A long and winding answer. " * 50 + "The end."
    mock.answer = lambda body: "notes" if is_summary(body) else reply
    page = visit(server.url + "?blank=1")
    connect(page, mock)
    say(page, "Tell me everything.", 1)
    expect(page.locator("#message")).to_be_in_viewport(ratio=1)
    expect(lane(page, 4).locator(".outcome")).to_be_in_viewport(ratio=0.99)
    lane(page, 1).locator("button.why").click()
    answers = page.locator(".side-by-side .answer")
    expect(answers).to_have_text([reply] * 4)
    assert len({answer.bounding_box()["y"] for answer in answers.all()}) == 1
    assert answers.evaluate_all(
        "all => all.every(each => each.scrollHeight <= each.clientHeight + 1)"
    )


def test_a_word_selected_in_a_reply_is_tracked(server, visit):
    page = visit(server.url + "?blank=1&lane=buffer&lane=none")
    page.mouse.dblclick(*lane(page, 1).locator(".answer").evaluate(MIDDLE_OF, "Nothing"))
    assert page.evaluate("getSelection().toString()") == "Nothing"
    expect(page.locator(".offer")).to_have_count(0)
    say(page, "My name is Zebulon.", 1)
    say(page, "What's my name?", 2)
    answer = lane(page, 1).locator(".answer")
    page.mouse.dblclick(*answer.evaluate(MIDDLE_OF, "Zebulon"))
    press(page, "Track this phrase")
    press(page, "Save")
    expect(page.locator("button.fact")).to_have_text(["What's my name?Zebulon"])
    expect(page.locator(".block .tally")).to_have_text(["1/1", "0/1"])


def test_an_import_notice_leaves_by_itself_and_with_its_chat(server, visit):
    page = visit(server.url + "?lane=buffer")
    page.clock.install()
    for leave in (
        lambda: page.clock.fast_forward(15_000),
        lambda: press(page, "Dismiss"),
        lambda: new_chat(page),
        lambda: open_scenario(page, "weather"),
    ):
        paste(page, "User: I keep bees.\nAssistant: Lovely.")
        expect(page.locator("#notices")).to_contain_text("Read 1 turn")
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)  # so that no timer clears it
        notice, stage = (page.locator(part).bounding_box() for part in (".notice", ".stage"))
        assert notice["y"] + notice["height"] <= stage["y"]
        leave()
        expect(page.locator(".notice")).to_have_count(0)
        page.clock.resume()
