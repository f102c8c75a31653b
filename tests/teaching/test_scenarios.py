"""Each bundled scenario shows what its `about` says, in both languages."""

import json
from functools import cache
from itertools import pairwise

import pytest

from memories.comparison.score import score
from memories.comparison.step import HELD
from memories.conversation import Conversation
from memories.errors import FormatError
from memories.language.questions import is_question
from memories.language.words import is_chinese
from memories.phrases import LANGUAGES
from memories.standins import weather_tool
from memories.teaching import scenarios
from tests.teaching.outcomes import ends_clearly

pytestmark = pytest.mark.parametrize("language", LANGUAGES)
every_scenario = pytest.mark.parametrize("name", scenarios.names())


@cache
def played(name, language):
    return scenarios.replay(scenarios.chat(name, language)).run(())


def lane_of(name, language, memory):
    """The first lane whose spec starts with `memory`."""
    comparison = played(name, language)
    lanes = zip(comparison.specs, comparison.lanes, strict=True)
    return next(lane for spec, lane in lanes if f"{spec}:".startswith(memory))


def verdict(name, language, memory, fact):
    facts = scenarios.load(name, language).facts
    return lane_of(name, language, memory).steps[-1].verdicts[facts[fact - 1]]


def score_of(name, language, memory):
    return score(lane_of(name, language, memory).steps, ())


def test_the_index_lists_every_file_once(language):
    files = [path.stem for path in (scenarios.FOLDER / language).glob("*.yaml")]
    assert sorted(files) == sorted(scenarios.names())


def test_an_unknown_name_lists_the_known_ones(language):
    with pytest.raises(FormatError, match=scenarios.names()[0]):
        scenarios.load("../index", language)


def test_small_talk_carries_on_where_it_stopped(language):
    first = scenarios.small_talk(language, Conversation())
    second = scenarios.small_talk(language, Conversation(tuple(first)))
    assert first + second == scenarios.small_talk(language, Conversation(), 10)


@every_scenario
def test_a_scenario_has_the_same_shape_in_its_own_language(name, language):
    scenario, english = scenarios.load(name, language), scenarios.load(name)
    for text in (scenario.title, scenario.about):
        assert text
        assert is_chinese(text) == (language == "zh")
    for part in ("turns", "facts", "lanes"):
        assert len(getattr(scenario, part)) == len(getattr(english, part))


@every_scenario
def test_recall_questions_have_no_recorded_reply(name, language):
    scenario = scenarios.load(name, language)
    asked = {fact.question for fact in scenario.facts}
    assert scenario.turns[-1].assistant is None or scenario.turns[-1].tools
    for turn in scenario.turns:
        assert turn.assistant is None or turn.user not in asked
        assert turn.assistant is not None or is_question(turn.user)


@every_scenario
def test_every_lane_plays_and_every_fact_is_said(name, language):
    for lane in played(name, language).lanes:
        assert lane.crash is None
        states = {each.state for each in lane.steps[-1].verdicts.values()}
        assert "unsaid" not in states
        assert lane.strategy.name != "buffer" or states <= {"kept"}


@every_scenario
def test_the_last_turn_has_a_clear_outcome(name, language):
    assert all(map(ends_clearly, played(name, language).lanes))


@pytest.mark.parametrize(
    ("name", "fact", "holders", "losers"),
    [
        ("name-and-pet", 1, ["buffer:", "summary_buffer:", "vector:"], ["window:"]),
        ("support-call", 2, ["window:"], ["token_buffer:"]),
        ("follow-up", 2, ["window:"], ["vector:"]),
        ("weeks-apart", 1, ["expiring:days=7,compress=true"], ["expiring:days=7:"]),
        ("road-trip", 1, ["combined:", "hybrid:"], ["window:"]),
        ("road-trip", 2, ["combined:", "hybrid:"], ["vector:"]),
    ],
)
def test_the_lanes_part_ways_as_promised(name, fact, holders, losers, language):
    assert all(verdict(name, language, memory, fact).held for memory in holders)
    assert all(verdict(name, language, memory, fact).state == "lost" for memory in losers)


@pytest.mark.parametrize(
    ("memory", "name", "wins", "rival", "fails", "failure"),
    [
        ("keyword:", "key-words", 1, "window:", 3, "lost"),
        ("weighted:", "key-words", 1, "window:", 2, "outdated"),
        ("priority:", "marathon", 1, "window:", 2, "lost"),
        ("expiring:", "weeks-apart", 2, "window:", 1, "lost"),
        ("profile:", "moving-house", 3, "vector:", 2, "lost"),
        ("combined:", "road-trip", 1, "window:", 3, "lost"),
        ("hybrid:", "road-trip", 2, "vector:", 3, "lost"),
    ],
)
def test_a_strategy_wins_and_fails(memory, name, wins, rival, fails, failure, language):
    assert verdict(name, language, memory, wins).state in HELD
    assert verdict(name, language, rival, wins).state not in HELD
    assert verdict(name, language, memory, fails).state == failure


def test_the_window_has_what_priority_evicts(language):
    assert verdict("marathon", language, "window:", 2).state == "kept"
    assert "evicted" in str(verdict("marathon", language, "priority:", 2).reason)


def test_it_is_the_long_message_that_pushes_the_order_number_out(language):
    assert str(verdict("support-call", language, "token_buffer:", 2).reason).endswith("turn 6")


@pytest.mark.parametrize(
    ("name", "fact"), [("changing-plan", 1), ("moving-house", 3), ("next-week", 2)]
)
def test_the_search_fetches_the_replaced_value(name, fact, language):
    assert verdict(name, language, "vector:", fact).state == "outdated"


def test_the_summary_of_the_meeting_runs_out_of_room(language):
    lane = lane_of("meeting", language, "summary_buffer:")
    lost = [each for each in lane.steps[-1].verdicts.values() if not each.held]
    assert len(lost) >= 4
    assert all(each.rewritten_at for each in lost)


def test_only_the_buffer_keeps_growing_in_the_long_chat(language):
    buffer, *smaller = played("long-chat", language).lanes
    assert len(buffer.steps) == 200
    assert all(a.sent.tokens < b.sent.tokens for a, b in pairwise(buffer.steps))
    for lane in smaller:
        assert max(step.sent.tokens for step in lane.steps) < buffer.steps[-1].sent.tokens / 10


@pytest.mark.parametrize(
    ("name", "memory"),
    [
        ("camper-van", "window:"),
        ("long-chat", "summary_buffer:"),
        ("cancelled-flight", "clear_tools:"),
    ],
)
def test_fewer_tokens_than_the_buffer_make_a_larger_bill(name, memory, language):
    buffer, smaller = (score_of(name, language, each) for each in ("buffer:", memory))
    assert smaller.total_tokens < buffer.total_tokens
    assert smaller.billed_tokens > buffer.billed_tokens


def test_the_digest_keeps_the_voucher_that_the_window_and_the_clearing_lose(language):
    buffer, *losers, digest = lanes = played("cancelled-flight", language).lanes
    unmet = [
        [
            (need.turn, need.evidence.turn)
            for s in lane.steps
            for need, its in s.needs
            if not its.held
        ]
        for lane in lanes
    ]
    assert unmet == [[], *[[(7, 1)]] * len(losers), []]
    assert digest.peak_tokens(()) < buffer.peak_tokens(()) / 2


def test_next_week_the_cache_has_expired_and_the_facts_keep_up(language):
    steps = lane_of("next-week", language, "buffer:").steps
    assert [step.turn.number for step in steps[6:] if not step.calls[0].cache.cached] == [8, 11]
    changes = [
        (step.turn.number, change.action)
        for step in lane_of("next-week", language, "facts:").steps
        for change in step.changes
        if change.action != "added"
    ]
    assert changes == [(9, "updated"), (11, "retired")]


def test_recorded_forecasts_are_what_the_tool_gives(language):
    calls = [call for turn in scenarios.load("weather", language).turns for call in turn.tools]
    assert calls
    assert calls == [weather_tool.run(call) for call in calls]


def test_the_day_after_works_only_in_lanes_that_hold_the_city(language):
    (city,) = scenarios.load("weather", language).facts[0].answers
    expected = [{"city": city, "day": "day after tomorrow"}]
    calls = [
        [json.loads(call.arguments) for call in lane.steps[-1].turn.tools]
        for lane in played("weather", language).lanes
    ]
    assert calls == [expected, [], expected]
    assert is_question(lane_of("weather", language, "window:k=1").steps[-1].turn.assistant)
