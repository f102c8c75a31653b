"""One session: its turns, the memory that is built from them, and their copy in a store."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from langchain_core.messages import BaseMessage

from memories import limits
from memories.context import Context
from memories.conversation import Conversation, ToolCall, Turn, common_start
from memories.errors import ConflictError, ModelError, StoreError
from memories.integrations.messages import Edit, edits_to, turn_of
from memories.integrations.storable_turn import shortened, storable
from memories.integrations.summaries import Summaries
from memories.models.saved_answers import histories
from memories.redaction import redact, redact_turn
from memories.stores.conversation_log import ConversationLog
from memories.strategies import Memory

Change = Callable[[tuple[Turn, ...]], tuple[Turn, ...]]

_log = logging.getLogger("memories")


class Session:
    """Hold `lock` to use it."""

    def __init__(self, pattern: Memory, log: ConversationLog | None, masked: bool) -> None:
        self.lock = threading.RLock()
        self.masked = masked
        self.turns: tuple[Turn, ...] = ()
        self.open_turn: list[BaseMessage] = []  # it waits for the results of its tool calls
        self.threads: dict[str, list[Turn]] = {}  # each as it was last seen
        self.thread_start: int | None = None  # how many turns came before its own thread
        self._pattern, self._log = pattern, log
        self._history = histories(())
        self._summaries = Summaries(pattern, masked)
        self._carried = 0  # how many turns stayed when the oldest were last dropped
        self._unsaved: list[Turn] = []
        self._storable: dict[Turn, Turn] = {}
        self.memory = self._empty_memory()

    def recall(self, query: str, tools: tuple[ToolCall, ...] = ()) -> Context:
        """`tools` are the calls that the turn under way has made."""
        self.memory.tick(Turn(query, at=now()))
        query = (redact(query) if self.masked else query).encode(errors="replace").decode()
        return self.memory.recall_for(Turn(shortened(query), tools=tools))

    def recall_for(self, under_way: Sequence[BaseMessage]) -> tuple[Context, list[Edit]]:
        """The context for a turn under way, and what the memory does to that turn's own messages."""
        turn = turn_of(under_way)
        tools = storable(turn, masked=False).tools if turn.tools else ()
        context = self.recall(turn.query, tools)
        return context, edits_to(under_way, tools, context.calls)

    def save(self, turn: Turn) -> None:
        turn = self._dated(turn)
        self.update(lambda turns: (*turns, turn))

    def save_answered(self, turn: Turn) -> None:
        """A failure here must not cost the caller a reply that is paid for. The next call tries
        again, and raises before its own model call."""
        turn = self._dated(turn)
        try:
            self.update(lambda turns: (*turns, turn))
        except (StoreError, ModelError) as error:
            _log.warning("%s", error)
            self._unsaved.append(turn)

    def storable(self, turns: Sequence[Turn]) -> list[Turn]:
        """A thread comes whole with every call, so only its new turns are worked on."""
        known = self._storable
        self._storable = {turn: known.get(turn) or storable(turn, self.masked) for turn in turns}
        return [self._storable[turn] for turn in turns]

    def update(self, change: Change = lambda turns: turns) -> None:
        """Take in what others have written, change the turns, and bring the memory up to them."""
        self._summaries.failures = 0
        while True:
            self._load()
            self._catch_up()
            # A write that failed can still have landed.
            late = tuple(turn for turn in self._unsaved if turn not in self.turns)
            turns = newest(change(self.turns + late))
            if turns == self.turns or self._stored(turns):
                break
        self._unsaved.clear()
        self._adopt(turns)  # only now: a turn is safe in the store before its summary is begun
        try:
            self._catch_up()
        finally:
            while self._summaries.unsaved and not self._stored(self.turns):
                self._load()
        self._catch_up()

    def _dated(self, turn: Turn) -> Turn:
        return storable(replace(turn, at=turn.at or now()), self.masked)

    def _empty_memory(self) -> Memory:
        models = self._pattern.models
        models = models if models.built_in else models.rewriting_with(self._summaries.rewrite)
        return type(self._pattern)(models=models, **self._pattern.settings)

    def _load(self) -> None:
        if not (self._log and self._log.changed_elsewhere()):
            return
        if chat := self._log.load():
            self._summaries.saved_answers.merge(chat.saved_answers)
            self._adopt(chat.conversation.turns)
        else:  # cleared or expired
            self._summaries, self.open_turn = Summaries(self._pattern, self.masked), []
            self._adopt(())
            self.memory = self._empty_memory()

    def _adopt(self, turns: tuple[Turn, ...]) -> None:
        if turns[: len(self.turns)] != self.turns:
            stayed = list(map(said, self.turns[_tenth() :]))
            full = len(self.turns) + _tenth() > limits.TURNS
            carried = full and stayed == list(map(said, turns[: len(stayed)]))
            self._carried = len(stayed) if carried else 0
            self.memory = self._empty_memory()
        self._history, self.turns = self._history_of(turns), turns

    def _catch_up(self) -> None:
        try:
            for number in range(len(self.memory.turns) + 1, len(self.turns) + 1):
                self._summaries.begin(number, self._history[number], number <= self._carried)
                turn = self.turns[number - 1]  # it may be from before masking was turned on
                self.memory.save(redact_turn(turn) if self.masked else turn)
        except BaseException:
            self.memory = self._empty_memory()  # half a turn is in it, so it is built again
            raise

    def _history_of(self, turns: tuple[Turn, ...]) -> list[str]:
        extends = turns[: len(self.turns)] == self.turns
        same = len(self.turns) if extends else common_start(self.turns, turns)
        return self._history[:same] + histories(turns[same:], self._history[same])

    def _stored(self, turns: tuple[Turn, ...]) -> bool:
        """False if someone else wrote first."""
        if self._log:
            calls = self._summaries.saved_answers.entries(self._history_of(turns))
            try:
                self._log.save(Conversation(turns), calls)
            except ConflictError:
                return False
        self._summaries.unsaved = False
        return True


def newest(turns: tuple[Turn, ...]) -> tuple[Turn, ...]:
    """A full session drops a tenth of its turns at once, since its memory is then built again."""
    excess = len(turns) - limits.TURNS
    return turns[excess + -excess % _tenth() :] if excess > 0 else turns


def said(turn: Turn) -> tuple[object, ...]:
    """A turn without its time, which messages do not have."""
    return turn.user, turn.assistant, turn.tools, turn.images


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def _tenth() -> int:
    return limits.TURNS // 10
