"""Asking every lane a question on the side. Nothing is saved, so no memory changes."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

from memories.comparison.assistant import Assistant
from memories.comparison.facts import judge_fact
from memories.comparison.judge import Judge
from memories.comparison.lane import Lane
from memories.comparison.needs_analysis import Analysis
from memories.comparison.step import Reply, Verdict
from memories.context import Context
from memories.conversation import Fact, Turn
from memories.language.matching import contains
from memories.models.saved_answers import fingerprint
from memories.standins import weather_tool
from memories.standins.finder import Finding

Outcome = Literal["remembered", "missed", "guessed", "forgot", "unsure"]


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
            said = self.reply.quote if self.reply.outcome else self.reply.text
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
        if self.reply.outcome == "unsure" and verdict.held:
            return "unsure"
        if verdict.held:
            return "remembered" if self.right else "missed"
        if self.right and self.fact.answers:
            return "remembered" if verdict.maybe_paraphrased else "guessed"
        return "forgot"


def _ask(
    lane: Lane,
    findings: list[tuple[Fact, Finding]],
    turn: int,
    assistant: Assistant,
    analysis: Analysis,
) -> list[Answer]:
    if lane.crash or not findings:
        return []
    steps, setup = lane.steps[:turn], lane.setup
    memory = lane.memory_after(steps)
    answers = []
    for fact, finding in findings:
        context = memory.recall(fact.question)
        question = Turn(fact.question, number=len(steps) + 1)
        judge = Judge(context, fact.question, steps, len(steps), lambda: memory)
        for_the_tool = setup.toolkit and weather_tool.is_asked_for(fact.question)
        slot = analysis.slot(lane.name, len(steps), f"question {fingerprint(fact.question)[:12]}")
        reply = assistant.reply(
            slot, setup.system, question, None if for_the_tool else finding, judge, setup.toolkit
        )
        verdict = steps[-1].verdicts.get(fact) if steps else None
        if verdict is None and (fact.answers or fact.evidence):
            verdict = judge_fact(fact, analysis.locate(fact), steps, memory)
        answers.append(Answer(fact, context, reply, verdict))
    return answers


def ask_all(
    lanes: list[Lane], facts: list[Fact], turn: int, assistant: Assistant, analysis: Analysis
) -> list[list[Answer]]:
    """The finder is given each question, and never the fact's answer or turn."""
    findings = [(fact, analysis.ask(fact.question, turn)) for fact in facts]
    with ThreadPoolExecutor(len(lanes) or 1) as pool:
        return list(pool.map(lambda lane: _ask(lane, findings, turn, assistant, analysis), lanes))
