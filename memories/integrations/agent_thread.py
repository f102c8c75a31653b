"""A session as a view of an agent's thread of messages."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from langchain_core.messages import BaseMessage, SystemMessage, ToolMessage

from memories.context import Context
from memories.conversation import Turn, common_start
from memories.integrations.messages import (
    Edit,
    edited,
    edits_to,
    messages_of,
    turn_of,
    with_one_system_message,
)
from memories.integrations.session_state import Session, newest, now, said
from memories.redaction import redact

Thread = Sequence[Sequence[BaseMessage]]  # the messages of each turn

MOST_STARTS = 50  # that are tried, where a thread's first turn recurs


def mirror(session: Session, thread: Thread) -> list[Turn]:
    """Make the session end in these turns and no others. What it held before the thread began is
    not the thread's to remove: a checkpointer can be lost in a restart while the store is not."""
    turns = session.storable(list(map(turn_of, thread)))
    wanted = newest(tuple(turns))

    def change(held: tuple[Turn, ...]) -> tuple[Turn, ...]:
        have, want = list(map(said, held)), list(map(said, wanted))
        start = _start_of(want, have) if session.thread_start is None else session.thread_start
        same = common_start(have[start:], want)
        return held[: start + same] + _dated(wanted[same:])

    session.update(change)
    session.thread_start = max(len(session.turns) - len(wanted), 0)
    return turns


def _start_of(thread: Sequence[object], held: Sequence[object]) -> int:
    """Where most of the thread is found among the held turns, or their end if none of it is."""
    starts = [at for at, turn in enumerate(held) if thread and turn == thread[0]][:MOST_STARTS]
    return max(starts, key=lambda at: (common_start(held[at:], thread), at), default=len(held))


def merge(session: Session, thread: Thread, name: str | None) -> list[Turn]:
    """For a session that holds more than this thread: add the turns that it lacks, and take out
    those that the thread of this name has abandoned."""
    turns = session.storable(list(map(turn_of, thread)))
    before = session.threads.get(name, []) if name else []
    abandoned = before[common_start(before, turns) :]

    def change(held: tuple[Turn, ...]) -> tuple[Turn, ...]:
        staying = _without(held[::-1], abandoned)[::-1]
        return (*staying, *_dated(_without(turns, staying)))

    session.update(change)
    if name:
        session.threads[name] = turns
    return turns


def numbers(session: Session, thread: Thread, turns: Sequence[Turn]) -> dict[str | None, int]:
    """For each message id, the number of its turn in the session, or 0 if that has left it."""
    held: dict[tuple[object, ...], list[int]] = {}
    for number, turn in enumerate(session.turns, 1):
        held.setdefault(said(turn), []).append(number)
    found: dict[str | None, int] = {}
    for messages, turn in zip(reversed(thread), reversed(turns), strict=True):
        number = (held.get(said(turn)) or [0]).pop()
        found |= {message.id: number for message in messages if message.id}
    return found


def view(
    session: Session,
    context: Context,
    system: Sequence[BaseMessage],
    messages: Sequence[BaseMessage],
    thread: Thread,
    places: Mapping[str | None, float],
    edits: Sequence[Edit],
) -> list[BaseMessage]:
    """The messages without what the memory leaves out, and with what it shortens and adds.

    `places` has each message's turn, which is infinite for the one under way. What stays is the
    same object in the same place, so other middleware's changes stay too.
    """
    own = {} if session.masked else {places.get(each[0].id): each for each in thread}
    as_they_are: set[int] = set()
    edits = list(edits)
    for turn in (turn for turn in context.kept if turn.number in own):
        saved = session.memory.turns[turn.number - 1]
        # If a memory changes more than results, the thread's messages will not do.
        if turn is saved or _without_results(turn) == _without_results(saved):
            as_they_are.add(turn.number)
            edits += edits_to(own[turn.number], saved.tools, turn.tools)
    # A result that another middleware has changed, perhaps to hide something, stays as it made it.
    contents = {message.id: message.content for message in messages}
    results = {
        message.id: result
        for message, result in edits
        if result is None or contents.get(message.id) == message.content
    }
    rebuilt = deque(turn for turn in context.kept if turn.number not in as_they_are)
    changed = bool(rebuilt or context.pieces)
    sent: list[BaseMessage] = []
    earlier = (at for at, message in enumerate(messages) if places.get(message.id, inf) < inf)
    past = max(earlier, default=0)
    stays = True
    for at, message in enumerate(messages):
        number = places.get(message.id)
        while rebuilt and number is not None and rebuilt[0].number < number:
            sent += messages_of(rebuilt.popleft())
        if number is not None:
            stays = number == inf or number in as_they_are
            stays &= results.get(message.id, "") is not None
        elif not isinstance(message, ToolMessage):  # a result goes the way of its call
            stays = True
        if not stays:
            changed = True
        elif (result := results.get(message.id)) is not None:
            sent.append(edited(message, result))
        elif session.masked and at < past and isinstance(message, SystemMessage):
            sent.append(_masked(message))
        else:
            sent.append(message)
    # Any that are left had no place to go by: another middleware made every message anew.
    sent[:0] = [message for turn in rebuilt for message in messages_of(turn)]
    sent[:0] = system  # the agent's own prompt is no earlier turn, and is never masked
    return with_one_system_message(sent, context.system_lines()) if changed else sent


def _without_results(turn: Turn) -> tuple[object, ...]:
    return turn.query, turn.assistant, [call.request for call in turn.tools]


def _masked(message: BaseMessage) -> BaseMessage:
    text = redact(message.text)
    return message if text == message.text else message.model_copy(update={"content": text})


def _without(turns: Sequence[Turn], others: Sequence[Turn]) -> list[Turn]:
    """Each of `others` takes out the first turn that says the same."""
    unmatched = Counter(map(said, others))
    left = []
    for turn in turns:
        unmatched[said(turn)] -= 1
        if unmatched[said(turn)] < 0:
            left.append(turn)
    return left


def _dated(turns: Sequence[Turn]) -> tuple[Turn, ...]:
    return tuple(replace(turn, at=now()) for turn in turns)
