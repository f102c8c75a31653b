"""Importing a file, choosing among its conversations, and running them all."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from memories import formats, limits
from memories.comparison.batch import Batch
from memories.comparison.comparison import DEFAULT_LANES
from memories.comparison.lane_choice import AGENT_LANES, suited_lanes
from memories.errors import FormatError
from memories.formats import Chat, Overview
from memories.phrases import say
from memories.pricing import Pricing
from memories.strategies import spec
from memories.ui.actions.registry import action, item_at
from memories.ui.session import Session
from memories.ui.session_logs import Run
from memories.ui.upload import Upload


@action(cost=5)
def import_chat(session: Session, file: bytes) -> dict[str, Any]:
    """A file of one conversation opens at once, and leaves the file that is kept alone."""
    limits.check(len(file), session.policy.file_bytes, say("Bytes in the file"))
    found = formats.find_chats(file, session.policy.unpacked_bytes)
    if len(found) == 1:
        return _open(session, found[0].read())
    limits.check(len(found), session.policy.file_chats, say("Conversations in the file"))
    session.logs.keep(Upload(found, session.conversation.redact))
    return {"chats": len(found)}


@action(cost=3)
def list_chats(session: Session) -> list[dict[str, Any]]:
    return session.logs.kept().listing(session.language)


@action(cost=3)
def pick_chat(session: Session, number: int, as_compared: bool = False) -> dict[str, Any]:
    """`as_compared` opens it with the lanes, budget and prices of the run over all chats."""
    upload, settings = session.logs.kept(), dict[str, Any]()
    chat = upload.read(number)
    if as_compared and (job := session.logs.jobs.get("compare")):
        settings = {"lanes": job.lanes, "budget": job.batch.budget, "pricing": job.batch.pricing}
    # Going back and forth between chats should not save a new copy each time.
    name = upload.saved_as.get(number)
    earlier = session.autosave_named(name) if name else None
    masks_alike = earlier and earlier.conversation.redact >= session.conversation.redact
    if earlier and masks_alike and earlier.conversation.turns == chat.conversation.turns:
        lanes = _chosen_lanes(session) or earlier.conversation.lanes
        if earlier is not session.work.autosave:
            session.reopen(earlier)
        session.change(**{"lanes": lanes} | settings)
        return {"account": []}
    opened = _open(session, chat, settings)
    upload.saved_as[number] = session.work.autosave.name
    return opened


@action(cost=10)
def run_all(
    session: Session,
    run: Run,
    numbers: list[int] | None = None,
    percent: Annotated[float, Field(ge=0, le=100)] | None = None,
) -> None:
    """Without `numbers`, every conversation that can be read. `percent` is the recall to reach."""
    upload, here = session.logs.kept(), session.conversation
    chosen = upload.overviews
    if numbers is not None:
        chosen = [item_at(chosen, number - 1) for number in sorted(set(numbers))]
    if not (chats := [each for each in chosen if not each.problem]):
        raise FormatError("None of the conversations in the file can be read.")
    session.policy.admit_batch(chats, sweeps=run == "sweep")
    upload.chosen = None if numbers is None else [each.number for each in chats]
    batch = Batch(
        [each.number for each in chats],
        upload.read,
        session.services.models,
        here.pricing,
        here.budget if "budget" in _own_settings(session) else None,
        None if percent is None else Fraction(str(percent)) / 100,
        upload.redacts,
    )
    session.logs.start(run, batch, _lanes_for(session, chats) if run == "compare" else ())


@action(cost=3)
def add_lane_for_all(session: Session, memory: str) -> None:
    """The lane is shown on one of the file's chats: the longest, unless one is on the page."""
    upload, name = session.logs.kept(), session.work.autosave.name
    chats = [each for each in upload.overviews if not each.problem]
    chats = [upload.overviews[number - 1] for number in upload.chosen or ()] or chats
    item_at(chats, 0)
    lanes = tuple(dict.fromkeys([*_lanes_for(session, chats), spec.write(*spec.parse(memory))]))
    limits.check(len(lanes), limits.LANES, say("Number of lanes"))
    if not name or name not in upload.saved_as.values():
        pick_chat(session, max(chats, key=lambda each: each.characters).number)
    session.change(lanes=lanes)


@action()
def stop_all(session: Session) -> None:
    session.logs.stop()


@action(cost=2)
def forget_file(session: Session) -> None:
    session.forget_file()


def _open(session: Session, chat: Chat, settings: dict[str, Any] | None = None) -> dict[str, Any]:
    """What the file leaves open is taken from the page."""
    read = chat.conversation
    has_tool_calls = any(turn.tools for turn in read.turns)
    from_the_page: dict[str, Any] = {
        "lanes": read.lanes or _chosen_lanes(session) or suited_lanes(has_tool_calls),
        "pricing": session.conversation.pricing if read.pricing == Pricing() else read.pricing,
    }
    session.open(replace(chat, conversation=replace(read, **from_the_page | (settings or {}))))
    return {"account": [phrase.render(session.language) for phrase in chat.account()]}


def _lanes_for(session: Session, chats: list[Overview]) -> tuple[str, ...]:
    first = session.logs.kept().read(chats[0].number).conversation
    return (
        _chosen_lanes(session)
        or tuple(filter(spec.is_known, first.lanes))
        or suited_lanes(any(each.tool_calls for each in chats))
        or DEFAULT_LANES
    )


def _own_settings(session: Session) -> dict[str, Any]:
    """Those of an example or a lesson were made for its own conversation."""
    return {} if session.work.lesson else session.work.changed_settings()


def _chosen_lanes(session: Session) -> tuple[str, ...]:
    """Not those that were only supplied for the conversation before."""
    lanes = tuple(filter(spec.is_known, session.conversation.lanes))
    return (
        lanes
        if "lanes" in _own_settings(session) and lanes not in (AGENT_LANES, DEFAULT_LANES)
        else ()
    )
