"""One memory running through the conversation."""

import inspect
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

from memories import limits
from memories.comparison.assistant import Assistant
from memories.comparison.billing import Meter
from memories.comparison.facts import Located
from memories.comparison.forgetting_map import fill_in, judge_facts, judge_rows
from memories.comparison.judge import Judge
from memories.comparison.needs_analysis import Analysis
from memories.comparison.step import Reply, Step, Upkeep
from memories.conversation import Fact, Turn, round_starts
from memories.errors import ModelError, PlaygroundError, StoppedError, describe
from memories.models.fact_request import FactRequest
from memories.models.saved_answers import fingerprint
from memories.models.summary_request import Rewrite
from memories.phrases import Phrase, say
from memories.pricing import Pricing
from memories.strategies import Memory, spec

PREPARED_TOGETHER = 32

Progress = Literal["played", "working"]


@dataclass(frozen=True)
class Setup:
    """Everything but the turns that decides what a lane does. Change any of it and the lane replays."""

    spec: str
    system: str
    notes: str
    toolkit: str
    assistant: Assistant
    pricing: Pricing


class Lane:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.strategy, self.settings = spec.parse(setup.spec)
        self.steps: list[Step] = []
        self.crash: Phrase | None = None
        self.streaming: tuple[int, str] | None = None  # a turn, and its reply so far
        self.on_text: Callable[[], None] = lambda: None
        self.is_stale: Callable[[], bool] = lambda: False  # the turn under way has been changed
        self._memory: Memory | None = None
        self._located: dict[Fact, Located] = {}  # where each fact was when it was judged
        self._upkeep: list[Upkeep] = []
        self._prepared = self._pieces = 0

    def catch_up(self, analysis: Analysis, judged_at: Collection[int]) -> Iterator[Progress]:
        """Play the turns not played yet, and judge the map's rows at the given turns.

        It yields after each turn, so that a caller can show progress, stop, or let others work.
        """
        try:
            self.rewind(len(self.steps_of(analysis.conversation.turns)))
            self._forget_moved_facts(analysis)
            yield from self._play_on(analysis, judged_at)
            assert self._memory
            judge_facts(self.steps, self._memory, analysis)
            for _ in fill_in(self.steps, self.memories, analysis, judged_at):
                yield "working"
        except StoppedError:
            self._memory, self.streaming = None, None  # it may have taken in half of the turn
            yield "working"
            yield from self.catch_up(analysis, judged_at)  # unless the caller has stopped too
        except PlaygroundError as error:
            self.crash = error.phrase
        except Exception as error:  # a learner's strategy may raise anything; it stays in its lane
            self.crash = say("This memory failed: {why}", why=describe(error))

    def prepare_next(self) -> None:
        """A memory that searches embeds a turn only when it is next asked."""
        if (memory := self._memory) and memory.searches:
            memory.prepare(memory.turns.last(1))

    def steps_of(self, turns: Sequence[Turn]) -> list[Step]:
        """The finished steps that still match these turns."""
        steps = self.steps[: len(turns)]
        for at, step in enumerate(steps):
            if not step.finished or (step.source is not turns[at] and step.source != turns[at]):
                return steps[:at]
        return steps

    @cached_property
    def name(self) -> str:
        """What its paid answers are saved under. A plugin that is edited is another memory."""
        if self.strategy.__module__.startswith("memories."):
            return self.setup.spec
        with suppress(OSError, TypeError):
            return f"{self.setup.spec} {fingerprint(inspect.getsource(self.strategy))[:8]}"
        return self.setup.spec

    @property
    def searches(self) -> bool:
        return (self._memory or self.strategy).searches

    def rewind(self, count: int) -> None:
        if count < len(self.steps) or self.crash:
            self.steps = self.steps[:count]
            self._memory, self.crash, self._prepared = None, None, 0
            self._pieces = sum(len(c.context.pieces) for step in self.steps for c in step.calls)

    def redo(self, is_faulty: Callable[[Step], object]) -> None:
        faulty = (at for at, step in enumerate(self.steps) if is_faulty(step))
        self.rewind(next(faulty, len(self.steps)))

    def memories(self, steps: Sequence[Step]) -> Iterator[Memory]:
        """One new memory, before these steps and after each. It calls no summarizer: the steps
        recorded what that said."""
        recorded: list[Upkeep] = []

        def play_back(_: Rewrite) -> str:
            return _text_of(recorded.pop(0).result)

        memory = self.strategy(
            models=self.setup.assistant.models.rewriting_with(play_back), **self.settings
        )
        memory.add_notes(self.setup.notes)
        yield memory
        for step in steps:
            recorded[:] = step.upkeep
            memory.tick(step.source)
            memory.save(step.turn)
            yield memory

    def memory_after(self, steps: Sequence[Step]) -> Memory:
        *_, memory = self.memories(steps)
        return memory

    def peak_tokens(self, facts: Sequence[Fact]) -> int:
        """The most that the memory adds to any prompt: for a turn, or for one of these facts."""
        memory = self.memory_after(self.steps)
        asked = [memory.recall(fact.question) for fact in facts]
        sent = [call.context for step in self.steps for call in step.calls]
        return max(context.tokens for context in asked + sent)

    def _play_on(self, analysis: Analysis, judged_at: Collection[int]) -> Iterator[Progress]:
        conversation = analysis.conversation
        if self._memory is None:
            setup, counter = self.setup, self.setup.assistant.models.counter
            self._meter = Meter(setup.pricing, counter, setup.system, self.steps)
            self._memory = self.memory_after(self.steps)
        memory, turns = self._memory, conversation.turns
        memory.models.rewrite = partial(self._rewrite, analysis)
        for index in range(len(self.steps), len(turns)):
            if index >= self._prepared:
                upcoming = turns[index : index + PREPARED_TOGETHER]
                analysis.prepare(upcoming)
                memory.prepare([self.setup.assistant.foresee(turn) for turn in upcoming])
                self._prepared = index + len(upcoming)
                yield "working"
            self.steps.append(self._play(memory, self._meter, analysis, index + 1 in judged_at))
            self._pieces += sum(len(call.context.pieces) for call in self.steps[-1].calls)
            limits.check(self._pieces, limits.PIECES, say("Pieces retrieved over the conversation"))
            if index + 1 in judged_at:
                judge_facts(self.steps, memory, analysis)
            self.steps[-1].finished, self.streaming = True, None
            yield "played"

    def _play(self, memory: Memory, meter: Meter, analysis: Analysis, on_the_map: bool) -> Step:
        setup, number = self.setup, len(self.steps) + 1
        source, demand = analysis.conversation.turns[number - 1], analysis.demand(number)
        started = time.perf_counter()
        memory.tick(source)
        judges = self._judges(memory, source)
        seconds = time.perf_counter() - started
        needs = tuple((need, judges[need.call].verdict_on(need)) for need in demand.needs)
        verdicts = judge_rows(analysis.rows if on_the_map else (), judges[0])

        def show(text: str) -> None:
            self.streaming = (number, text)
            self.on_text()

        turn, reply = source, None
        if source.assistant is None:
            asking = replace(source, number=number)
            reply = setup.assistant.reply(
                analysis.slot(self.name, number, "reply"),
                setup.system,
                asking,
                demand.finding,
                judges[-1],
                setup.toolkit,
                show,
            )
            turn = replace(source, assistant=reply.text, tools=reply.tools)
            seconds += reply.seconds
            if reply.model and reply.text:
                show(reply.text)  # the reply stands complete while the summarizer works

        judges += self._judges(memory, turn, len(judges))  # for the tools that the reply called
        self._upkeep = []
        memory.save(turn)
        turn, after = memory.turns[-1], memory.recall("")
        results = [reply, *(call.result for call in self._upkeep)]
        note = next((result.warning for result in results if result and result.warning), None)
        return Step(
            source,
            turn,
            meter.calls(turn, [judge.context for judge in judges]),
            after,
            reply,
            tuple(self._upkeep),
            tuple(memory.changes()),
            note or (None if after.kept.has(number) else memory.too_large(turn)),
            seconds,
            (judges[0].context if memory.searches else after).tokens,
            needs,
            demand.provisional,
            verdicts,
        )

    def _judges(self, memory: Memory, turn: Turn, first: int = 0) -> list[Judge]:
        """The memory is asked before each model call of a turn. Each context gets a judge."""
        judges = []
        for end in [*round_starts(turn.tools), len(turn.tools)][first:]:
            so_far = replace(turn, assistant=None, tools=turn.tools[:end])
            context, count = memory.recall_for(so_far), len(self.steps)
            judges.append(
                Judge(context, turn.query, self.steps, count, lambda: memory, so_far.tools)
            )
        return judges

    def _rewrite(self, analysis: Analysis, rewrite: Rewrite) -> str:
        assistant = self.setup.assistant
        counter = assistant.models.counter
        if self.is_stale():  # its step will be thrown away, so nothing is paid for it
            assistant = assistant.without_endpoint()
        # Once a failed reply has been retried, the summary that never saw it does not stand.
        unanswered = "".join(
            f" without reply {t.number}" for t in rewrite.turns[-1:] if not t.assistant
        )
        call = f"rewrite {len(self._upkeep) + 1}{unanswered}"
        if isinstance(rewrite, FactRequest):  # its answer is about these turns and no others
            call += f" on {rewrite.turns[0].number}-{rewrite.turns[-1].number}"
        slot = analysis.slot(self.name, len(self.steps) + 1, call)
        result = assistant.rewrite(slot, rewrite)
        tokens_in = 0 if result.error else sum(map(counter.line, rewrite.lines()))
        tokens_out = sum(map(counter.line, (result.text or "").splitlines()))
        bill = self.setup.pricing.bill(tokens_in, tokens_out)
        self._upkeep.append(Upkeep(result, tokens_in, tokens_out, bill))
        return _text_of(result)

    def _forget_moved_facts(self, analysis: Analysis) -> None:
        """A new turn can turn out to be where a fact was really said."""
        located = {fact: analysis.locate(fact) for fact in analysis.conversation.facts}
        if moved := {f for f in located if self._located.get(f, located[f]) != located[f]}:
            self.steps = [
                replace(step, verdicts={k: v for k, v in step.verdicts.items() if k not in moved})
                for step in self.steps
            ]
        self._located |= located


def _text_of(result: Reply) -> str:
    if result.error:
        raise ModelError.of(result.error)
    return result.text or ""
