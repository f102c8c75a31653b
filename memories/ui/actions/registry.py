"""The table of actions, and the checks on input that they share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ConfigDict, validate_call

from memories import limits
from memories.errors import PlaygroundError
from memories.formats import values
from memories.phrases import say
from memories.ui.session import Session


@dataclass(frozen=True)
class Action:
    run: Callable[..., Any]
    cost: int  # against the visitor's rate limit
    by_position: bool  # it names "turn 3" or sends a whole form, so it must not act on a stale view
    interrupts: bool  # it does not wait for the action before it


ACTIONS: dict[str, Action] = {}


def action[Function: Callable[..., Any]](
    cost: int = 1, by_position: bool = False, interrupts: bool = False
) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        config = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
        ACTIONS[function.__name__] = Action(
            validate_call(config=config)(function), cost, by_position, interrupts
        )
        return function

    return register


# These are the session's own methods, as they are.
action()(Session.new_chat)
action()(Session.leave_lesson)
action(cost=2, by_position=True)(Session.undo)
action(cost=2, by_position=True)(Session.redo)
action(cost=2)(Session.delete_saved)
action(cost=3)(Session.save_copy)


def typed(session: Session, text: str) -> str:
    limits.check(len(text), session.policy.typed_characters, say("Characters in a message"))
    return values.text(text, say("Characters in a message"))


def spliced[Item](items: Sequence[Item], index: int, *new: Item) -> tuple[Item, ...]:
    """The items with one of them replaced, or removed."""
    item_at(items, index)
    return (*items[:index], *new, *items[index + 1 :])


def item_at[Item](items: Sequence[Item], index: int) -> Item:
    if not 0 <= index < len(items):
        raise PlaygroundError("That is no longer there.")
    return items[index]
