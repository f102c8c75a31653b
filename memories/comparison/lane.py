"""One memory running through the conversation."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from memories import limits
from memories.comparison.assistant import Assistant, Reply
from memories.comparison.judge import Judge
from memories.comparison.step import Step, Upkeep
from memories.contract import raised
from memories.conversation import Conversation, Fact, Turn
from memories.errors import ModelError, PlaygroundError
from memories.models.rewrite import Rewrite
from memories.phrases import Phrase, say
from memories.strategies import Memory, spec

PREPARED_TOGETHER = 128

# "embedding": the next stretch of work mostly waits for the embedder.
Progress = Literal["played", "working", "embedding"]


@dataclass(frozen=True)
class Setup:
    """Everything but the turns that decides what a lane does. Change any of it and the lane replays."""

    spec: str
    system: str
    notes: str
    toolkit: str
    assistant: Assistant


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
        self._judges: dict[Fact, Judge] = {}
        self._upkeep: list[Upkeep] = []
        self._prepared = self._pieces = 0

    def catch_up(
        self, conversation: Conversation, judged_at: Collection[int]
    ) -> Iterator[Progress]:
        """Play the turns not played yet, and judge the facts at the given turns.

        It yields after each turn, so that a caller can show progress, stop, or let others work.
        """
        try:
            self.rewind(len(self.steps_of(conversation.turns)))
            yield from self._play_on(conversation, judged_at)
            yield from self._judge_the_past(conversation.facts, judged_at)
        except PlaygroundError as error:
            self.crash = error.phrase
        except Exception as error:  # a learner's strategy may raise anything; it stays in its lane
            self.crash = say("This memory failed: {why}", why=raised(error))

    def steps_of(self, turns: Sequence[Turn]) -> list[Step]:
        """The finished steps that still match these turns."""
        steps = self.steps[: len(turns)]
        for at, step in enumerate(steps):
            if not step.finished or (step.source is not turns[at] and step.source != turns[at]):
                return steps[:at]
        return steps

    @property
    def searches(self) -> bool:
        return (self._memory or self.strategy).searches

    def rewind(self, count: int) -> None:
        if count < len(self.steps) or self.crash:
            self.steps = self.steps[:count]
            self._memory, self._judges, self.crash, self._prepared = None, {}, None, 0
            self._pieces = sum(len(step.sent.pieces) for step in self.steps)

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
            kit=self.setup.assistant.kit.rewriting_with(play_back), **self.settings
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

    def _play_on(
        self, conversation: Conversation, judged_at: Collection[int]
    ) -> Iterator[Progress]:
        if self._memory is None:
            self._memory = self.memory_after(self.steps)
            self._memory.kit.rewrite = self._rewrite
        memory, turns = self._memory, conversation.turns
        for index in range(len(self.steps), len(turns)):
            if index >= self._prepared:
                upcoming = turns[index : index + PREPARED_TOGETHER]
                yield "embedding"
                memory.prepare(
                    [self.setup.assistant.foresee(t, self.setup.toolkit) for t in upcoming]
                )
                self._prepared = index + len(upcoming)
                yield "working"
            self.steps.append(self._play(memory, turns[index]))
            self._pieces += len(self.steps[-1].sent.pieces)
            limits.check(self._pieces, limits.PIECES, say("Pieces retrieved over the conversation"))
            if index + 1 in judged_at:
                self._judge(memory, conversation.facts, self._judges)
            self.steps[-1].finished, self.streaming = True, None
            yield "played"

    def _play(self, memory: Memory, source: Turn) -> Step:
        setup, counter, number = self.setup, memory.kit.counter, len(self.steps) + 1
        started = time.perf_counter()
        memory.tick(source)
        sent = memory.recall(source.query)
        seconds = time.perf_counter() - started

        def show(text: str) -> None:
            self.streaming = (number, text)
            self.on_text()

        turn, reply = source, None
        if source.assistant is None:
            asking = replace(source, number=number)
            reply = setup.assistant.reply(setup.system, sent, asking, setup.toolkit, show)
            turn = replace(source, assistant=reply.text, tools=reply.tools)
            seconds += reply.seconds
            if reply.model and reply.text:
                show(reply.text)  # the reply stands complete while the summarizer works

        self._upkeep = []
        memory.save(turn)
        turn, after = memory.turns[-1], memory.recall("")

        # Each tool call is one more round trip, which sends everything before it again.
        prompt = (counter.count(setup.system) + sent.tokens) + counter.turn(question_of(source))
        tokens_in, so_far, tokens_out = prompt, prompt, counter.count(turn.assistant or "")
        for call in turn.tools[len(question_of(source).tools) :]:
            so_far += counter.count(call.request) + counter.count(call.response)
            tokens_in += so_far
            tokens_out += counter.count(call.request)
        note = None if after.kept.has(number) else memory.too_large(turn)
        return Step(
            source,
            turn,
            sent,
            after,
            reply,
            prompt,
            tokens_in,
            tokens_out,
            tuple(self._upkeep),
            note,
            seconds,
        )

    def _rewrite(self, rewrite: Rewrite) -> str:
        assistant = self.setup.assistant
        counter = assistant.kit.counter
        if self.is_stale():  # its step will be thrown away, so nothing is paid for it
            assistant = assistant.without_endpoint()
        result = assistant.rewrite(rewrite, len(self.steps) + 1)
        tokens_in = 0 if result.error else sum(map(counter.line, rewrite.lines()))
        self._upkeep.append(
            Upkeep(result, tokens_in, sum(map(counter.line, (result.text or "").splitlines())))
        )
        return _text_of(result)

    def _judge(self, memory: Memory, facts: Sequence[Fact], judges: dict[Fact, Judge]) -> None:
        verdicts = self.steps[len(memory.turns) - 1].verdicts
        for fact in facts:
            if fact not in verdicts:
                if fact not in judges:
                    judges[fact] = Judge(fact, self.steps, self.setup.notes)
                verdicts[fact] = judges[fact].verdict(memory)

    def _judge_the_past(
        self, facts: Sequence[Fact], judged_at: Collection[int]
    ) -> Iterator[Progress]:
        """A fact that was added late is judged at earlier turns by going through them again."""
        assert self._memory
        if self.steps:
            self._judge(self._memory, facts, self._judges)
        unjudged = {
            number
            for number in judged_at
            for fact in facts
            if number >= (fact.turn or 1) and fact not in self.steps[number - 1].verdicts
        }
        judges: dict[Fact, Judge] = {}
        for memory in self.memories(self.steps[: max(unjudged)]) if unjudged else ():
            if len(memory.turns) in unjudged:
                self._judge(memory, facts, judges)
                yield "working"


def question_of(turn: Turn) -> Turn:
    """The part of a turn that is in its prompt. Tool results that await a reply are."""
    return replace(turn, assistant=None, tools=()) if turn.assistant else turn


def _text_of(result: Reply) -> str:
    if result.error:
        raise ModelError(result.error.template, **dict(result.error.values))
    return result.text or ""
