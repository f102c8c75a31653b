"""The model's opinion on a paraphrase, and a recording on the live page."""

import pytest

from tests.mock_endpoint import KEY, is_summary
from tests.ui.conftest import Tab

CELL = {"index": 0, "turn": 2, "row": 0}


def connect(tab, mock):
    tab.do("connect", provider="other", base_url=mock.url, name="mock", key=KEY)
    tab.settle()


@pytest.fixture
def reworded(make_router, mock):
    """A summary that has “a dozen” where the fact says 12."""
    mock.answer = lambda body: "They keep a dozen hens." if is_summary(body) else "Yes, a dozen."
    facts = [{"question": "How many hens?", "answer": "12"}]
    tab = Tab(make_router(), blank=True, settings={"lanes": ["summary", "none"], "facts": facts})
    connect(tab, mock)
    tab.say("I keep 12 hens.", "It is raining.")
    return tab


def test_an_opinion_is_on_the_lanes_prompt_is_paid_for_once_and_changes_no_score(reworded, mock):
    before, scores = len(mock.requests), reworded.do("export", kind="csv")
    assert reworded.do("check_with_model", **CELL) == "Yes, a dozen."
    [request] = mock.requests[before:]
    [message] = request["messages"]
    assert "They keep a dozen hens." in message["content"] and "“12”" in message["content"]
    assert "I keep 12 hens" not in message["content"]
    later = reworded.reopened()
    later.settle()
    assert later.do("check_with_model", **CELL) == "Yes, a dozen."
    assert len(mock.requests) == before + 1
    assert reworded.do("export", kind="csv") == scores


def test_with_no_model_connected_it_says_what_is_needed(reworded):
    later = reworded.reopened()
    later.settle()
    assert "needs a connected model" in later.ask("check_with_model", **CELL)["error"]


@pytest.mark.parametrize("cell", [{"index": 1}, {"index": 5}, {"turn": 0}, {"turn": 3}, {"row": 9}])
def test_only_a_cell_that_a_model_reworded_can_be_checked(reworded, mock, cell):
    before = len(mock.requests)
    assert "error" in reworded.ask("check_with_model", **CELL | cell)
    assert len(mock.requests) == before


def test_a_recording_is_not_saved_as_the_visitors_own_until_they_change_it(make_router):
    tab = Tab(make_router(), lesson={"name": "real-summary"})
    assert tab.settle()[2].steps[1].rewritten_by
    assert tab.do("lesson_result")["explanation"]
    tab.do("set_budget", tokens=90)
    tab.do("undo")
    assert not any(step.unrecorded for lane in tab.settle() for step in lane.steps)
    assert tab.work["saved"] is None
    tab.say("And how many guests?")
    kept = tab.reopened().settle()[2].steps
    assert [step.unrecorded for step in kept] == [False] * 9 + [True]
