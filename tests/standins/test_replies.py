"""What the lanes reply with no model."""

import json
import re
from dataclasses import replace

import pytest

from memories.comparison import Comparison
from memories.conversation import Conversation, Turn
from memories.export import results
from memories.teaching import scenarios
from tests.benchmarks import finder as benchmark

TALK = ...  # stands for five turns of small talk


def played(said, lanes=("buffer", "window:k=2")):
    small_talk = scenarios.small_talk("en" if said[0].isascii() else "zh", Conversation())
    turns = [turn for each in said for turn in (small_talk if each is TALK else [Turn(each)])]
    return Comparison(Conversation(tuple(turns), lanes=lanes)).run().lanes


def replies(*said, **options):
    return [lane.steps[-1].reply for lane in played(said, **options)]


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("i'm sarah", "whats my name"),
        ("im jake", "who am I"),
        ("Priya here.", "whats my name"),
        ("It's Olivia, nice to meet you", "Do you remember my name?"),
        ("My name is Priya.", "我叫什么？"),
        ("嗨 我是婷婷", "我叫啥"),
        ("本人张磊", "我叫什么名字"),
        ("i'm from brazil", "where am i from?"),
        ("我在字节上班", "我在哪上班"),
        ("i love green", "do I like green"),
        ("vivo en Sevilla", "dónde vivo"),
        ("My cat is called Miso.", "Quick test while I fill in this form: what is my cat called?"),
    ],
)
def test_a_lane_quotes_what_it_holds_and_gives_the_cause_of_what_it_lost(said, asked):
    lanes = ("buffer", "summary", "window:k=2")
    buffer, summary, window = replies(said, TALK, asked, asked, lanes=lanes)
    assert buffer.quote == summary.quote == said
    assert (window.outcome, str(window.cause)) == ("forgotten", "left the 2-turn window at turn 3")


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("I teach chemistry at a high school", "what do I do for a living?"),
        ("平时喜欢打篮球", "我有什么爱好？"),
        ("my fave food is sushi", "what's my favourite food?"),
        ("I have a cat named Luna", "whats my cats name?"),
        ("My company is called Brightside", "what's my company's name?"),
        ("I live on Elm Street", "what's my street name?"),
        ("my wife is Ana", "whats my wifes name"),
        ("my passport runs out in march", "when does my pasport expire"),
    ],
)
def test_the_buffer_shows_the_answer_first_whether_or_not_the_finder_is_sure(said, asked):
    buffer, _ = replies("My name is Lucy" if said.isascii() else "我叫小雨", said, TALK, asked)
    assert re.findall("“(.*)”", buffer.text)[0] == said


def test_when_the_finder_is_unsure_no_lane_is_said_to_have_forgotten():
    lanes = played(["My dog's name is Rex.", TALK, "What's my name?"])
    assert [lane.steps[-1].reply.outcome for lane in lanes] == ["unsure", "unsure"]
    assert not any(lane.steps[-1].needs for lane in lanes)
    held = [
        [each.verdict.held for each in lane.steps[-1].reply.closest if "Rex" in each.text]
        for lane in lanes
    ]
    assert held == [[True], [False]]


def test_two_questions_in_one_message_are_both_answered():
    buffer, _ = replies("im jake", "i live in leeds", TALK, "whats my name and where do i live")
    assert buffer.quote.splitlines() == ["im jake", "i live in leeds"]


@pytest.mark.parametrize(
    ("said", "right"),
    [
        (["Deliver on Monday.", "Make that Thursday.", "Which day is delivery?"], "Thursday"),
        (["I live in Porto.", TALK, "Actually I moved to Lisbon.", "Where do I live?"], "Lisbon"),
        (["My budget is 300.", "My budget is 450.", "What is my budget?"], "450"),
        (["会议定在周一。", "改成周四吧。", "会议是哪天？"], "周四"),
    ],
)
def test_a_correction_is_preferred_to_what_it_corrects(said, right):
    assert right in re.findall("“(.*)”", replies(*said)[0].text)[0]


def test_a_change_to_something_else_replaces_nothing():
    buffer, _ = replies("Deliver on Monday.", "My exam moved to Friday.", "Which day is delivery?")
    assert "Monday" in buffer.text
    assert "Friday" not in (buffer.quote or "")


@pytest.mark.parametrize(
    ("said", "asked", "current"),
    [
        (["dentist is tuesday and gym is friday", "sorry, gym is saturday"], "when is the dentist?", "tuesday"),
        (["my favourite colour is blue", "wait no, make that green"], "what's my favourite colour?", "green"),
        (["my flight is on monday", TALK, "ugh they moved it to wednesday"], "when is my flight?", "wednesday"),
        (["im Dana, i live in Leeds", "i am a nurse", "oops sorry not Leeds, York"], "where do i live?", "York"),
    ],
)  # fmt: skip
def test_the_finder_is_never_sure_of_one_value_while_hiding_the_current_one(said, asked, current):
    buffer, _ = replies(*said, "ok", "cool", asked)
    assert current in (buffer.quote or buffer.text)


def test_a_question_that_was_settled_stays_settled():
    asked = "how does the plumber get in"
    turns = [Turn("spare key is under the gnome"), Turn("nice day"), Turn(asked, answered_in=1)]
    [lane] = Comparison(Conversation((*turns, Turn(asked + "?")), lanes=("buffer",))).run().lanes
    assert lane.steps[-1].reply.quote == "spare key is under the gnome"


@pytest.mark.parametrize(
    "said", ["my email is [email]", "gonna make pasta tonight", "get the keys on the 12th"]
)
def test_a_statement_is_only_noted(said):
    assert replies(said)[0].outcome == "noted"


def test_a_question_typed_like_a_search_is_answered():
    buffer, _ = replies("recruiter is simone", "so nervous", "recruiters name")
    assert "simone" in buffer.text


def test_a_lane_with_only_the_replaced_value_quotes_it_as_outdated():
    said = ["Deliver on Monday.", "Make that Thursday.", "Which day is delivery?"]
    [reply] = replies(*said, lanes=("keyword:words=deliver",))
    assert (reply.text, reply.quote) == ("Outdated: “Deliver on Monday.”", None)


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("i keep bees in Ghent", "what do you know about me?"),
        ("i keep bees in Ghent", "summarize our chat"),
        ("我在大理养蜜蜂", "你知道我什么"),
        ("我在大理养蜜蜂", "总结一下我们的聊天"),
    ],
)
def test_an_overview_shows_what_each_lane_holds(said, asked):
    buffer, window, none = replies(said, TALK, asked, lanes=("buffer", "window:k=2", "none"))
    assert {buffer.outcome, window.outcome, none.outcome} == {"overview"}
    assert (said in buffer.text, said in window.text, "“" in none.text) == (True, False, False)
    assert said in [each.text for each in window.closest if not each.verdict.held]


@pytest.mark.parametrize(
    ("asked", "quotes"),
    [
        ("what was the first thing i said", ["Apples first", None]),
        ("我最开始说了什么", ["Apples first", None]),
        ("What did I say just now?", ["Pears last", "Pears last"]),
        ("上一句我说的什么", ["Pears last", "Pears last"]),
        ("what did you just say", ["Noted.", "Noted."]),
    ],
)
def test_a_message_can_be_asked_for_by_its_place(asked, quotes):
    assert [reply.quote for reply in replies("Apples first", TALK, "Pears last", asked)] == quotes


@pytest.mark.parametrize(
    "asked", ["tell me a joke", "适合穿什么衣服？", "What's the capital of Peru?"]
)
def test_a_request_says_that_it_takes_a_real_model(asked):
    assert replies("It is sunny and 18 degrees.", asked)[0].outcome == "request"


def test_a_question_in_japanese_is_not_answered_in_chinese():
    buffer, _ = replies("私は東京に住んでいます", "私はどこに住んでいますか？")
    assert buffer.text.replace("“私は東京に住んでいます”", "").isascii()
    assert "東京" in buffer.text


def test_an_acknowledgement_repeats_nothing():
    assert replies("My code is 4417.")[0].text == "Noted."


def test_a_saved_reply_never_has_words_that_its_prompt_lacked():
    lanes = (
        "none",
        "window:k=2",
        "summary:max_tokens=40",
        "profile",
        "vector:k=1",
        "hybrid:max_tokens=40",
    )
    quoted = 0
    for chat in benchmark.chats(benchmark.DATA / "casual-fit.jsonl")[::11]:
        asked = [*(fact["question"] for fact in chat["facts"]), "what do you know about me"]
        turns = (*benchmark.turns_of(chat), *map(Turn, asked))
        for lane in Comparison(Conversation(turns, lanes=lanes)).run(()).lanes:
            for step in (step for step in lane.steps if step.reply):
                for quote in re.findall("“(.*)”", step.reply.text):
                    assert quote in step.sent.text()
                    quoted += 1
    assert quoted > 200


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["name-and-pet", "moving-house", "weather", "key-words"])
def test_the_buffer_shows_every_answer_in_a_bundled_quiz(name, language):
    conversation = replace(scenarios.load(name, language), lanes=("buffer",))
    [lane] = json.loads(results.as_json(Comparison(conversation).run(())))["lanes"]
    for fact, printed in zip(conversation.facts, lane["facts"], strict=True):
        assert fact.answers[0] in printed["reply"]
        assert printed["outcome"] in ("remembered", "unsure")
        assert (printed["answer"] is None) == (printed["outcome"] == "unsure")


def test_the_finder_keeps_its_accuracy_on_the_chats_that_it_was_fitted_to():
    figures = benchmark.measure([benchmark.DATA / "plain-fit.jsonl"])
    assert figures["shows the answer"] >= 0.9
    assert figures["is unsure of those"] >= 0.85
    assert figures["sentences on average"] <= 2
    assert (figures["sentences at most"], figures["denies it"]) == (3, 0)
