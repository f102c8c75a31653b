"""The bill, against a plain count over the prompts as they would be sent."""

import json
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from memories import PlaygroundError, ToolCall, Turn
from memories.comparison import Comparison
from memories.comparison.score import score
from memories.conversation import Conversation
from memories.export import results
from memories.formats import read_chat, scenario
from memories.pricing import Pricing
from memories.teaching import scenarios
from tests.agent_turns import CHATTER, agent_turns, texts_of

SYSTEM = (CHATTER * 4).strip()
LANES = (
    "buffer",
    "window:k=2",
    "token_buffer:max_tokens=400",
    "summary_buffer:max_tokens=500",
    "clear_tools:keep=2",
    "digest",
    "digest:max_tokens=300",
    "combined:of=clear_tools(keep=1)|profile",
)
PRICINGS = [
    Pricing(minimum=100),
    Pricing(minimum=50, minutes=3, read=0.25, write=1.25, breakpoints=True),
    Pricing(minimum=300, input_price=2, output_price=8),
]


def played(seed, pricing=PRICINGS[0]):
    turns = agent_turns(seed, timed=seed % 2)
    return Comparison(Conversation(turns, system=SYSTEM, lanes=LANES, pricing=pricing)).run(())


def prompts_of(lane):
    for step in lane.steps:
        for call in step.calls:
            asking = replace(step.turn, assistant=None, tools=())
            first, *rest = texts_of(call.context.prompt(SYSTEM, asking))
            yield step, call, [*first.split("\n"), *rest]


@pytest.mark.parametrize("seed", range(12))
def test_each_call_is_cached_as_far_as_any_earlier_prompt_reaches(seed, counter):
    pricing = PRICINGS[seed % 3]
    for lane in played(seed, pricing).lanes:
        assert lane.crash is None
        last_used = {}  # by prefix
        for step, call, texts in prompts_of(lane):
            sizes = list(map(counter.count, texts))
            assert call.prompt_tokens == sum(sizes)
            now, lifetime = step.turn.at or datetime.min, timedelta(minutes=pricing.minutes)
            prefixes = [tuple(texts[:end]) for end in range(1, len(texts) + 1)]
            hits = [p for p in prefixes if p in last_used and now - last_used[p] <= lifetime]
            longest = sum(sizes[: max(map(len, hits), default=0)])
            assert call.cache.cached == longest * (longest >= pricing.minimum), lane.setup.spec
            written = [prefixes[0], prefixes[-1]] if pricing.breakpoints else prefixes
            if sum(sizes) >= pricing.minimum:
                last_used |= dict.fromkeys(hits + written, now)


@pytest.mark.parametrize("seed", range(6))
def test_a_need_is_met_when_the_prompt_of_its_own_call_has_the_value(seed):
    comparison = played(seed)
    for lane in comparison.lanes:
        prompts = {
            (step.turn.number, step.calls.index(c)): texts for step, c, texts in prompts_of(lane)
        }
        for need, verdict in (pair for step in lane.steps for pair in step.needs):
            assert verdict.held == (need.evidence.text in "\n".join(prompts[need.turn, need.call]))
    scores = [score(lane.steps, ()) for lane in comparison.lanes]
    assert scores[0].needs_met == scores[5].needs_met == scores[0].needs > 0
    assert scores[0].saving == pytest.approx(0)
    for each in scores:
        assert each.saving == pytest.approx(
            1 - each.billed_tokens / scores[0].billed_tokens, abs=0.01
        )


def test_no_call_goes_over_max_tokens_but_for_its_question_and_unread_results():
    for lane in played(3).lanes:
        if limit := lane.settings.get("max_tokens"):
            assert all(call.context.tokens <= limit for step in lane.steps for call in step.calls)


def test_an_edit_is_billed_as_a_fresh_replay_is():
    whole = played(5)
    turns = whole.conversation.turns
    edited = replace(whole.conversation, turns=(*turns[:4], Turn("Wait.", "Yes."), *turns[4:]))
    again, fresh = Comparison(edited, whole.assistant, whole).run(()), Comparison(edited).run(())
    bills = [[[s.bill for s in lane.steps] for lane in each.lanes] for each in (again, fresh)]
    assert bills[0] == bills[1]


def test_a_value_lost_within_its_turn_names_its_call_and_the_cause():
    found = [ToolCall.of("find", {"n": n}, f"order K77120{n}. {CHATTER}") for n in range(4)]
    turn = Turn(
        "Cancel the first.", "Done.", tools=(*found, ToolCall.of("cancel", {"id": "K771200"}, "ok"))
    )
    lanes = ("buffer", "clear_tools", "token_buffer:max_tokens=60")
    document = json.loads(results.as_json(Comparison(Conversation((turn,), lanes=lanes)).run()))
    [whole], [cleared], [trimmed] = (lane["needs"] for lane in document["lanes"])
    assert (whole["turn"], whole["call"], whole["source"], whole["met"]) == (1, 5, 1, True)
    assert "from tool call 1 of the same turn: that tool result was cleared" in cleared["reason"]
    assert "no room in the token limit" in trimmed["reason"]


def test_sending_less_costs_more_only_with_caching():
    chat = replace(scenarios.load("long-chat"), lanes=("buffer", "token_buffer:max_tokens=2000"))
    whole, trimmed = (score(lane.steps, ()) for lane in Comparison(chat).run(()).lanes)
    assert trimmed.total_tokens < whole.total_tokens
    assert trimmed.billed_tokens > 2 * whole.billed_tokens and trimmed.saving < -1
    for lane in Comparison(replace(chat, pricing=Pricing(caching=False))).run(()).lanes:
        plain = score(lane.steps, ())
        assert (plain.cached_tokens, plain.billed_tokens) == (0, plain.total_tokens)


@pytest.mark.parametrize(
    "model", ["gpt-4o", "claude-haiku-4-5", "openrouter:qwen/qwen-plus", "gpt-3.5-turbo"]
)
def test_a_named_model_costs_what_genai_prices_says(model):
    from genai_prices import Usage, calc_price

    pricing, (provider, _, name) = Pricing.of_model(model), model.rpartition(":")
    cached = 6000 * pricing.caching
    usage = Usage(input_tokens=9000, cache_read_tokens=cached, output_tokens=500)
    if pricing.write > 1:
        usage.cache_write_tokens = 9000 - cached
    listed = calc_price(usage, name, provider_id=provider or None).total_price
    assert pricing.cost(pricing.bill(9000, 500, cached)) == pytest.approx(float(listed), rel=1e-3)


def test_pricing_is_saved_with_a_scenario_and_a_mistake_is_named():
    for pricing in [*PRICINGS, Pricing(caching=False, minimum=0), Pricing.of_model("gpt-4o")]:
        written = scenario.write(Conversation((Turn("Hi"),), pricing=pricing))
        assert read_chat(written.encode()).conversation.pricing == pricing
    named = read_chat(b"pricing: GPT-4o\nturns: [Hi]").conversation.pricing
    assert named.input_price and named.read < 1
    for wrong, cause in [
        ("gpt-none-x", "No prices"),
        ("{read: 10}", "read"),
        ("{minuts: 3}", "minutes"),
    ]:
        with pytest.raises(PlaygroundError, match=cause):
            read_chat(f"pricing: {wrong}\nturns: [Hi]".encode())
