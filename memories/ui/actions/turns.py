"""Opening a conversation, and adding to it or changing it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated, Literal

from pydantic import Field

from memories import limits
from memories.comparison.facts import after_edit
from memories.conversation import Image, Turn
from memories.errors import PlaygroundError
from memories.formats import values
from memories.language.words import is_chinese
from memories.phrases import say
from memories.redaction import redact_turn
from memories.teaching import scenarios
from memories.ui.actions.registry import action, item_at, spliced, typed
from memories.ui.open_conversation import open_described
from memories.ui.session import Session
from memories.ui.session_state import Description


@action(cost=2)
def open_scenario(session: Session, name: str) -> None:
    open_described(session, Description(scenario=name))


@action()
def send(session: Session, text: str, image: tuple[str, str] | None = None) -> None:
    images = (Image(*(typed(session, part) for part in image)),) if image else ()
    turn = Turn(typed(session, text), images=images)
    if not turn.user and not (images and images[0].description):
        raise PlaygroundError("Type a message first.")
    _append(session, [turn])


@action()
def small_talk(session: Session) -> None:
    turns = session.conversation.turns
    chinese = is_chinese(turns[-1].user) if turns else session.language == "zh"
    _append(session, scenarios.small_talk("zh" if chinese else "en", session.conversation))


@action()
def jump_ahead(session: Session, days: Annotated[int, Field(ge=1, le=3650)]) -> None:
    """Time passes in a turn of its own, since the conversation is the only truth."""
    later = say("({days} day(s) later) Hello again.", days=days).render(session.language)
    _append(
        session, [Turn(later, say("Welcome back.").render(session.language))], timedelta(days=days)
    )


def _append(session: Session, new: Sequence[Turn], pause: timedelta = timedelta(minutes=1)) -> None:
    old = session.conversation.turns
    clock = next((turn.at for turn in reversed(old) if turn.at), None)
    if clock is None:
        clock = datetime.now().replace(second=0, microsecond=0)
        if pause.days:  # only dated turns can grow old
            old = tuple(replace(turn, at=clock) for turn in old)
    session.change(turns=(*old, *(replace(turn, at=clock + pause) for turn in new)))


@action(cost=2, by_position=True)
def delete_turn(session: Session, number: int, of: int) -> None:
    """`of` is how many the visitor saw, so that a repeated request removes nothing more."""
    if of == len(session.conversation.turns):
        _rewrite(session, number, None)


@action(cost=2, by_position=True)
def edit_turn(session: Session, number: int, user: str, assistant: str) -> None:
    turn = item_at(session.conversation.turns, number - 1)
    turn = replace(turn, user=typed(session, user), assistant=typed(session, assistant) or None)
    if not turn.query:
        raise PlaygroundError("Type a message first.")
    _rewrite(session, number, turn)


@action(by_position=True)
def point(session: Session, number: int, answered_in: int | None) -> None:
    """Say which earlier turn answers a question, or with None leave it to the finder again."""
    turns = session.conversation.turns
    turn = replace(item_at(turns, number - 1), answered_in=answered_in)
    if answered_in is not None:
        item_at(turns[: number - 1], answered_in - 1)
    session.change(turns=spliced(turns, number - 1, turn))


def _rewrite(session: Session, number: int, turn: Turn | None) -> None:
    """Facts, and the turns that questions point at, follow their turns."""
    conversation = session.conversation
    old = item_at(conversation.turns, number - 1)
    turns = spliced(conversation.turns, number - 1, *([turn] if turn else []))

    def renumbered(named: int | None) -> int | None:
        return None if named is None or named == number else named - (named > number)

    if turn:
        # Masked first, or a fact would take its words.
        as_kept = redact_turn(turn) if conversation.redact else turn
        facts = [after_edit(f, old, as_kept) if f.turn == number else f for f in conversation.facts]
    else:
        facts = [replace(fact, turn=renumbered(fact.turn)) for fact in conversation.facts]
        turns = tuple(
            replace(each, answered_in=renumbered(each.answered_in)) if each.answered_in else each
            for each in turns
        )
    session.change(turns=turns, facts=tuple(facts))


@action(cost=2, by_position=True)
def configure(
    session: Session, system: str, notes: str, toolkit: Literal["", "weather"], redacts: bool
) -> None:
    limits.check(len(notes), limits.MESSAGE_CHARACTERS, say("Characters in the notes"))
    notes = values.text(notes, say("Characters in the notes"))
    session.change(system=typed(session, system), notes=notes, toolkit=toolkit, redact=redacts)
