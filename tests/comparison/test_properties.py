"""What must hold for any conversation, checked on seeded random ones."""

import json
import random
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from memories.comparison import Assistant, Comparison
from memories.comparison.quiz import ask_all
from memories.conversation import Conversation, Fact, Turn
from memories.export import results
from memories.language.matching import contains
from memories.strategies import REGISTRY

NAMES = [name for name, each in REGISTRY.items() if each.__module__.startswith("memories.")]
THINGS = ["locker", "order", "flight", "room", "ticket", "门牌", "订单"]
TALK = [
    "Nice day.",
    "Why is that so?",
    "今天有点累。",
    "ok",
    "I like long walks by the river. " * 9,
]


def random_comparison(seed):
    chance = random.Random(seed)
    turns, facts = [], []
    for number in range(1, chance.randint(8, 18)):
        text, thing = chance.choice(TALK), chance.choice(THINGS)
        if number == 1 or chance.random() < 0.35:
            code = f"X{chance.randint(1000, 9999)}"
            text = f"My {thing} is {code}." if thing.isascii() else f"我的{thing}是{code}。"
            facts.append(Fact(f"What is my {thing}?", (code,), turn=chance.choice([number, None])))
        elif chance.random() < 0.2:
            text = chance.choice(facts).question
        at = datetime(2026, 1, 1) + timedelta(days=2 * number)
        turns.append(Turn(text, chance.choice([None, "I see."]), at))
    limited = [name for name in NAMES if name not in ("none", "buffer")]
    picked = [limited[(seed * 4 + at) % len(limited)] for at in range(4)]
    lanes = ["buffer", "none", *(f"{name}:max_tokens={chance.randint(10, 120)}" for name in picked)]
    return Comparison(Conversation(tuple(turns), facts=tuple(facts), lanes=tuple(lanes))).run()


@pytest.fixture(scope="module", params=range(10))
def comparison(request):
    found = random_comparison(request.param)
    assert [lane.crash for lane in found.lanes] == [None] * 6
    return found


def outcome(comparison):
    facts = comparison.conversation.facts
    return [
        (
            step.turn,
            step.sent.text(),
            step.after.text(),
            step.total_tokens,
            [state(step, f) for f in [*facts, *comparison.analysis.rows]],
            step.needs,
        )
        for lane in comparison.lanes
        for step in lane.steps
    ]


def state(step, fact):
    return step.verdicts[fact].state if fact in step.verdicts else "unsaid"


def test_the_buffer_never_loses_a_fact_and_none_never_holds_one(comparison):
    buffer, none = (
        {v.state for step in lane.steps for f, v in step.verdicts.items() if isinstance(f, Fact)}
        for lane in comparison.lanes[:2]
    )
    assert buffer - {"unsaid"} == {"kept"}
    assert none - {"unsaid"} == {"lost"}


def test_no_memory_exceeds_max_tokens(comparison, counter):
    for lane in comparison.lanes[2:]:
        for context in (context for step in lane.steps for context in (step.sent, step.after)):
            used = sum(counter.count(message["content"]) for message in context.prompt())
            assert used == context.tokens <= lane.settings["max_tokens"]


def test_a_replay_equals_the_same_turns_typed_live_with_questions_on_the_side(comparison):
    whole, assistant, live = comparison.conversation, Assistant(), None
    for count in range(1, len(whole.turns) + 1):
        # The facts arrive late, as they do when someone tracks a phrase.
        so_far = replace(whole, turns=whole.turns[:count], facts=whole.facts if count > 4 else ())
        live = Comparison(so_far, assistant, live).run()
        ask_all(live.lanes, list(whole.facts[:1]), count, assistant, live.analysis)
    assert outcome(live) == outcome(comparison)


def test_an_edit_gives_what_a_fresh_replay_gives(comparison):
    whole = comparison.conversation
    edited = replace(whole, turns=(*whole.turns[:3], Turn("Something else."), *whole.turns[4:]))
    earlier = Comparison(whole).run()
    assert outcome(Comparison(edited, earlier.assistant, earlier).run()) == outcome(
        Comparison(edited).run()
    )


def test_a_verdict_agrees_with_the_printed_prompt(comparison):
    for lane in json.loads(results.as_json(comparison))["lanes"]:
        for fact, printed in zip(comparison.conversation.facts, lane["facts"], strict=True):
            *memory, question = printed["prompt"]
            assert question == {"role": "user", "content": fact.question}
            holders = {m["role"] for m in memory if contains(m["content"], fact.answers[0])}
            assert (printed["state"] == "lost") == (not holders)
            if holders != {"system", "assistant"}:  # a summary counts before the lane's own echo
                assert (printed["state"] == "kept") == bool(holders - {"system"})
