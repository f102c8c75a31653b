import csv
import io

import pytest

from memories.comparison import Assistant, Comparison
from memories.comparison.comparison import map_columns
from memories.comparison.quiz import ask_all
from memories.comparison.score import score
from memories.conversation import Conversation, Fact, ModelChoice, Turn
from memories.export import results
from memories.models.endpoint import Endpoint
from tests.mock_endpoint import KEY, is_summary

TALK = [Turn(f"Some idle talk about {thing}.", "Indeed.") for thing in ("rain", "bread", "tides")]
NAME = Fact("What's my name?", ("Ada",), turn=1)


def played(memory, turns, *facts, assistant=None, **more):
    conversation = Conversation(tuple(turns), facts=facts, lanes=(memory,), **more)
    return Comparison(conversation, assistant).run().lanes[0]


def verdict(memory, turns, fact, **more):
    found = played(memory, turns, fact, **more).steps[-1].verdicts[fact]
    return found.state, str(found.reason)


def test_a_window_says_when_the_fact_left_it():
    assert verdict("window:k=2", [Turn("I'm Ada.", "Hi."), *TALK], NAME) == (
        "lost",
        "left the 2-turn window at turn 3",
    )


def test_a_lanes_own_reply_is_not_credited_with_what_its_summary_holds():
    turns = [Turn("My name is Ada.", "Hi."), *TALK, Turn("What's my name?")]
    assert verdict("summary_window:k=1", turns, NAME) == ("summarized", "it is in the summary")


def test_a_summary_says_which_rewrite_dropped_the_fact():
    fact = Fact("What's broken?", ("boiler",))
    turns = [
        Turn("The boiler is broken.", "Oh."),
        Turn("My name is Ada.", "Hi."),
        Turn("My order is 48213.", "OK."),
    ]
    lane = played("summary:max_tokens=16", turns, fact)
    assert [step.verdicts[fact].state for step in lane.steps] == [
        "summarized",
        "summarized",
        "lost",
    ]
    assert (
        str(lane.steps[-1].verdicts[fact].reason)
        == "dropped when the summary was rewritten at turn 3"
    )
    assert lane.steps[-1].verdicts[fact].rewritten_at == 3


def test_a_search_gives_the_rank_and_score():
    state, reason = verdict(
        "vector:k=1", [Turn("I'm Ada.", "Hi."), *TALK], Fact("Tell me about bread", ("Ada",))
    )
    assert state == "lost"
    assert reason.startswith("ranked ")
    assert reason.endswith("; the top 1 are sent")


def test_a_turn_too_large_for_the_budget_says_so_and_the_question_still_goes():
    lane = played("token_buffer:max_tokens=10", [Turn("I'm Ada. " + "Blah. " * 40, "Hi.")], NAME)
    assert "more than the limit of 10" in str(lane.steps[0].note)
    assert lane.steps[0].prompt_tokens > 40


def test_only_the_replaced_value_is_outdated():
    fact = Fact("Which day is delivery?", ("Thursday",), turn=2, outdated=("Monday",))
    turns = [
        Turn("Deliver on Monday.", "OK."),
        Turn("Make that Thursday.", "OK."),
        Turn("Gym on Monday.", "OK."),
    ]
    assert verdict("keyword:words=deliver", turns, fact)[0] == "outdated"
    assert verdict("window:k=1", turns, fact)[0] == "lost"
    assert verdict("buffer", turns, fact)[0] == "kept"


@pytest.mark.parametrize(
    ("later", "state"), [("Bus 28 is late.", "lost"), ("As I said, I am 28.", "kept")]
)
def test_another_turn_counts_only_if_it_restates_the_fact(later, state):
    fact = Fact("How old am I?", ("28",), turn=1)
    assert verdict("window:k=1", [Turn("I am 28.", "OK."), Turn(later, "OK.")], fact)[0] == state


def test_the_question_and_system_prompt_never_count():
    fact = Fact("Is my name Ada?", ("Ada",))
    assert verdict("none", [Turn("I'm Ada.", "Hi.")], fact, system="Greet Ada.")[0] == "lost"


def test_a_fact_kept_alive_by_the_lanes_own_reply_says_so():
    turns = [Turn("My name is Ada.", "Hi."), Turn("What's my name?")]
    assert verdict("window:k=1", turns, NAME) == (
        "kept",
        "alive only in this lane's own reply at turn 2",
    )


def test_part_of_the_evidence_is_lost():
    state, reason = verdict(
        "window:k=1", TALK, Fact("What?", evidence=("about rain", "about tides"))
    )
    assert state == "lost"
    assert reason.startswith("only 1 of 2 passages")


def test_a_fact_in_the_notes_is_found_only_by_lanes_that_search():
    fact, notes = Fact("How long is the warranty?", ("18 months",)), "The warranty lasts 18 months."
    states = [
        verdict(memory, TALK, fact, notes=notes)[0] for memory in ("vector:k=1", "hybrid", "buffer")
    ]
    assert states == ["retrieved", "retrieved", "lost"]


@pytest.mark.parametrize(
    ("memory", "answer", "outcome"),
    [
        ("buffer", "You are Ada.", "remembered"),
        ("buffer", "No idea.", "missed"),
        ("none", "Ada, perhaps?", "guessed"),
        ("none", "No idea.", "forgot"),
        ("summary", "You are Ada.", "remembered"),  # a model's summary may have paraphrased it
    ],
)
def test_the_quiz_tells_four_outcomes_apart(mock, memory, answer, outcome):
    mock.answer = lambda body: "They introduced themselves." if is_summary(body) else answer
    assistant = Assistant(model=ModelChoice("m"), endpoint=Endpoint(mock.url, KEY))
    conversation = Conversation((Turn("I'm Ada.", "Hi."),), facts=(NAME,), lanes=(memory,))
    comparison = Comparison(conversation, assistant).run()
    assert not any("What's my name" in str(request) for request in mock.requests)
    [[result]] = ask_all(comparison.lanes, [NAME], 1, assistant, comparison.analysis)
    assert result.outcome == outcome
    assert ("word for word since" in str(result.verdict.reason)) == (memory == "summary")


def test_the_map_has_at_most_200_columns_and_ends_on_the_last_turn():
    for turns in (1, 200, 201, 401, 1000, 9999, 20_000):
        assert len(map_columns(turns)) <= 200
        assert map_columns(turns)[-1] == turns
    assert len(map_columns(200)) == 200


def test_the_score_adds_upkeep_and_compares_with_the_buffer():
    buffer, summary = (score(played(memory, TALK).steps, []) for memory in ("buffer", "summary"))
    assert (buffer.saving, buffer.upkeep_tokens, buffer.model_calls) == (0, 0, 3)
    assert summary.model_calls == 6
    assert summary.saving == pytest.approx(1 - summary.total_tokens / buffer.total_tokens)


@pytest.mark.parametrize("turn", [1, None])
@pytest.mark.parametrize(
    ("question", "answer", "said", "decoy"),
    [
        ("Where do I live?", "Porto", "I live in Porto.", "My parcel from Porto is late."),
        ("Where do I live?", "Porto", "I live in Porto.", "My sister lives in Porto."),
        ("What pet do I have?", "fish", "I have a pet fish", "Do fish ever sleep?"),
        ("How old am I?", "28", "I am 28 years old.", "My cousin is 28 years old."),
        ("我多大了？", "28", "我今年28岁。", "我表哥今年28岁。"),
    ],
)
def test_the_same_word_about_something_else_is_not_the_fact(question, answer, said, decoy, turn):
    turns = [Turn(said, "OK."), Turn(decoy, "OK.")]
    state, reason = verdict("window:k=1", turns, Fact(question, (answer,), turn=turn))
    assert state == "lost"
    assert reason.startswith("left the 1-turn window at turn 2; turn 2 has")


@pytest.mark.parametrize("turn", [3, None])
def test_a_value_that_comes_back_holds_only_from_its_return(turn):
    said = ["Plan the dinner for Monday.", "Plan it for Thursday.", "No, the dinner is on Monday."]
    fact = Fact("Which day is the dinner?", ("Monday",), turn=turn, outdated=("Thursday",))
    assert (
        verdict("keyword:words=plan", [Turn(each, "OK.") for each in said], fact)[0] == "outdated"
    )


@pytest.mark.parametrize(
    ("said", "fact"),
    [
        (
            ["My sister lives in Porto.", "I live in Leeds.", "I have moved to Porto."],
            Fact("Where do I live?", ("Porto",), outdated=("Leeds",)),
        ),
        (
            ["我姐姐住在杭州。", "我住在成都。", "我搬到杭州了。"],
            Fact("我住在哪里？", ("杭州",), outdated=("成都",)),
        ),
    ],
)
def test_an_earlier_decoy_does_not_hide_a_correction(said, fact):
    assert verdict("window:k=1", [Turn(each, "OK.") for each in said], fact)[0] == "kept"


def test_a_fact_that_its_turn_does_not_say_counts_against_no_lane():
    lane = played("buffer", [Turn("I'm Eve.", "Hi.")], NAME)
    assert str(lane.steps[0].verdicts[NAME].reason) == "turn 1 does not contain the answer"
    assert score(lane.steps, [NAME]).facts == 0


def test_csv_cells_never_run_as_formulas():
    turns = tuple(Turn(f"{sign}cmd()", f"{sign}1") for sign in "=+-@")
    comparison = Comparison(
        Conversation(turns, facts=(Fact("=HYPERLINK(1)", ("cmd",)),), lanes=("buffer",))
    )
    cells = [
        cell for row in csv.reader(io.StringIO(results.as_csv(comparison.run()))) for cell in row
    ]
    assert {"'=cmd()", "'@1", "'=HYPERLINK(1)"} <= set(cells)
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
