"""Lessons: a conversation, a prediction, an explanation from measured results, and a challenge."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from memories.comparison import Comparison
from memories.comparison.lane import Lane
from memories.comparison.score import score
from memories.comparison.step import State
from memories.conversation import Conversation
from memories.errors import FormatError, PlaygroundError
from memories.formats import Chat, decode, scenario
from memories.formats.json_yaml import yaml_document
from memories.phrases import Phrase, say
from memories.strategies import spec
from memories.teaching import scenarios, summary_measures
from memories.teaching.goal import Goal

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
_CONDITION = re.compile(
    rf"([^\s<>=!]+) *({'|'.join(_COMPARE)}) *(?:(\d+(?:\.\d+)?) *\* *)?([^\s<>=!*]+)"
)
NUMBERS = (
    "held",
    "facts",
    "total",
    "upkeep",
    "peak",
    "kept",
    "first_prompt",
    "last_prompt",
    "halfway_total",
    "overflow",
    "pays_from",
    "billed",
    "halfway_billed",
    "cached",
    "needs",
    "needs_met",
    "tool_results",
    *summary_measures.NUMBERS,
)
TURN_NUMBERS = ("prompt", "cached", "billed")  # written `turn7_billed`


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

    def check(self, measures: Measures) -> None:
        """Refuse a condition or a slot that no run could give a meaning to."""
        self.filled(measures)
        for condition in self.when:
            _is_true(condition, measures)


class Lesson(_Strict):
    title: str
    scenario: str | dict[str, object]  # a bundled one's name, or a scenario written out
    lanes: tuple[str, ...] = Field(min_length=1)
    context_limit: int | None = Field(None, ge=1)
    intro: str
    question: str
    options: tuple[Claim, ...] = Field(min_length=2)
    explanation: tuple[Claim, ...]
    challenge: str
    goal: Goal
    hint: str = ""
    solution: str

    def as_asked(self) -> dict[str, Any]:
        """All that a learner sees before the result."""
        texts = self.model_dump(include={"title", "intro", "question", "challenge", "hint"})
        options = [option.text for option in self.options]
        return texts | {"options": options, "ranksBy": self.goal.ranks_by}

    def conversation(self, language: str) -> Conversation:
        return self.chat(language).conversation

    def chat(self, language: str) -> Chat:
        if isinstance(self.scenario, str):
            base = scenarios.chat(self.scenario, language)
        else:
            base = scenario.read(self.scenario)
        limit = self.context_limit or base.conversation.context_limit
        own = replace(base.conversation, about="", lanes=self.lanes, context_limit=limit)
        return replace(base, conversation=own)


def read(path: Path) -> Lesson:
    """A teacher hears of a mistake now, and not halfway through the class."""
    place = ""
    try:
        document = yaml_document(decode(path.read_bytes()))
        if not isinstance(document, dict):
            raise FormatError("A lesson is a list of keys, such as “title: The window”.")
        lesson = Lesson.model_validate(document)
        for place, check in _checks(lesson):  # noqa: B007 (an error names the last place)
            check()
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the better clue.
        problem = max(error.errors(), key=lambda problem: problem["type"] == "extra_forbidden")
        steps = (step + 1 if isinstance(step, int) else step for step in problem["loc"])
        place, why = ".".join(map(str, steps)), _wording(problem["type"], problem["msg"])
    except PlaygroundError as error:
        why = error.phrase
    else:
        return lesson
    if not place:
        raise FormatError("{path}: {why}", path=path.name, why=why)
    raise FormatError("{path}, {place}: {why}", path=path.name, place=place, why=why)


def _wording(kind: str, message: str) -> Phrase | str:
    return {
        "missing": say("This key is missing."),
        "extra_forbidden": say("There is no such key."),
        "unexpected_keyword_argument": say("There is no such key."),
        "tuple_type": say("Write a list here, such as [first, second]."),
        "int_parsing": say("Write a whole number here."),
        "too_short": say("This list needs more items."),
    }.get(kind, message)


def _checks(lesson: Lesson) -> Iterator[tuple[str, Callable[[], object]]]:
    """All that can be checked without playing the lesson, each with its place in the file."""
    for memory in lesson.lanes:
        yield "lanes", partial(spec.parse, memory)
    yield "solution", partial(spec.parse, lesson.solution)
    yield "scenario", partial(_check_scenario, lesson)
    conversation = lesson.conversation("en")
    yield "goal", partial(lesson.goal.check, conversation)
    blank = _blank_measures(len(lesson.lanes), conversation)
    for key, claims in (("options", lesson.options), ("explanation", lesson.explanation)):
        for number, claim in enumerate(claims, 1):
            yield f"{key}.{number}", partial(claim.check, blank)


def _check_scenario(lesson: Lesson) -> None:
    if not lesson.conversation("en").turns:
        raise FormatError("A lesson needs at least one turn.")


def _blank_measures(lanes: int, conversation: Conversation) -> Measures:
    facts, turns = (range(1, len(each) + 1) for each in (conversation.facts, conversation.turns))
    numbers = [*NUMBERS, *(f"turn{n}_{name}" for name in TURN_NUMBERS for n in turns)]
    texts = ["reply", "unmet", *summary_measures.TEXTS]
    texts += [f"{kind}{n}" for kind in ("fact", "why") for n in facts]
    blank: Measures = {**dict.fromkeys(numbers, 0), **dict.fromkeys(texts, "")}
    return {f"lane{n}.{name}": blank[name] for n in range(1, lanes + 1) for name in blank}


@cache
def bundled(language: str) -> dict[str, Lesson]:
    """A file is named `2-growing-bill.yaml`: its place in the course, then its name."""
    found = (scenarios.FOLDER / "lessons" / language).glob("*.yaml")
    paths = sorted(found, key=lambda path: int(path.stem.partition("-")[0]))
    return {path.stem.partition("-")[2]: read(path) for path in paths}


def as_taught(lesson: Lesson, comparison: Comparison, language: str) -> dict[str, Any]:
    """Which prediction came true, and as much of the explanation as the run bears out."""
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
    first_half = steps[: len(steps) // 2]
    unmet = (need for step in steps for need, verdict in step.needs if not verdict.held)
    last = steps[-1].calls[-1].context
    tool_calls = [*(call for turn in last.kept for call in turn.tools), *last.calls]
    counter = comparison.assistant.models.counter
    measures: Measures = {
        "held": result.facts_held,
        "facts": result.facts,
        "total": result.total_tokens,
        "upkeep": result.upkeep_tokens,
        "peak": lane.peak_tokens(conversation.facts),
        "kept": len(steps[-1].after.kept),
        "first_prompt": steps[0].prompt_tokens,
        "last_prompt": steps[-1].prompt_tokens,
        "halfway_total": sum(step.total_tokens for step in first_half),
        "overflow": next((s.turn.number for s in steps if limit and s.prompt_tokens > limit), 0),
        "pays_from": (max(dearer, default=0) + 1) % (len(steps) + 1),
        "billed": result.billed_tokens,
        "halfway_billed": score(first_half, ()).billed_tokens,
        "cached": result.cached_tokens,
        "needs": result.needs,
        "needs_met": result.needs_met,
        "tool_results": sum(counter.count(call.response) for call in tool_calls),
        "reply": steps[-1].turn.assistant or "",
        "unmet": next((need.evidence.text for need in unmet), ""),
        **summary_measures.measure_summary(lane, conversation),
    }
    for number, step in enumerate(steps, 1):
        measures |= {
            f"turn{number}_prompt": step.calls[-1].prompt_tokens,
            f"turn{number}_cached": step.calls[-1].cache.cached,
            f"turn{number}_billed": round(step.bill),
        }
    for number, fact in enumerate(conversation.facts, 1):
        verdict = steps[-1].verdicts[fact]
        measures |= {
            f"fact{number}": verdict.state,
            f"why{number}": verdict.reason.render(language),
        }
    return measures


def _is_true(condition: str, measures: Measures) -> bool:
    if match := _CONDITION.fullmatch(condition.strip()):
        left, sign, factor, right = match.groups()
        first, second = _value(left, measures), _value(right, measures)
        if isinstance(first, int) and isinstance(second, int):
            return bool(_COMPARE[sign](first, float(factor or 1) * second))
        texts = isinstance(first, str) and isinstance(second, str)
        if texts and left in measures and sign in ("==", "!=") and not factor:
            if right not in measures and right not in get_args(State):
                raise FormatError(
                    "“{word}” is not a state. The states: {known}.",
                    word=right,
                    known=", ".join(get_args(State)),
                )
            return bool(_COMPARE[sign](first, second))
    raise FormatError("Write a condition like “lane2.held < 3”, not “{text}”.", text=condition)


def _value(word: str, measures: Measures) -> int | str:
    if not re.fullmatch(_MEASURE, word):
        return int(word) if word.isdecimal() else word
    if word not in measures:
        raise FormatError("There is no measure named “{name}”.", name=word)
    return measures[word]
