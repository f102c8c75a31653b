"""Tracking facts, quizzing the lanes, and the sweep."""

from typing import Any

from memories.comparison.quiz import Answer, ask_all
from memories.conversation import Fact
from memories.errors import PlaygroundError
from memories.language.matching import contains
from memories.language.words import fold
from memories.phrases import say
from memories.redaction import redact
from memories.ui.actions.registry import action, item_at, spliced, typed
from memories.ui.session import Session


@action(by_position=True)
def track(
    session: Session,
    question: str,
    answers: list[str],
    turn: int | None = None,
    outdated: list[str] | None = None,
    index: int | None = None,
) -> None:
    """Add a fact, or edit the one at `index`."""
    conversation = session.conversation
    evidence = () if index is None else item_at(conversation.facts, index).evidence
    spellings, replaced = (
        tuple(filter(None, (typed(session, text) for text in texts[:20])))
        for texts in (answers, outdated or [])
    )
    fact = Fact(typed(session, question), spellings, () if spellings else evidence, turn, replaced)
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
    session.change(
        facts=(*conversation.facts, fact)
        if index is None
        else spliced(conversation.facts, index, fact)
    )


@action(by_position=True)
def remove_fact(session: Session, index: int, of: int) -> None:
    if of == len(session.conversation.facts):  # or else it is a repeated request
        session.change(facts=spliced(session.conversation.facts, index))


@action(cost=2)
def quiz(session: Session, turn: int, question: str, answer: str = "") -> dict[str, Any]:
    comparison, question, answer = (
        session.comparison,
        typed(session, question),
        typed(session, answer),
    )
    if not question:
        raise PlaygroundError("Type a question first.")
    if session.conversation.redact:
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
            | (_answer(answers[lane][0], session.language) if answers.get(lane) else {})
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
def sweep(session: Session) -> None:
    session.policy.admit_sweep(session.conversation)
    session.sweep.start(session.conversation)


@action()
def stop_sweep(session: Session) -> None:
    session.sweep.clear()
