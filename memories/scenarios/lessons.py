"""Lessons: a conversation, a prediction, an explanation from measured results, and a challenge."""

import operator
import re
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from memories import scenarios
from memories.comparison import Comparison
from memories.comparison.goal import Goal
from memories.comparison.lane import Lane
from memories.comparison.score import score
from memories.conversation import Conversation
from memories.errors import FormatError
from memories.formats import decode, scenario
from memories.formats.documents import yaml_document

Measures = dict[str, int | str]

_COMPARE = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
}
_MEASURE = r"lane\d+\.\w+"


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Claim(_Strict):
    """Text that holds when its conditions do, such as `lane2.held < lane1.held`."""

    text: str
    when: tuple[str, ...] = ()

    def holds(self, measures: Measures) -> bool:
        return all(_is_true(condition, measures) for condition in self.when)

    def filled(self, measures: Measures) -> str:
        def value(slot: re.Match[str]) -> str:
            found = _value(slot[1], measures)
            return f"{found:,}" if isinstance(found, int) else found

        return re.sub(rf"\{{({_MEASURE})\}}", value, self.text)


class Lesson(_Strict):
    title: str
    scenario: str | dict[str, object]  # a bundled one's name, or a scenario written out
    lanes: tuple[str, ...]
    context_limit: int | None = None
    intro: str
    question: str
    options: tuple[Claim, ...]
    explanation: tuple[Claim, ...]
    challenge: str
    goal: Goal
    hint: str = ""
    solution: str

    def as_asked(self) -> dict[str, Any]:
        """All that a learner sees before the result."""
        texts = self.model_dump(include={"title", "intro", "question", "challenge", "hint"})
        return texts | {"options": [option.text for option in self.options]}

    def conversation(self, language: str) -> Conversation:
        if isinstance(self.scenario, str):
            base = scenarios.load(self.scenario, language)
        else:
            base = scenario.read(self.scenario).conversation
        return replace(base, about="", lanes=self.lanes, context_limit=self.context_limit)


def read(path: Path) -> Lesson:
    try:
        return Lesson.model_validate(yaml_document(decode(path.read_bytes())))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise FormatError(
            "{path}, {place}: {why}", path=path.name, place=place, why=problem["msg"]
        ) from None


@cache
def bundled(language: str) -> dict[str, Lesson]:
    paths = sorted((scenarios.FOLDER / "lessons" / language).glob("*.yaml"))
    return {path.stem.partition("-")[2]: read(path) for path in paths}


def as_taught(lesson: Lesson, comparison: Comparison, language: str) -> dict[str, Any]:
    """Which prediction came true, and the explanation. Nothing is said that the run does not bear out."""
    measures = measure(comparison, language)
    return {
        "right": [at for at, option in enumerate(lesson.options) if option.holds(measures)],
        "explanation": [
            claim.filled(measures) for claim in lesson.explanation if claim.holds(measures)
        ],
    }


def measure(comparison: Comparison, language: str) -> Measures:
    return {
        f"lane{number}.{name}": value
        for number, lane in enumerate(comparison.lanes, 1)
        for name, value in _measure(lane, comparison, language).items()
    }


def _measure(lane: Lane, comparison: Comparison, language: str) -> Measures:
    if lane.crash:
        raise FormatError("A lane of this lesson failed: {why}", why=lane.crash)
    conversation, steps = comparison.conversation, lane.steps
    result = score(lane.steps, conversation.facts)
    limit = conversation.context_limit
    own, first = (
        accumulate(s.total_tokens for s in each.steps) for each in (lane, comparison.lanes[0])
    )
    dearer = [turn for turn, (a, b) in enumerate(zip(own, first, strict=False), 1) if a >= b]
    measures: Measures = {
        "held": result.facts_held,
        "facts": result.facts,
        "total": result.total_tokens,
        "upkeep": result.upkeep_tokens,
        "peak": max(step.sent.tokens for step in steps),
        "kept": len(steps[-1].after.kept),
        "first_prompt": steps[0].prompt_tokens,
        "last_prompt": steps[-1].prompt_tokens,
        "halfway_total": sum(step.total_tokens for step in steps[: len(steps) // 2]),
        "overflow": next((s.turn.number for s in steps if limit and s.prompt_tokens > limit), 0),
        "pays_from": (max(dearer, default=0) + 1) % (len(steps) + 1),
        "reply": steps[-1].turn.assistant or "",
    }
    for number, fact in enumerate(conversation.facts, 1):
        verdict = steps[-1].verdicts[fact]
        measures |= {
            f"fact{number}": verdict.state,
            f"why{number}": verdict.reason.render(language),
        }
    return measures


def _is_true(condition: str, measures: Measures) -> bool:
    if not (
        match := re.fullmatch(rf"(\S+) ({'|'.join(_COMPARE)}) (?:([\d.]+) \* )?(\S+)", condition)
    ):
        raise FormatError("Write a condition like “lane2.held < 3”, not “{text}”.", text=condition)
    left, right = _value(match[1], measures), _value(match[4], measures)
    if isinstance(left, int) and isinstance(right, int):
        return bool(_COMPARE[match[2]](left, float(match[3] or 1) * right))
    return bool(_COMPARE[match[2]](str(left), str(right)))


def _value(word: str, measures: Measures) -> int | str:
    if not re.fullmatch(_MEASURE, word):
        return int(word) if word.isdigit() else word
    if word not in measures:
        raise FormatError("There is no measure named “{name}”.", name=word)
    return measures[word]
