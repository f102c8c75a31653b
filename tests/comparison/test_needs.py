"""Needs, and the sweep that goes by them."""

import json
from dataclasses import replace
from datetime import datetime

import pytest

from memories import create
from memories.cli import main
from memories.comparison import Comparison, sweep
from memories.comparison.score import score
from memories.conversation import Conversation, Fact, ToolCall, Turn
from memories.export import results
from memories.formats import scenario
from memories.models.model_set import ModelSet
from memories.teaching import scenarios

TALK = [Turn(f"Some idle talk about {thing}.", "Indeed.") for thing in ("rain", "bread", "tides")]
LOOKUP = ToolCall.of("search", {"city": "Tromso"}, '[{"room": "RM204", "price": 135, "beds": 2}]')
BOOKING = {"guest": "ann_ek_77", "room": "RM204", "price": 135, "beds": 2, "plan": "flexible"}
LOG = Conversation(
    (
        Turn("I'm Ann Ek, my id is ann_ek_77. I want a flexible plan.", "Thanks."),
        Turn("Find a room in Tromso.", "I found one.", tools=(LOOKUP,)),
        *TALK,
        Turn("Book it.", "Booked.", tools=(ToolCall.of("book", BOOKING, '{"code": "BK9931"}'),)),
        Turn("Thanks.", "Enjoy Tromso. Your code is BK9931."),
    ),
    system="Plans are flexible or fixed.",
)


def swept(conversation):
    models = ModelSet()
    progress = sweep.sweep(conversation, models, sweep.candidates(conversation, models))
    return sweep.document([point for point in progress if isinstance(point, sweep.Point)])


def test_a_need_is_a_value_that_only_memory_could_supply():
    comparison = Comparison(replace(LOG, lanes=("window:k=4",))).run()
    [lane] = json.loads(results.as_json(comparison))["lanes"]
    assert [(n["turn"], n["source"], n["text"], n["met"]) for n in lane["needs"]] == [
        (6, 1, "ann_ek_77", False),
        (6, 2, "RM204", True),
        (6, 2, "135", True),
        (7, 6, "BK9931", True),
        (7, 2, "Tromso", False),
    ]
    assert lane["needs"][0]["reason"] == (
        "`book` at turn 6 needed `ann_ek_77` from turn 1: left the 4-turn window at turn 5"
    )
    assert (lane["score"]["needs_met"], lane["score"]["needs"], lane["facts"]) == (3, 5, [])
    assert "ann_ek_77" in results.as_csv(comparison)


def test_the_rows_of_the_map_are_judged_on_what_was_sent():
    comparison = Comparison(replace(LOG, lanes=("window:k=2",))).run()
    [room] = [row for row in comparison.analysis.rows if row.text == "RM204"]
    states = [step.verdicts[room].state for step in comparison.lanes[0].steps[1:]]
    assert states == ["kept", "kept", "kept", "lost", "lost", "kept"]


def test_the_command_line_names_what_a_memory_lacked(tmp_path, capsys):
    (file := tmp_path / "log").write_text(scenario.write(LOG))
    assert main(["compare", str(file), "--memory", "window:k=1"]) == 0
    assert "`book` at turn 6 needed `RM204` from turn 2" in capsys.readouterr().out


def test_the_sweep_recommends_nothing_that_loses_a_need():
    found = swept(LOG)
    [lane] = Comparison(replace(LOG, lanes=(found["best"],))).run().lanes
    prompt = lane.steps[5].sent.text()
    assert all(value in prompt for value in ("ann_ek_77", "RM204", "135"))
    safe = [point["total_tokens"] for point in found["points"] if point["needs_met"] == 5]
    assert score(lane.steps, []).total_tokens == min(safe)


@pytest.mark.parametrize(
    ("conversation", "why"),
    [
        (Conversation(tuple(TALK)), "Too little to go on"),
        (
            Conversation(tuple(TALK), facts=(Fact("Fill in: ___", ("rain",), suggested=True),)),
            "Too little",
        ),
        (replace(LOG, budget=10), "None of these has a recall of 100%"),
    ],
)
def test_the_sweep_names_no_winner_without_grounds(conversation, why):
    found = swept(conversation)
    assert found["best"] is None
    assert found["advice"].startswith(why)


def test_under_a_budget_the_winner_opens_as_it_was_promised():
    meeting = replace(scenarios.load("meeting"), budget=40)
    found = swept(meeting)
    [promised] = [point for point in found["points"] if point["memory"] == found["best"]]
    [lane] = Comparison(replace(meeting, lanes=(found["best"],))).run(()).lanes
    assert score(lane.steps, meeting.facts).facts_held == promised["facts_held"] > 0
    assert lane.peak_tokens(meeting.facts) <= 40


@pytest.mark.parametrize("spec", ["vector:k=3", "hybrid", "combined:of=window(k=1)|vector(k=3)"])
def test_a_retrieved_message_carries_its_date(spec, counter):
    memory = create(spec)
    for day, said in [
        (2, "I saw the dentist today."),
        (2, "It hurt."),
        (23, "Nice day."),
        (24, "ok"),
    ]:
        memory.save(Turn(said, at=datetime(2026, 3, day, 9)))
    context = memory.recall("When did I see the dentist?")
    assert "2026-03-02\nUser: I saw the dentist today." in context.text()
    assert context.text().count("2026-03-02") == 1
    assert context.tokens == sum(counter.count(each["content"]) for each in context.prompt())
