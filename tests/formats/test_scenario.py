"""Our own format, and exports that come back as they went."""

import random
from dataclasses import replace
from datetime import datetime

import pytest

from memories.conversation import Conversation, Fact, Image, ModelChoice, ToolCall, Turn
from memories.formats import messages, read_chat, scenario
from memories.models.completion import Completion
from memories.models.saved_answers import Entry, Slot, histories
from tests.formats.reading import SAMPLES, left_out, pairs, read

AWKWARD = [
    *["012345", "14:30", "no", "null", "~", "1.50", "1e3", "2026-03-01", "<<", "=", "true", "a"],
    *["- ", ": ", " #tag", "# ", "---", "...", "&a", "*a", "!!str", "%TAG", "|", ">", "? ", "```"],
    *["'", '"', "\\", "{history}", '{"port": 80}', "[", "<|endoftext|>", "User: ", "turns:"],
    *["\n", "\n\n", " ", "  ", "\t", "\x00", "\x1b", "\x85", "\xa0", "\u2028", "\ufeff", "\u3000"],
    *["豆腐", "：", "user：", "👩‍🔬", "é", "€", "שלום", "word " * 30],
]


def awkward_conversation(chance):
    def words():
        return "".join(chance.choices(AWKWARD, k=chance.randint(1, 6))).strip() or "x"

    def some(make):
        return tuple(make() for _ in range(chance.randint(0, 2)))

    def maybe(value):
        return chance.choice([None, value])

    def call():
        return ToolCall.of(words(), {words(): words()}, chance.choice([None, "", words()]))

    def turn():
        images = some(lambda: Image(words(), maybe(words()) or ""))
        at = maybe(datetime(2026, 3, 1, 10, 0, 0, chance.randint(0, 1)))
        return Turn(words(), maybe(words()), at, some(call), images)

    def fact():
        return Fact(words(), (words(), *some(words)), some(words), maybe(1), some(words), True)

    conversation = Conversation(
        (turn(), *some(turn)),
        **{key: maybe(words()) or "" for key in ("title", "about", "system", "greeting", "notes")},
        facts=some(fact),
        lanes=some(words),
        budget=maybe(chance.randint(0, 1)),
        context_limit=maybe(4096),
        redact=bool(maybe(True)),
        model=maybe(ModelChoice(words(), maybe(0.0), 50)),
    )
    slot = Slot(words(), 1, "reply 1", histories(conversation.turns)[1], "0123", "1e3", "null0")
    completion = Completion(words(), some(call), maybe((3, 0)), 0.25)
    return conversation, {slot.key: Entry(slot, completion, "0123")}


def test_a_scenario_export_comes_back_identical():
    for seed in range(500):
        conversation, saved_answers = awkward_conversation(random.Random(seed))
        chat = read_chat(scenario.write(conversation, saved_answers).encode())
        assert (chat.conversation, chat.saved_answers, chat.left_out) == (
            conversation,
            saved_answers,
            (),
        ), seed


def test_an_openai_export_comes_back_with_all_that_messages_can_hold():
    for seed in range(200):
        full, _ = awkward_conversation(random.Random(seed))
        turns = tuple(replace(turn, user=turn.query, at=None, images=()) for turn in full.turns)
        expected = Conversation(turns, system=full.system, greeting=full.greeting)
        assert read(messages.write(full)) == expected, seed


@pytest.mark.parametrize("write", [scenario.write, messages.write])
def test_chinese_stays_readable(write):
    assert "我的猫叫豆腐" in write(Conversation((Turn("我的猫叫豆腐"),)))


@pytest.mark.parametrize("typed", ["012345", "14:30", "no", "1.50", "1e3", "0x1F", "2026-03-01"])
def test_unquoted_text_stays_as_typed(typed):
    conversation = read(f"turns:\n- user: {typed}\nfacts:\n- question: What?\n  answer: {typed}")
    assert (conversation.turns[0].user, conversation.facts[0].answers) == (typed, (typed,))


def test_a_json_number_stays_as_typed():
    assert pairs('{"turns": [{"user": 1.50, "assistant": 42}]}') == [("1.50", "42")]


def test_null_is_nothing_only_where_nothing_is_allowed():
    assert pairs("turns:\n- user: null\n  assistant: null") == [("null", None)]


def test_the_sample_has_its_facts_and_lanes():
    conversation = read((SAMPLES / "scenario.yaml").read_bytes())
    assert conversation.lanes == ("buffer", "window:k=1")
    assert conversation.facts[1] == Fact(
        "Which day is delivery?", ("Thursday",), (), 3, ("Monday",)
    )


def test_a_scenario_can_open_with_its_model():
    assert read("model: qwen\nturns:\n- user: hi").model == ModelChoice("qwen")


def test_comments_and_aliases_work():
    assert pairs("# mine\nturns:\n- user: &a hi  # a note\n  assistant: *a") == [("hi", "hi")]


def test_an_unknown_key_is_named():
    assert left_out("colour: red\nturns:\n- user: hi") == ["the unknown key “colour”"]


def test_a_fact_that_its_turn_does_not_hold_is_pointed_out():
    chat = read_chat(b"turns: [hi, I am Ann]\nfacts: [{question: Who, answer: Ann, turn: 1}]")
    assert "turn 1 does not contain its answer" in str(chat.account()[-1])


def test_emoji_stay_readable_in_an_export():
    assert "哈哈😅" in scenario.write(read("turns: [哈哈😅]"))
