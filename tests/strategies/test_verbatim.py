"""The strategies that keep or drop whole turns."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from memories import Image, Turn
from tests.strategies.support import CHAT, kept, numbered, played, why

MONDAY = datetime(2026, 3, 2)


def on_days(*days):
    return [Turn(f"My locker is number {100 + d}.", "Fine.", MONDAY + timedelta(d)) for d in days]


def test_none_sends_nothing():
    memory = played("none")
    assert memory.recall("Name?").prompt() == []
    assert why(memory, 1) == "this lane has no memory"


def test_buffer_sends_everything():
    assert list(played("buffer").recall("").kept) == CHAT


def test_a_context_does_not_change_when_more_is_saved():
    memory = played("buffer")
    context = memory.recall("")
    memory.save(Turn("One more."))
    assert list(context.kept) == CHAT


@pytest.mark.parametrize(
    ("k", "numbers"), [(0, []), (1, [6]), (2, [5, 6]), (9, [1, 2, 3, 4, 5, 6])]
)
def test_window_sends_exactly_the_last_k_turns(k, numbers):
    assert kept(played(f"window:k={k}")) == numbers


def test_window_says_whether_k_or_the_limit_dropped_a_turn(counter):
    assert why(played("window:k=2"), 1) == "left the 2-turn window at turn 3"
    limit = 2 * counter.turn(numbered(1)[0])
    memory = played(f"window:k=4,max_tokens={limit}", numbered(6))
    assert why(memory, 1) == f"pushed out of the {limit}-token limit at turn 3"


def test_token_buffer_keeps_the_newest_whole_turns_that_fit(counter):
    limit = sum(map(counter.turn, CHAT[-2:]))
    assert kept(played("token_buffer", max_tokens=limit)) == [5, 6]
    memory = played("token_buffer", max_tokens=limit - 1)
    assert kept(memory) == [6]
    assert why(memory, 5) == f"pushed out of the {limit - 1}-token limit at turn 6"


def test_keyword_keeps_only_turns_with_a_word():
    memory = played("keyword:words=name|egg")
    assert kept(memory) == [1, 4]
    assert why(memory, 2) == "turn 2 has none of the words: name, egg"
    assert why(played("keyword:words=name|egg,max_tokens=22"), 1).startswith("newer turns")


def test_keywords_match_whole_words_in_any_case_or_width_and_without_spaces():
    said = ["order 1280", "planning", "I am ２８", "ask ANN", "我的猫叫豆腐"]
    assert kept(played("keyword:words=28|Ann|猫", map(Turn, said))) == [3, 4, 5]


def test_weighted_sends_the_heaviest_and_breaks_ties_for_the_newest():
    memory = played("weighted:k=3,weights=name*10|cat*5|raining*-1")
    assert memory.recall("").scores == {1: 10, 2: 5, 5: 0}
    assert kept(memory) == [1, 2, 5]
    assert why(memory, 6) == "ranked 6th at -1; the top 3 are sent"


def test_under_a_limit_weighted_drops_the_lightest_and_not_the_oldest(counter):
    limit = counter.turn(CHAT[1])
    memory = played("weighted:weights=name*10|cat*5", max_tokens=limit)
    assert kept(memory) == [1]
    assert why(memory, 2) == f"ranked 2nd at 5; no room in {limit} tokens"


def test_priority_holds_the_turn_that_later_turns_draw_on():
    memory = played("priority:k=2", [CHAT[1], Turn("Tofu sleeps all day."), *CHAT[2:]])
    assert kept(memory) == [1, 6]
    assert why(memory, 2) == "evicted at turn 3 with the lowest priority, 1"


def test_a_question_on_the_side_raises_no_priority():
    memory = played("priority:k=2", CHAT[1:3])
    memory.recall("Is my cat Tofu?")
    memory.save(CHAT[3])
    assert kept(memory) == [2, 3]


def test_expiring_goes_by_the_conversations_clock():
    memory = played("expiring:days=7", on_days(0, 3, 10))
    assert kept(memory) == [2, 3]
    assert why(memory, 1) == "expired: turn 1 is 10.0 days old, and the limit is 7"
    memory.tick(*on_days(30))
    assert kept(memory) == []


def test_without_times_nothing_expires():
    assert len(kept(played("expiring:days=0"))) == len(CHAT)


def test_expiring_compares_times_across_zones():
    noon = MONDAY.replace(hour=12)
    zones = [timezone(timedelta(hours=12)), UTC, None]
    turns = [Turn("Hello.", at=noon.replace(tzinfo=zone)) for zone in zones]
    assert kept(played("expiring:days=0.25", turns)) == [2, 3]


def test_expiring_can_summarize_what_expires():
    memory = played("expiring:days=7,compress=true", on_days(0, 10))
    assert kept(memory) == [2]
    assert "100" in memory.recall("").summary
    assert why(memory, 1) == "turn 1 was folded into the summary"


def test_an_image_is_kept_as_its_description_only():
    turn = Turn("Look.", images=(Image("a red bicycle", "photos/bike.png"),))
    assert played("keyword:words=bicycle", [turn]).recall("").prompt() == [
        {"role": "user", "content": "Look.\n[Image: a red bicycle]"}
    ]
