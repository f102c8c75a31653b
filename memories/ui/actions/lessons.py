"""Starting a lesson, and checking its challenge."""

from typing import Any

from memories.comparison import Assistant, Comparison
from memories.comparison.score import score
from memories.errors import PlaygroundError
from memories.formats import Chat
from memories.scenarios.lessons import Lesson, as_taught
from memories.ui.actions.registry import action
from memories.ui.visit import Visit


@action(cost=2)
def open_lesson(visit: Visit, name: str) -> None:
    lesson = _named(visit, name)
    visit.connection = None  # what a lesson claims was measured with the built-in stand-ins
    visit.open(Chat(lesson.conversation(visit.language), ""), scenario=name)
    visit.lesson = name


@action(cost=2)
def lesson_text(visit: Visit) -> dict[str, Any]:
    return _named(visit, visit.lesson).as_asked()


@action(cost=2)
def lesson_result(visit: Visit) -> dict[str, Any]:
    """Measured on the lesson's own lanes, whatever the learner has done to theirs."""
    lesson = _named(visit, visit.lesson)
    comparison = Comparison(lesson.conversation(visit.language), Assistant(visit.host.kit))
    return as_taught(lesson, comparison.run(()), visit.language)


@action(cost=2)
def check_challenge(visit: Visit) -> list[dict[str, Any]]:
    lesson, conversation = _named(visit, visit.lesson), visit.conversation
    given = lesson.conversation(visit.language)
    if (given.turns, given.facts, given.notes) != (
        conversation.turns,
        conversation.facts,
        conversation.notes,
    ):
        raise PlaygroundError(
            "The conversation has changed. Start the lesson again to try its challenge."
        )
    return [
        {
            "spec": lane.setup.spec,
            "tokens": score(lane.steps, conversation.facts).total_tokens,
            "shortfalls": [
                each.render(visit.language) for each in lesson.goal.shortfalls(lane, conversation)
            ],
        }
        for lane in visit.comparison.lanes
    ]


def _named(visit: Visit, name: str | None) -> Lesson:
    if name not in (lessons := visit.host.lessons(visit.language)):
        raise PlaygroundError("There is no such lesson.")
    return lessons[name]
