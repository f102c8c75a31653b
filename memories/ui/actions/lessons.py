"""Starting a lesson, following it, and checking its challenge."""

from dataclasses import replace
from typing import Any

from memories.comparison import Assistant, Comparison
from memories.comparison.score import score
from memories.errors import PlaygroundError
from memories.teaching.lessons import Lesson, as_taught
from memories.ui.actions.registry import action, item_at
from memories.ui.loading import lesson_named, open_described
from memories.ui.visit import Visit
from memories.ui.work import Description, LessonProgress


@action(cost=2)
def open_lesson(visit: Visit, name: str) -> None:
    open_described(visit, Description(lesson=LessonProgress(name=name)))


@action()
def leave_lesson(visit: Visit) -> None:
    """Its conversation stays on the page, as the visitor's own."""
    if visit.work.lesson:
        visit.history.record(visit.work)
        visit.show(replace(visit.work, lesson=None, bundled=None))


@action()
def predict(visit: Visit, guess: int) -> None:
    item_at(_lesson(visit).options, guess)
    _note_progress(visit, guess=guess)


@action(cost=2)
def lesson_text(visit: Visit) -> dict[str, Any]:
    return _lesson(visit).as_asked()


@action(cost=2)
def lesson_result(visit: Visit) -> dict[str, Any]:
    """Measured on the lesson's own lanes, whatever the learner has done to theirs."""
    lesson = _lesson(visit)
    comparison = Comparison(lesson.conversation(visit.language), Assistant(visit.host.models))
    _note_progress(visit, revealed=True)
    return as_taught(lesson, comparison.run(()), visit.language)


@action(cost=2)
def check_challenge(visit: Visit) -> list[dict[str, Any]]:
    lesson, conversation = _lesson(visit), visit.conversation
    given = lesson.conversation(visit.language)
    if (given.turns, given.facts, given.notes) != (
        conversation.turns,
        conversation.facts,
        conversation.notes,
    ):
        raise PlaygroundError(
            "The conversation has changed. Start the lesson again to try its challenge."
        )
    lanes: list[dict[str, Any]] = [
        {
            "spec": lane.setup.spec,
            "tokens": score(lane.steps, conversation.facts).total_tokens,
            "shortfalls": [
                each.render(visit.language) for each in lesson.goal.shortfalls(lane, conversation)
            ],
        }
        for lane in visit.comparison.lanes
    ]
    if solving := [(lane["spec"], lane["tokens"]) for lane in lanes if not lane["shortfalls"]]:
        _note_progress(visit, solved=min(solving, key=lambda pair: pair[1]))
    return lanes


def _lesson(visit: Visit) -> Lesson:
    return lesson_named(visit, visit.work.lesson.name if visit.work.lesson else None)


def _note_progress(visit: Visit, **progress: object) -> None:
    if lesson := visit.work.lesson:
        visit.work = replace(visit.work, lesson=lesson.model_copy(update=progress))
        visit.touch()
