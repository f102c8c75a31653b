"""A conversation, its lanes and its facts, with the results at each turn."""

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

from memories.comparison.assistant import Assistant
from memories.comparison.lane import Lane, Progress, Setup
from memories.comparison.needs_analysis import Analysis
from memories.conversation import Conversation
from memories.strategies import spec

DEFAULT_LANES = ("buffer", "window:k=3", "summary_buffer:max_tokens=200", "vector:k=3")
MAP_COLUMNS = 200


def map_columns(turns: int) -> list[int]:
    """The turns at which facts are judged. The stride only ever doubles, so a conversation that
    grows keeps the verdicts that it has."""
    stride = 1
    while turns > stride * MAP_COLUMNS:
        stride *= 2
    return [*range(stride, turns, stride), turns] if turns else []


class Comparison:
    """It takes over each lane of an `earlier` comparison that would only be played again."""

    def __init__(
        self,
        conversation: Conversation,
        assistant: Assistant | None = None,
        earlier: "Comparison | None" = None,
        skips_unknown: bool = False,
    ) -> None:
        self.conversation = conversation
        self.assistant = assistant or Assistant(model=conversation.model, masks=conversation.redact)
        self.analysis: Analysis = Analysis(
            conversation, self.assistant, earlier.analysis if earlier else None
        )
        # A saved conversation can name a plugin that is not loaded now.
        self.unknown = tuple(
            m for m in conversation.lanes if skips_unknown and not spec.is_known(m)
        )
        self.specs = tuple(m for m in conversation.lanes if m not in self.unknown) or DEFAULT_LANES
        self.columns = map_columns(len(conversation.turns))
        known = {lane.setup: lane for lane in earlier.lanes} if earlier else {}
        self.lanes: list[Lane] = []
        for memory in self.specs:
            setup = Setup(
                spec.within_budget(memory, conversation.budget),
                conversation.instructions,
                conversation.notes,
                conversation.toolkit,
                self.assistant,
                conversation.pricing,
            )
            if setup not in known:
                known[setup] = Lane(setup)
            self.lanes.append(known[setup])

    @property
    def distinct_lanes(self) -> list[Lane]:
        return list(dict.fromkeys(self.lanes))

    def run(
        self,
        judged_at: Collection[int] | None = None,
        on_progress: Callable[[], None] = lambda: None,
    ) -> "Comparison":
        """Play every lane to the end. Facts are judged at the last turn, and every row of the
        map at `judged_at`, which defaults to its columns."""
        columns = set(self.columns if judged_at is None else judged_at)
        interrupted = Event()

        def play(lane: Lane) -> None:
            for progress in lane.catch_up(self.analysis, columns):
                if progress == "played":
                    on_progress()
                if interrupted.is_set():
                    return

        with ThreadPoolExecutor(len(self.lanes)) as pool:
            try:
                list(pool.map(play, self.distinct_lanes))
            finally:
                interrupted.set()  # so that Ctrl-C stops the spending
                if self.assistant.endpoint:
                    self.assistant.endpoint.stop()
        return self

    def prepare_next(self) -> None:
        """For when the lanes are idle: embed what the next message would otherwise wait for."""
        if self.assistant.embedder:
            for lane in self.distinct_lanes:
                lane.prepare_next()
            self.analysis.prepare_next()

    def calls_needed(self, pace: Callable[[Iterator[Progress]], Iterable[Progress]] = iter) -> int:
        """About how many paid calls it takes to finish, found by a rehearsal with made-up replies."""
        prompts: set[str] = set()
        conversation = replace(self.conversation, facts=(), lanes=self.specs)
        rehearsal = Comparison(conversation, self.assistant.without_endpoint(prompts), self)
        lanes = rehearsal.distinct_lanes
        for _ in pace(step for lane in lanes for step in lane.catch_up(rehearsal.analysis, ())):
            pass
        return len(prompts)
