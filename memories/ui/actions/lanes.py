"""Adding, retuning and removing lanes."""

from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from memories import limits
from memories.comparison.judge import CROWDED_OUT
from memories.errors import PlaygroundError
from memories.export.python_snippet import snippet
from memories.pricing import Pricing
from memories.strategies import spec
from memories.ui.actions.registry import action, item_at, spliced
from memories.ui.session import Session
from memories.ui.session_state import read_settings


@action()
def add_lane(session: Session, memory: str) -> None:
    _set_lanes(session, (*session.comparison.specs, spec.write(*spec.parse(memory))))


@action(by_position=True)
def retune(session: Session, index: int, name: str, settings: dict[str, Any]) -> None:
    _set_lanes(session, spliced(session.comparison.specs, index, _written(name, settings)))


def _set_lanes(session: Session, lanes: tuple[str, ...]) -> None:
    """A lane whose plugin is missing stays in the conversation, for when it is back."""
    room = max(limits.LANES - len(lanes), 0)
    session.change(lanes=lanes + session.comparison.unknown[:room])


def _written(name: str, settings: dict[str, Any], nested: bool = False) -> str:
    """The form sends each part of a combined memory as a name with settings of its own."""
    if isinstance(parts := settings.get("of"), list) and not nested:
        settings = settings | {
            "of": [
                _written(part[0], part[1], nested=True) if isinstance(part, list) else part
                for part in parts
            ]
        }
    return spec.write(spec.strategy_named(str(name)), settings, nested)


@action(by_position=True)
def remove_lane(session: Session, index: int, of: int) -> None:
    if of != len(session.comparison.specs):
        return  # a repeated request
    if of == 1:
        raise PlaygroundError("Keep at least one lane.")
    _set_lanes(session, spliced(session.comparison.specs, index))


@action(cost=2)
def explain(session: Session, index: int, number: int, turn: int, call: int = 0) -> str:
    """Why a lane did not send the turn with this number when it came to `turn`."""
    lane = item_at(session.comparison.lanes, index)
    step = item_at(lane.steps, turn - 1)
    item_at(lane.steps[: turn - 1], number - 1)
    if step.sent.kept.has(number) and not item_at(step.calls, call).context.kept.has(number):
        return CROWDED_OUT.render(session.language)
    memory = lane.memory_after(lane.steps[: turn - 1])
    memory.tick(step.source)
    return memory.explain(number, step.source.query).render(session.language)


@action()
def set_budget(session: Session, tokens: Annotated[int, Field(ge=0, le=1_000_000)] | None) -> None:
    session.change(budget=tokens)


@action()
def set_context_limit(
    session: Session, tokens: Annotated[int, Field(ge=1, le=100_000_000)] | None
) -> None:
    session.change(context_limit=tokens)


@action()
def set_pricing(session: Session, pricing: dict[str, Any] | str | None) -> None:
    """As in a scenario file: a model's name, each figure, or nothing for the default."""
    session.change(**read_settings({"pricing": pricing}))


@action()
def list_prices(session: Session, model: Annotated[str, Field(max_length=200)]) -> dict[str, Any]:
    return asdict(Pricing.of_model(model))


@action()
def as_python(session: Session, name: str, settings: dict[str, Any]) -> str:
    conversation = session.conversation
    memory = spec.within_budget(_written(name, settings), conversation.budget)
    return snippet(memory, conversation.redact)
