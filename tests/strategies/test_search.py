"""The strategies that choose by the question, with the real embedder."""

import random

import pytest

from memories import Context, Image, Piece, Turn
from memories.teaching.checker import sample_turns
from tests.strategies.support import CHAT, kept, played, retrieved, why

SEARCHING = ["vector:k=1", "hybrid:max_tokens=45"]


def test_vector_sends_the_nearest_turn_and_ranks_the_others():
    memory = played("vector:k=1")
    assert retrieved(memory, "Which pet do I own?") == [2]
    assert not kept(memory, "Which pet do I own?")
    assert why(memory, 3).startswith("ranked ") and why(memory, 3).endswith("the top 1 are sent")


@pytest.mark.parametrize("spec", SEARCHING)
def test_a_blank_question_retrieves_nothing_and_says_so(spec):
    memory = played(spec)
    assert retrieved(memory, " ") == []
    assert why(memory, 1, " ") == "there is no question to search with"


def test_one_stored_turn_is_one_hit():
    assert retrieved(played("vector:k=5", CHAT[:1]), "Name?") == [1]


def test_retrieved_turns_come_in_the_order_they_were_said():
    assert retrieved(played("vector:k=6"), "Is it raining?") == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("spec", ["vector", "hybrid:max_tokens=45"])
def test_a_question_asked_twice_still_finds_the_fact(spec):
    memory = played(spec, [*CHAT, Turn("What's my name?", "Let me think.")])
    assert "Priya" in memory.recall("What's my name?").text()


@pytest.mark.parametrize("spec", SEARCHING)
def test_chinese_is_found_without_spaces(spec):
    said = [
        "我的猫叫豆腐",
        "今天天气不错",
        "晚饭吃什么好？",
        "推荐一部电影",
        "火车九点出发",
        "周末想去爬山",
    ]
    memory = played(spec, [Turn(words, "好的。") for words in said])
    assert "豆腐" in memory.recall("我的猫叫什么？").text()


@pytest.mark.parametrize("spec", ["vector:k=1", "hybrid:max_tokens=100"])
def test_the_last_sentence_of_a_long_message_is_counted_and_found(spec):
    long = Turn(
        "The committee reviewed the quarterly budget and moved on again. " * 60
        + "My locker code is 7391."
    )
    memory = played(spec, [*CHAT[:3], long, *CHAT[3:]])
    assert memory.turns[3].tokens > 600
    assert "7391" in memory.recall("What is my locker code?").text()


@pytest.mark.parametrize("spec", SEARCHING)
def test_notes_are_searched_and_marked_as_another_source(spec):
    memory = played(spec)
    memory.add_notes("Refunds take 14 days.\nThe shop is closed on Sundays.")
    assert (
        "Reference notes:\nRefunds take 14 days."
        in memory.recall("How long do refunds take?").text()
    )
    assert "Tofu" in memory.recall("What is my cat called?").text()


def test_a_memory_that_does_not_search_ignores_notes():
    memory = played("buffer", [])
    memory.add_notes("Refunds take 14 days.")
    assert memory.recall("Refunds?").text() == ""


@pytest.mark.parametrize("spec", SEARCHING)
def test_an_image_is_found_by_its_description(spec):
    photo = Turn("Look.", "Nice.", images=(Image("a red bicycle", "bike.png"),))
    text = played(spec, [photo, *CHAT]).recall("What colour is the bicycle?").text()
    assert "a red bicycle" in text and "bike.png" not in text


def test_hybrid_keeps_the_latest_turn_and_fetches_single_messages():
    memory = played("hybrid:max_tokens=32")
    context = memory.recall("What is my name?")
    assert [turn.number for turn in context.kept] == [6]
    assert context.pieces[0].text == "User: My name is Priya."
    assert why(memory, 4).endswith("no room in 32 tokens")


@pytest.mark.parametrize(
    "spec", ["hybrid", "combined:of=window(k=2)|vector(k=6)", "combined:of=vector(k=6)|window"]
)
def test_a_turn_both_recent_and_retrieved_is_sent_once(spec):
    text = played(spec).recall("Is it raining?").text()
    assert [text.count(turn.user) for turn in CHAT] == [1] * 6


@pytest.mark.parametrize("seed", range(25))
def test_any_combination_sends_nothing_twice_and_stays_in_budget(seed):
    chance = random.Random(seed)
    parts = [
        "window",
        "buffer",
        "vector",
        "hybrid",
        "summary",
        "summary_window",
        "keyword",
        "weighted",
    ]
    of, limit = chance.sample(parts, chance.randint(2, 4)), chance.choice([30, 60, 120, 400])
    turns = [*CHAT, *dict.fromkeys(Turn(t.user, t.assistant) for t in sample_turns(seed)[:4])]
    memory = played("combined", turns, of=of, max_tokens=limit)
    memory.add_notes("Names are spelled as in the passport.")
    context = memory.recall("What is my name?")
    assert context.tokens <= limit
    for said in [*(turn.user for turn in turns), "as in the passport"]:
        assert said == "ok" or context.text().count(said) <= 1


def test_the_first_part_has_the_first_claim_on_the_budget(counter):
    memory = played("combined:of=window(k=1)|keyword", max_tokens=counter.turn(CHAT[-1]) + 2)
    assert kept(memory) == [6]
    assert why(memory, 1) == (
        "window: left the 1-turn window at turn 2; "
        "keyword: it has turn 1, but the shared budget ran out"
    )


def test_a_retrieved_piece_need_not_name_a_turn(counter):
    context = Context.build(counter, pieces=[Piece("retrieved", "From elsewhere.")])
    assert context.text() == "Said earlier:\nFrom elsewhere."
