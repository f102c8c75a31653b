import pytest

from memories import ToolCall, Turn, create
from memories.models.model_set import ModelSet
from memories.models.tokenizer import load_counter
from memories.settings import DEFAULT_MODEL
from memories.strategies import REGISTRY
from memories.teaching.checker import breaches, sample_turns
from tests.strategies.support import LIMITED, OURS, kept, played, prompt_tokens, why

VARIANTS = [
    "summary:every=3,after=2",
    "expiring:days=2,compress=true",
    "combined:of=profile|summary|hybrid|window",
    "combined:of=vector|summary_buffer|weighted",
]
UNTIDY = Turn("  two\n\nparagraphs \n", "\tindented  \n\n")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", OURS)
def test_every_strategy_keeps_the_contract(name, seed):
    assert [f"{rule}: {fault}" for rule, fault in breaches(REGISTRY[name], seed) if fault] == []


def test_only_none_and_buffer_take_no_limit():
    assert set(OURS) - set(LIMITED) == {"none", "buffer"}


@pytest.mark.parametrize("tokenizer", [DEFAULT_MODEL, "openai-community/gpt2"])
@pytest.mark.parametrize("spec", LIMITED + VARIANTS)
def test_the_real_prompt_grows_by_no_more_than_max_tokens(spec, tokenizer):
    counter = load_counter(tokenizer)
    for seed, limit in enumerate([0, 7, 23, 40, 75, 160]):
        memory = create(spec, max_tokens=limit, models=ModelSet(counter))
        memory.add_notes("My name badge is in the drawer.\nThe office opens at nine.")
        for turn in [UNTIDY, *sample_turns(seed)]:
            memory.save(turn)
            context = memory.recall("What is my name?")
            for system in ("", "You are helpful."):
                added = prompt_tokens(counter, context.prompt(system)) - counter.count(system)
                assert added <= context.tokens <= limit


@pytest.mark.parametrize("spec", OURS + VARIANTS)
def test_every_absent_turn_has_a_reason(spec):
    for options in [{}] if spec in ("none", "buffer") else [{}, {"max_tokens": 45}]:
        memory = played(spec, sample_turns(1), **options)
        for number in set(range(1, 15)) - set(kept(memory, "What is my name?")):
            reason = why(memory, number)
            assert reason and "{" not in reason and "failed" not in reason


@pytest.mark.parametrize("spec", LIMITED + VARIANTS)
def test_no_limit_parts_a_tool_call_from_its_result(spec):
    calls = (ToolCall.of("weather", {"city": "Oslo"}, "rain"), ToolCall.of("tide", {}))
    turns = [Turn("My name is Ola. Weather?", "Rain.", tools=calls), Turn("Again?", tools=calls)]
    for limit in range(0, 110, 7):
        messages = played(spec, turns, max_tokens=limit).recall("Weather?").prompt("Be brief.")
        roles = [message["role"] for message in messages]
        assert roles[:2] in (["system"], ["system", "user"]) and roles.count("system") == 1
        asked = [
            (at + 1, m["tool_calls"][0]["id"]) for at, m in enumerate(messages) if "tool_calls" in m
        ]
        answered = [(at, m["tool_call_id"]) for at, m in enumerate(messages) if m["role"] == "tool"]
        assert asked == answered and len({call for _, call in asked}) == len(asked)


@pytest.mark.parametrize("name", LIMITED)
def test_a_turn_larger_than_the_budget_leaves_the_question_and_a_reason(name):
    memory = played(name, [Turn("My name is Priya. " + "It goes on and on. " * 40)], max_tokens=20)
    context = memory.recall("Who am I?")
    assert not context.kept
    assert context.prompt("", Turn("Who am I?"))[-1] == {"role": "user", "content": "Who am I?"}
    assert "more than the limit of 20" in why(memory, 1)
