"""Asking every lane a question on the side. Nothing is saved, so no memory changes."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

from memories.comparison.assistant import Assistant, Reply
from memories.comparison.judge import Judge
from memories.comparison.lane import Lane
from memories.comparison.step import Verdict
from memories.context import Context
from memories.conversation import Fact, Turn
from memories.language.matching import contains

Outcome = Literal["remembered", "missed", "guessed", "forgot"]


@dataclass(frozen=True)
class Answer:
    fact: Fact
    context: Context
    reply: Reply
    verdict: Verdict | None  # None for a question with no known answer

    @property
    def right(self) -> bool | None:
        """None where it cannot be told: a model's own words against passages of evidence."""
        if self.fact.answers:
            said = self.reply.text if self.reply.model else self.reply.quote
            return any(contains(said or "", answer) for answer in self.fact.answers)
        if self.reply.model:
            return None
        quote = self.reply.quote or ""
        return any(contains(each, quote) or contains(quote, each) for each in self.fact.evidence)

    @property
    def outcome(self) -> Outcome | None:
        verdict = self.verdict
        if verdict is None or verdict.state == "unsaid" or self.reply.error or self.right is None:
            return None
        if verdict.held:
            return "remembered" if self.right else "missed"
        if self.right and self.fact.answers:
            return "remembered" if verdict.maybe_paraphrased else "guessed"
        return "forgot"


def ask(lane: Lane, facts: list[Fact], turn: int, assistant: Assistant) -> list[Answer]:
    if lane.crash or not facts:
        return []
    steps, setup = lane.steps[:turn], lane.setup
    memory = lane.memory_after(steps)
    answers = []
    for fact in facts:
        context = memory.recall(fact.question)
        question = Turn(fact.question, number=len(steps) + 1)
        reply = assistant.reply(setup.system, context, question, setup.toolkit, quiz=True)
        verdict = steps[-1].verdicts.get(fact) if steps else None
        if verdict is None and (fact.answers or fact.evidence):
            verdict = Judge(fact, steps, setup.notes).verdict(memory)
        answers.append(Answer(fact, context, reply, verdict))
    return answers


def ask_all(
    lanes: list[Lane], facts: list[Fact], turn: int, assistant: Assistant
) -> list[list[Answer]]:
    with ThreadPoolExecutor(len(lanes) or 1) as pool:
        return list(pool.map(lambda lane: ask(lane, facts, turn, assistant), lanes))
