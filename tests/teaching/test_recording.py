"""A recording fits its scenario, says when it does not, and is measured truly."""

from dataclasses import replace

import pytest

from memories.comparison import Assistant, Comparison
from memories.conversation import Conversation, Fact, ModelChoice, Turn
from memories.formats import scenario
from memories.formats.json_yaml import yaml_document
from memories.models.endpoint import Endpoint
from memories.phrases import LANGUAGES
from memories.teaching import lessons, scenarios
from tests.mock_endpoint import KEY, is_summary
from tests.recording import record

NAME = "real-summary"
REMAKE = "Remake it with the command at the top of the recording."


def first_unrecorded(chat, **changes):
    changed = replace(chat, conversation=replace(chat.conversation, **changes))
    return [
        next((step.turn.number for step in lane.steps if step.unrecorded), None)
        for lane in scenarios.replay(changed).run(()).lanes
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_recording_answers_every_call_of_its_scenario_and_lesson(language):
    for chat in (scenarios.chat(NAME, language), lessons.bundled(language)[NAME].chat(language)):
        assert first_unrecorded(chat) == [None, None, None], REMAKE
        writers = [
            {step.rewritten_by for step in lane.steps} - {None}
            for lane in scenarios.replay(chat).run(()).lanes
        ]
        assert writers == [set(), {""}, {chat.conversation.model.name}]


def test_each_recorded_answer_is_to_the_prompt_that_is_sent_today():
    """Under another lane's name, an answer is found only by its prompt. Each summary is part of the
    next prompt, so this also fails if one was edited."""
    chat = scenarios.chat(NAME)
    renamed = {
        f"old {key}": replace(entry, slot=replace(entry.slot, lane="old"))
        for key, entry in chat.saved_answers.items()
    }
    assert first_unrecorded(replace(chat, saved_answers=renamed)) == [None, None, None], REMAKE


def test_a_change_leaves_the_recording_behind_from_where_it_matters():
    chat = scenarios.chat(NAME)
    turns = chat.conversation.turns
    edited = (*turns[:4], Turn("My aunt cannot come.", "A pity."), *turns[5:])
    assert first_unrecorded(chat, turns=edited)[::2] == [9, 6]
    assert first_unrecorded(chat, lanes=("summary:max_tokens=60",)) == [1]
    assert first_unrecorded(chat, system="Be brief.") == [9, 9, 9]
    assert first_unrecorded(chat, model=None) == [None, None, None]


def test_a_new_recording_plays_back_and_its_lesson_tells_of_it(mock):
    summary = "Ingrid and Bruno plan a party for 24 on Saturday."
    mock.answer = lambda body: summary if is_summary(body) else "No idea."
    text = record(NAME, ModelChoice("maker/mock"), Endpoint(mock.url, KEY))
    assert sum(map(is_summary, mock.requests)) == 4  # and none for the lane that picks
    source = (scenarios.FOLDER / "en" / f"{NAME}.yaml").read_text("utf-8")
    comparison = scenarios.replay(scenario.read(yaml_document(source + text))).run(())
    taught = lessons.as_taught(lessons.bundled("en")[NAME], comparison, "en")
    told = " ".join(taught["explanation"])
    assert len(taught["right"]) == 1
    for part in ("mock", "70, Boathouse, walnuts, Anders, Sunday, 900", "Saturday", "Bruno"):
        assert part in told


def test_a_failed_call_leaves_no_recording(mock):
    mock.answer = lambda body: (400, "no") if is_summary(body) else "Fine."
    with pytest.raises(SystemExit, match="summary:max_tokens"):
        record(NAME, ModelChoice("mock"), Endpoint(mock.url, KEY))


def test_a_summary_is_measured_only_against_the_turns_that_it_covers(mock, counter):
    summary = "The user, Ann, flies to Rome on May 3. Her seat is 14."
    mock.answer = lambda _: summary
    said = ["I'm Ann. I fly to Rome.", "Make that Oslo, on May 3.", "My gate is 14."]
    facts = (Fact("Where to?", ("Oslo",), outdated=("Rome",)), Fact("Gate?", ("gate is 14",)))
    model = ModelChoice("mock")
    turns = tuple(Turn(text, "OK.") for text in said)
    conversation = Conversation(turns, facts=facts, lanes=("summary:every=2",), model=model)
    comparison = Comparison(conversation, Assistant(model=model, endpoint=Endpoint(mock.url, KEY)))
    measures = lessons.measure(comparison.run(()), "en")
    found = [measures[f"lane1.{name}_values"] for name in ("missing", "stale", "invented")]
    assert found == ["Oslo", "Rome", "14"]
    assert measures["lane1.summary_tokens"] == counter.count(summary)
