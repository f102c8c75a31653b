"""The bundled lessons tell the truth, and a teacher's own gets clear errors."""

import re
from dataclasses import replace
from functools import cache

import pytest
import yaml

from memories import limits
from memories.comparison import Comparison
from memories.errors import FormatError
from memories.phrases import LANGUAGES
from memories.teaching import lessons, scenarios
from tests.support import ROOT
from tests.teaching.outcomes import ends_clearly

every_lesson = pytest.mark.parametrize(
    ("name", "language"),
    [(name, language) for language in LANGUAGES for name in lessons.bundled(language)],
)
GUIDE = (ROOT / "docs" / "teaching.md").read_text("utf-8")
EXAMPLE = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[0]


@cache
def played(name, language):
    lesson = lessons.bundled(language)[name]
    return lesson, scenarios.replay(lesson.chat(language)).run(())


def shortfalls(lesson, memory, language):
    conversation = replace(lesson.conversation(language), lanes=(memory,))
    return lesson.goal.shortfalls(Comparison(conversation).run(()).lanes[0], conversation)


@pytest.fixture
def read(tmp_path):
    """Reads the guide's example with some keys changed, or removed by None."""

    def read(source=None, **changes):
        document = yaml.safe_load(EXAMPLE) | changes
        kept = {key: value for key, value in document.items() if value is not None}
        path = tmp_path / "mine.yaml"
        path.write_text(yaml.safe_dump(kept) if source is None else source, "utf-8")
        return lessons.read(path)

    return read


def test_both_languages_teach_the_same_eleven_lessons():
    english, chinese = map(lessons.bundled, LANGUAGES)
    assert list(english) == list(chinese)
    assert len(english) == 11
    for one, other in zip(english.values(), chinese.values(), strict=True):
        assert one.lanes == other.lanes
        assert len(one.lanes) <= min(4, limits.LANES)
        claims = zip(one.options + one.explanation, other.options + other.explanation, strict=True)
        assert all(first.when == second.when for first, second in claims)


@every_lesson
def test_every_claim_is_conditional_and_true(name, language):
    lesson, comparison = played(name, language)
    measures = lessons.measure(comparison, language)
    for claim in lesson.explanation:
        assert claim.when
        # A lesson with a recording also has claims for what another recording may show.
        assert claim.holds(measures) or comparison.conversation.model, claim.when
        assert "{" not in claim.filled(measures)


@every_lesson
def test_exactly_one_prediction_comes_true(name, language):
    lesson, comparison = played(name, language)
    assert all(option.when for option in lesson.options)
    assert len(lessons.as_taught(lesson, comparison, language)["right"]) == 1


@every_lesson
def test_the_last_turn_has_a_clear_outcome(name, language):
    assert all(map(ends_clearly, played(name, language)[1].lanes))


@every_lesson
def test_the_challenge_starts_unsolved(name, language):
    lesson, comparison = played(name, language)
    assert all(lesson.goal.shortfalls(lane, comparison.conversation) for lane in comparison.lanes)


@every_lesson
def test_the_solution_solves_the_challenge(name, language):
    lesson = lessons.bundled(language)[name]
    assert shortfalls(lesson, lesson.solution, language) == []


@every_lesson
def test_the_challenge_states_the_limits_that_are_checked(name, language):
    lesson = lessons.bundled(language)[name]
    goal = lesson.goal
    for limit in filter(None, [goal.max_tokens, goal.max_total, goal.max_billed]):
        assert f"{limit:,}" in lesson.challenge


@every_lesson
def test_the_question_gives_nothing_away(name, language):
    asked = str(lessons.bundled(language)[name].as_asked())
    assert not re.search(r"lane\d\.|solution", asked)


def test_the_example_in_the_guide_is_a_sound_lesson(read):
    lesson = read(EXAMPLE)
    comparison = Comparison(lesson.conversation("en")).run(())
    taught = lessons.as_taught(lesson, comparison, "en")
    assert len(taught["right"]) == 1
    assert len(taught["explanation"]) == len(lesson.explanation)
    assert all(shortfalls(lesson, memory, "en") for memory in lesson.lanes)
    assert shortfalls(lesson, lesson.solution, "en") == []


def test_every_measure_is_allowed_in_a_file_and_described_in_the_guide(read):
    _, comparison = played("no-memory", "en")
    measures = lessons.measure(comparison, "en")
    numbers = {key.partition(".")[2] for key, value in measures.items() if isinstance(value, int)}
    turns = range(1, len(comparison.conversation.turns) + 1)
    by_turn = {f"turn{number}_{name}" for number in turns for name in lessons.TURN_NUMBERS}
    assert numbers == {*lessons.NUMBERS, *by_turn}
    described = [*lessons.NUMBERS, *(f"turn1_{name}" for name in lessons.TURN_NUMBERS)]
    assert all(f"`{name}`" in GUIDE for name in described)
    every_slot = " ".join(f"{{{name}}}" for name in measures)
    assert read(**claiming(text=every_slot))


def test_the_bill_is_the_total_less_the_discount_on_cached_tokens():
    _, comparison = played("sending-less", "en")
    measures = lessons.measure(comparison, "en")
    total, cached, billed = (measures[f"lane1.{name}"] for name in ("total", "cached", "billed"))
    assert billed == pytest.approx(total - 0.9 * cached, abs=1)
    assert sum(measures[f"lane1.turn{n}_cached"] for n in range(1, 17)) == cached > 0
    assert sum(measures[f"lane1.turn{n}_billed"] for n in range(1, 17)) == pytest.approx(
        billed, abs=8
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_the_lessons_that_the_plan_names_are_too_short_to_cache(language):
    measures = (
        lessons.measure(played(n, language)[1], language) for n in lessons.bundled(language)
    )
    uncached = [
        number
        for number, each in enumerate(measures, 1)
        if not any(value for name, value in each.items() if name.endswith(".cached"))
    ]
    assert uncached == [1, 3, 6, 7, 10, 11]


def test_a_claim_that_the_run_does_not_bear_out_is_not_shown(read):
    claims = [
        {"text": "Untrue.", "when": ["lane1.held == lane1.facts", "lane1.total < 1"]},
        {"text": "It took {lane1.total}.", "when": ["lane1.total>1.5*lane2.total"]},
    ]
    lesson = read(explanation=claims)
    comparison = Comparison(lesson.conversation("en")).run(())
    (shown,) = lessons.as_taught(lesson, comparison, "en")["explanation"]
    assert re.fullmatch(r"It took \d,\d{3}\.", shown)


def test_a_scenario_written_out_keeps_its_context_limit(read):
    scenario = {
        "turns": ["I'm Ann."],
        "facts": [{"question": "Who am I?", "answer": "Ann"}],
        "context_limit": 50,
    }
    assert read(scenario=scenario).conversation("en").context_limit == 50


def claiming(*when, text="So."):
    return {"explanation": [{"text": "Fine."}, {"text": text, "when": list(when)}]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"source": ""}, "A lesson is a list of keys"),
        ({"source": "title: a: b"}, "The YAML is broken at line 1"),
        ({"question": None}, "question: This key is missing"),
        ({"intro": None, "intor": "Hello."}, "intor: There is no such key"),
        ({"lanes": "buffer"}, "lanes: Write a list"),
        ({"lanes": []}, "lanes: This list needs more items"),
        ({"lanes": ["buffer", "windw"]}, "lanes: There is no memory named “windw”"),
        ({"solution": "window:k=-1"}, "solution: In window, k must be at least 0"),
        ({"scenario": "nowhere"}, f"scenario: .* {scenarios.names()[0]}"),
        ({"scenario": {"turns": []}}, "scenario: A lesson needs at least one turn"),
        ({"goal": {"max_token": 5}}, "goal.max_token: There is no such key"),
        ({"goal": {"max_tokens": "few"}}, "goal.max_tokens: Write a whole number"),
        ({"goal": {"facts": [9]}}, "goal: The goal asks for fact 9, and the scenario has 5"),
        ({"goal": {"memories": ["windw"]}}, "goal: There is no memory named"),
        ({"options": [{"text": "A."}, {}]}, "options.2.text: This key is missing"),
        (claiming("lane1.held is 3"), "explanation.2: Write a condition like"),
        (claiming("lane1.held < three"), "explanation.2: Write a condition like"),
        (claiming("lane1.fact1 < lost"), "explanation.2: Write a condition like"),
        (claiming("held == lost"), "explanation.2: Write a condition like"),
        (claiming("lane1.held < 1.2.3 * 4"), "explanation.2: Write a condition like"),
        (claiming("lane1.fact1 == gone"), "“gone” is not a state"),
        (claiming("lane1.held > 9", "lane3.held > 0"), "no measure named “lane3.held”"),
        (claiming("lane1.fact6 == lost"), "no measure named “lane1.fact6”"),
        (claiming("lane1.turn13_billed > 0"), "no measure named “lane1.turn13_billed”"),
        (claiming(text="{lane1.cost}"), "no measure named “lane1.cost”"),
    ],
)
def test_a_bad_lesson_file_is_refused_with_the_place_and_the_cause(read, changes, message):
    with pytest.raises(FormatError, match=rf"^mine\.yaml.*{message}"):
        read(**changes)
