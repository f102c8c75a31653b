"""Opening a conversation, and adding to it or changing it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated, Literal

from pydantic import Field

from memories import limits
from memories.comparison.facts import after_edit
from memories.conversation import Conversation, Image, Turn
from memories.errors import PlaygroundError
from memories.formats import Chat, values
from memories.language.words import is_chinese
from memories.phrases import say
from memories.redaction import redact_turn
from memories.teaching import scenarios
from memories.ui.actions.registry import action, item_at, spliced, typed
from memories.ui.loading import open_described
from memories.ui.visit import Visit
from memories.ui.work import Description


@action(cost=2)
def open_scenario(visit: Visit, name: str) -> None:
    open_described(visit, Description(scenario=name))


@action()
def new_chat(visit: Visit) -> None:
    """The lanes stay. So do the settings, unless they came with a bundled conversation."""
    old, work = visit.conversation, visit.work
    if not (old.turns or old.facts or work.lesson or work.saving.deleted):
        return
    fresh = Conversation(lanes=old.lanes, budget=old.budget, context_limit=old.context_limit)
    if not (work.bundled or work.lesson):
        fresh = replace(fresh, system=old.system, notes=old.notes, toolkit=old.toolkit)
    visit.open(Chat(fresh, ""))


@action()
def send(visit: Visit, text: str, image: tuple[str, str] | None = None) -> None:
    images = (Image(*(typed(visit, part) for part in image)),) if image else ()
    turn = Turn(typed(visit, text), images=images)
    if not turn.user and not (images and images[0].description):
        raise PlaygroundError("Type a message first.")
    _append(visit, [turn])


@action()
def small_talk(visit: Visit) -> None:
    turns = visit.conversation.turns
    chinese = is_chinese(turns[-1].user) if turns else visit.language == "zh"
    _append(visit, scenarios.small_talk("zh" if chinese else "en", visit.conversation))


@action()
def jump_ahead(visit: Visit, days: Annotated[int, Field(ge=1, le=3650)]) -> None:
    """Time passes in a turn of its own, since the conversation is the only truth."""
    later = say("({days} day(s) later) Hello again.", days=days).render(visit.language)
    _append(visit, [Turn(later, say("Welcome back.").render(visit.language))], timedelta(days=days))


def _append(
    visit: Visit,
    new: Sequence[Turn],
    pause: timedelta = timedelta(minutes=1),
) -> None:
    old = visit.conversation.turns
    clock = next((turn.at for turn in reversed(old) if turn.at), None)
    if clock is None:
        clock = datetime.now().replace(second=0, microsecond=0)
        if pause.days:  # only dated turns can grow old
            old = tuple(replace(turn, at=clock) for turn in old)
    visit.change(turns=(*old, *(replace(turn, at=clock + pause) for turn in new)))


@action(cost=2, by_position=True)
def delete_turn(visit: Visit, number: int, of: int) -> None:
    """`of` is how many the visitor saw, so that a repeated request removes nothing more."""
    if of == len(visit.conversation.turns):
        _rewrite(visit, number, None)


@action(cost=2, by_position=True)
def edit_turn(visit: Visit, number: int, user: str, assistant: str) -> None:
    turn = item_at(visit.conversation.turns, number - 1)
    turn = replace(turn, user=typed(visit, user), assistant=typed(visit, assistant) or None)
    if not turn.query:
        raise PlaygroundError("Type a message first.")
    _rewrite(visit, number, turn)


@action(by_position=True)
def point(visit: Visit, number: int, answered_in: int | None) -> None:
    """Say which earlier turn answers a question, or with None leave it to the finder again."""
    turns = visit.conversation.turns
    turn = replace(item_at(turns, number - 1), answered_in=answered_in)
    if answered_in is not None:
        item_at(turns[: number - 1], answered_in - 1)
    visit.change(turns=spliced(turns, number - 1, turn))


def _rewrite(visit: Visit, number: int, turn: Turn | None) -> None:
    """Facts, and the turns that questions point at, follow their turns."""
    conversation = visit.conversation
    old = item_at(conversation.turns, number - 1)
    turns = spliced(conversation.turns, number - 1, *([turn] if turn else []))

    def renumbered(named: int | None) -> int | None:
        return None if named is None or named == number else named - (named > number)

    if turn:
        as_kept = (
            redact_turn(turn) if conversation.redact else turn
        )  # or a fact would take its words
        facts = [after_edit(f, old, as_kept) if f.turn == number else f for f in conversation.facts]
    else:
        facts = [replace(fact, turn=renumbered(fact.turn)) for fact in conversation.facts]
        turns = tuple(
            replace(each, answered_in=renumbered(each.answered_in)) if each.answered_in else each
            for each in turns
        )
    visit.change(turns=turns, facts=tuple(facts))


@action(cost=2, by_position=True)
def configure(
    visit: Visit, system: str, notes: str, toolkit: Literal["", "weather"], redacts: bool
) -> None:
    limits.check(len(notes), limits.MESSAGE_CHARACTERS, say("Characters in the notes"))
    notes = values.text(notes, say("Characters in the notes"))
    visit.change(system=typed(visit, system), notes=notes, toolkit=toolkit, redact=redacts)
