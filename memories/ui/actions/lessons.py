"""Starting a lesson, following it, and checking its challenge."""

from typing import Any

from memories.comparison import Assistant, Comparison
from memories.errors import PlaygroundError
from memories.teaching.lessons import Lesson, as_taught
from memories.ui.actions.registry import action, item_at
from memories.ui.open_conversation import open_described
from memories.ui.session import Session
from memories.ui.session_state import Description, LessonProgress


@action(cost=2)
def open_lesson(session: Session, name: str) -> None:
    open_described(session, Description(lesson=LessonProgress(name=name)))


@action()
def predict(session: Session, guess: int) -> None:
    item_at(_lesson(session).options, guess)
    session.note_progress(guess=guess)


@action(cost=2)
def lesson_text(session: Session) -> dict[str, Any]:
    return _lesson(session).as_asked()


@action(cost=2)
def lesson_result(session: Session) -> dict[str, Any]:
    """Measured on the lesson's own lanes, whatever the learner has done to theirs."""
    lesson = _lesson(session)
    comparison = Comparison(
        lesson.conversation(session.language), Assistant(session.services.models)
    )
    session.note_progress(revealed=True)
    return as_taught(lesson, comparison.run(()), session.language)


@action(cost=2)
def check_challenge(session: Session) -> list[dict[str, Any]]:
    lesson, conversation = _lesson(session), session.conversation
    given = lesson.conversation(session.language)
    fixed = ["turns", "facts", "notes"]
    if lesson.goal.ranks_by == "billed":
        fixed += ["system", "pricing"]  # or the bill could be cut without changing the memory
    if any(getattr(given, name) != getattr(conversation, name) for name in fixed):
        raise PlaygroundError(
            "The conversation has changed. Start the lesson again to try its challenge."
        )
    lanes: list[dict[str, Any]] = [
        {
            "spec": lane.setup.spec,
            "tokens": lesson.goal.cost(lane),
            "shortfalls": [
                each.render(session.language) for each in lesson.goal.shortfalls(lane, conversation)
            ],
        }
        for lane in session.comparison.lanes
    ]
    if solving := [(lane["spec"], lane["tokens"]) for lane in lanes if not lane["shortfalls"]]:
        session.note_progress(solved=min(solving, key=lambda pair: pair[1]))
    return lanes


def _lesson(session: Session) -> Lesson:
    progress = session.work.lesson
    return session.services.lesson(progress.name if progress else None, session.language)
