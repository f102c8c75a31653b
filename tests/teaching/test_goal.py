"""What a goal says of a lane."""

import pytest

from memories import Goal
from memories.comparison import Comparison
from memories.conversation import Conversation, Fact, ToolCall, Turn
from memories.errors import FormatError
from memories.pricing import Pricing

TURNS = (Turn("My name is Ines.", "Hello."), Turn("I live in Porto.", "Lovely."))
FACTS = (Fact("What is my name?", ("Ines",)), Fact("Where do I live?", ("Porto",)))


def shortfalls(goal, memory, turns=TURNS, **settings):
    conversation = Conversation(turns, facts=FACTS, lanes=(memory,), **settings)
    lane = Comparison(conversation).run(()).lanes[0]
    return [str(each) for each in goal.shortfalls(lane, conversation)]


def test_a_lost_fact_is_named_with_its_cause():
    assert shortfalls(Goal(), "window:k=1") == [
        "“What is my name?” is lost: left the 1-turn window at turn 2"
    ]


def test_only_the_listed_facts_count():
    assert shortfalls(Goal(facts=(2,)), "window:k=1") == []


def test_the_token_limit_also_covers_the_prompts_for_the_facts(counter):
    whole = sum(map(counter.turn, TURNS))  # more than any turn's own prompt had
    assert shortfalls(Goal(max_tokens=whole), "buffer") == []
    assert shortfalls(Goal(max_tokens=whole - 1), "buffer") == [
        f"it sends up to {whole} tokens, and {whole - 1} are allowed"
    ]


def test_the_total_includes_upkeep():
    assert shortfalls(Goal(max_total=80), "buffer") == []
    assert "tokens in all" in shortfalls(Goal(max_total=80), "summary")[0]


def test_caching_lowers_the_bill_and_not_the_total():
    system = "Be brief. " * 500  # about 1,500 tokens, sent twice
    assert shortfalls(Goal(max_billed=2000), "buffer", system=system) == []
    assert "tokens in all" in shortfalls(Goal(max_total=2000), "buffer", system=system)[0]
    uncached = {"system": system, "pricing": Pricing(caching=False)}
    assert "is billed as" in shortfalls(Goal(max_billed=2000), "buffer", **uncached)[0]


def test_an_unmet_need_counts_only_where_the_goal_asks_for_needs():
    cancel = ToolCall("cancel", '{"order": "AB-1234"}', "done")
    turns = (
        Turn("My order is AB-1234.", "Noted."),
        *TURNS,
        Turn("Cancel it.", "Done.", None, (cancel,)),
    )
    assert shortfalls(Goal(facts=(2,)), "window:k=2", turns) == []
    assert shortfalls(Goal(needs=True), "buffer", turns) == []
    (unmet,) = shortfalls(Goal(facts=(2,), needs=True), "window:k=2", turns)
    assert unmet.startswith("`cancel` at turn 4 needed `AB-1234` from turn 1")


def test_a_challenge_can_be_for_certain_memories():
    goal = Goal(memories=("window",))
    assert shortfalls(goal, "window:k=2") == []
    assert shortfalls(goal, "buffer") == ["this challenge is for: window"]


def test_a_lane_that_is_still_playing_has_not_met_the_goal():
    conversation = Conversation(TURNS, facts=FACTS, lanes=("buffer",))
    comparison = Comparison(conversation)
    (lane,) = comparison.lanes
    playing = lane.catch_up(comparison.analysis, ())
    while len(lane.steps) < len(TURNS):  # up to the last turn, but before the facts are judged
        assert str(*Goal().shortfalls(lane, conversation)) == "it has not finished playing"
        next(playing)
    assert str(*Goal().shortfalls(lane, conversation)) == "it has not finished playing"


def test_a_fact_that_does_not_exist_is_an_error_and_not_a_pass():
    with pytest.raises(FormatError, match="fact 3"):
        shortfalls(Goal(facts=(3,)), "none")
