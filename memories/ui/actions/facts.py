"""Tracking facts, quizzing the lanes, and the sweep."""

import threading
from typing import Any

from memories import limits
from memories.comparison import sweep as sweeping
from memories.comparison.quiz import Answer, ask_all
from memories.conversation import Conversation, Fact
from memories.errors import PlaygroundError
from memories.language.matching import contains
from memories.language.words import fold
from memories.phrases import say
from memories.redaction import redact
from memories.ui.actions.registry import action, item_at, spliced, typed
from memories.ui.lane_runner import paced
from memories.ui.visit import Visit


@action(by_position=True)
def track(
    visit: Visit,
    question: str,
    answers: list[str],
    turn: int | None = None,
    outdated: list[str] | None = None,
    index: int | None = None,
) -> None:
    """Add a fact, or edit the one at `index`."""
    conversation = visit.conversation
    evidence = () if index is None else item_at(conversation.facts, index).evidence
    spellings, replaced = (
        tuple(filter(None, (typed(visit, text) for text in texts[:20])))
        for texts in (answers, outdated or [])
    )
    fact = Fact(typed(visit, question), spellings, () if spellings else evidence, turn, replaced)
    if not fact.question or not (fact.answers or fact.evidence):
        raise PlaygroundError("A fact needs a question and an answer.")
    turns = conversation.turns if turn is None else [item_at(conversation.turns, turn - 1)]
    texts = [conversation.notes, *(each.text for each in turns)]
    if spellings and not any(contains(text, answer) for text in texts for answer in spellings):
        where = say("the conversation") if turn is None else say("turn {turn}", turn=turn)
        raise PlaygroundError(
            "“{answer}” is not in {where}. Use the words as they were said.",
            answer=spellings[0],
            where=where,
        )
    visit.change(
        facts=(*conversation.facts, fact)
        if index is None
        else spliced(conversation.facts, index, fact)
    )


@action(by_position=True)
def remove_fact(visit: Visit, index: int, of: int) -> None:
    if of == len(visit.conversation.facts):  # or else it is a repeated request
        visit.change(facts=spliced(visit.conversation.facts, index))


@action(cost=2)
def quiz(visit: Visit, turn: int, question: str, answer: str = "") -> dict[str, Any]:
    comparison, question, answer = visit.comparison, typed(visit, question), typed(visit, answer)
    if not question:
        raise PlaygroundError("Type a question first.")
    if visit.conversation.redact:
        question, answer = redact(question), redact(answer)
    tracked = (
        fact for fact in comparison.conversation.facts if fold(fact.question) == fold(question)
    )
    fact = Fact(question, (answer,)) if answer else next(tracked, Fact(question))
    turns = comparison.conversation.turns[: max(turn, 0)]
    arrived = [
        lane for lane in comparison.distinct_lanes if len(lane.steps_of(turns)) == len(turns)
    ]
    if comparison.assistant.endpoint:
        comparison.assistant.endpoint.try_again()
    asked = ask_all(arrived, [fact], len(turns), comparison.assistant, comparison.analysis)
    answers = dict(zip(arrived, asked, strict=True))
    return {
        "question": question,
        "turn": len(turns),
        "answers": [
            {"spec": lane.setup.spec}
            | (_answer(answers[lane][0], visit.language) if answers.get(lane) else {})
            for lane in comparison.lanes
        ],
    }


def _answer(answer: Answer, language: str) -> dict[str, Any]:
    reply, verdict = answer.reply, answer.verdict
    reason = verdict.reason if verdict else reply.cause
    return {
        "reply": reply.error.render(language) if reply.error else reply.text,
        "outcome": answer.outcome,
        "state": verdict and verdict.state,
        "reason": reason and reason.render(language),
        "tokens": answer.context.tokens,
    }


@action(cost=10)
def sweep(visit: Visit) -> None:
    conversation = visit.conversation
    limits.check(len(conversation.turns), visit.policy.sweep_turns, say("Turns in a sweep"))
    specs = sweeping.candidates(conversation, visit.host.models)
    visit.sweep = state = {"settings": len(specs), "points": [], "frontier": [], "done": False}
    threading.Thread(target=_sweep, args=[visit, conversation, specs, state], daemon=True).start()
    visit.touch()


def _sweep(
    visit: Visit, conversation: Conversation, specs: list[str], state: dict[str, Any]
) -> None:
    points: list[sweeping.Point] = []
    try:
        for progress in paced(sweeping.sweep(conversation, visit.host.models, specs)):
            if visit.sweep is not state:  # it was stopped, or the conversation has changed
                return
            if isinstance(progress, sweeping.Point):
                points.append(progress)
                state |= sweeping.document(points, visit.language)
                visit.touch()
    finally:
        state["done"] = True
        visit.touch()


@action()
def stop_sweep(visit: Visit) -> None:
    visit.sweep = None
    visit.touch()
