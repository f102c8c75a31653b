"""A comparison as JSON for the browser: all of it at first, and after that only what is new."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from memories.comparison import Comparison
from memories.comparison.facts import is_misplaced
from memories.comparison.lane import Lane
from memories.comparison.score import score
from memories.comparison.step import Step
from memories.comparison.suggestions import suggestions
from memories.conversation import Turn, common_start
from memories.formats.scenario import fact_document
from memories.prompt_wording import language_of, translated
from memories.strategies import Combined, spec
from memories.strategies.shared.running_summary import PRESETS
from memories.ui.page_texts import lane_title
from memories.ui.step_encoder import Json as Json
from memories.ui.step_encoder import StepEncoder, tools_of


@dataclass
class _Sent:
    """What the browser has of one lane."""

    id: int
    steps: list[Step] = field(default_factory=list)
    verdicts: dict[int, int] = field(default_factory=dict)  # how many, for each turn


class UpdateEncoder:
    def __init__(self, language: str) -> None:
        self.language = language
        self._steps = StepEncoder(language)
        self._lanes: dict[Lane, _Sent] = {}
        self._lanes_seen = 0
        self._turns: Sequence[Turn] = ()
        self._parts: Json = {}

    def __len__(self) -> int:
        return len(self._steps.texts)

    def update(self, comparison: Comparison, **more: Any) -> Json:
        conversation, self._steps.models = comparison.conversation, comparison.assistant.models
        self._lanes = {lane: self._lanes.get(lane) or self._new_lane() for lane in comparison.lanes}
        same = common_start(self._turns, conversation.turns)
        self._turns = conversation.turns
        parts = more | {
            "conversation": _settings(comparison),
            "facts": [
                fact_document(fact)
                | {"id": self._steps.row(fact), "misplaced": is_misplaced(fact, conversation.turns)}
                for fact in conversation.facts
            ],
            "sources": [
                {
                    "id": self._steps.row(row),
                    "text": row.text[:200],
                    "turn": row.turn,
                }
                for row in comparison.analysis.rows
            ],
            "labels": _labels(comparison),
            "suggestions": suggestions(conversation, self.language),
            "columns": comparison.columns,
            "lineup": [
                self._place(*pair) for pair in zip(comparison.specs, comparison.lanes, strict=True)
            ],
        }
        update = {
            "parts": {
                name: part for name, part in parts.items() if self._parts.get(name, ...) != part
            },
            "turns": {"from": same, "items": [_turn(turn) for turn in conversation.turns[same:]]},
            "lanes": {
                sent.id: self._lane(lane, sent, comparison) for lane, sent in self._lanes.items()
            },
        }
        self._parts = parts
        update["texts"], self._steps.new_texts = self._steps.new_texts, []
        return update

    def _new_lane(self) -> _Sent:
        self._lanes_seen += 1
        return _Sent(self._lanes_seen)

    def _place(self, memory: str, lane: Lane) -> Json:
        return {
            "id": self._lanes[lane].id,
            "name": lane.strategy.name,
            "title": lane_title(lane.strategy, lane.settings, self.language),
            "spec": lane.setup.spec,
            "settings": _for_the_form(memory),
        }

    def _lane(self, lane: Lane, sent: _Sent, comparison: Comparison) -> Json:
        conversation, streaming = comparison.conversation, lane.streaming
        steps = lane.steps_of(conversation.turns)
        same = common_start(sent.steps, steps)
        sent.steps = steps
        sent.verdicts = {turn: count for turn, count in sent.verdicts.items() if turn <= same}
        cells = []
        for turn in (turn for turn in comparison.columns if turn <= len(steps)):
            verdicts = steps[turn - 1].verdicts
            if len(verdicts) > (known := sent.verdicts.get(turn, 0)):
                new = list(verdicts.copy().items())[known:]
                sent.verdicts[turn] = known + len(new)
                cells += [
                    [
                        turn,
                        self._steps.row(row),
                        verdict.state,
                        self._steps.text(verdict.reason),
                        verdict.rewritten_at,
                    ]
                    for row, verdict in new
                    if verdict.state != "unsaid"
                ]
        return {
            "from": same,
            "steps": [self._steps.step(steps, at) for at in range(same, len(steps))],
            "cells": cells,
            "searches": lane.searches,
            "streaming": streaming,
            "crash": lane.crash and lane.crash.render(self.language),
            "score": asdict(score(steps, conversation.facts, conversation.pricing)),
        }


def _for_the_form(memory: str) -> Json:
    """A lane's settings, with each part of a combined memory as a name and settings of its own."""
    strategy, settings = spec.parse(memory)
    if strategy is Combined:
        settings["of"] = [
            (spec.parse(part)[0].name, _for_the_form(part)) for part in settings["of"]
        ]
    return settings


def _settings(comparison: Comparison) -> Json:
    conversation = comparison.conversation
    language = language_of("\n".join(turn.user[:200] for turn in conversation.turns[:5]))
    names = "title about system instructions notes toolkit budget context_limit redact"
    return {name: getattr(conversation, name) for name in names.split()} | {
        "model": conversation.model and asdict(conversation.model),
        "pricing": asdict(conversation.pricing),
        "presets": {name: translated(text, language) for name, text in PRESETS.items()},
    }


def _labels(comparison: Comparison) -> list[tuple[int, str]]:
    """The values by which a turn is known on the stage: answers, replaced ones, and what was needed."""
    analysis = comparison.analysis
    located = [analysis.locate(fact) for fact in comparison.conversation.facts if fact.answers]
    values = [value for each in located for value in (*each.needed, *each.replaced)]
    values += [row for row in analysis.rows if not row.is_statement]
    return list(dict.fromkeys((value.turn, value.text[:60]) for value in values))


def _turn(turn: Turn) -> Json:
    wire = {
        "user": turn.user,
        "query": turn.query if turn.images else None,
        "assistant": turn.assistant,
        "tools": tools_of(turn),
        "answeredIn": turn.answered_in,
        "at": turn.at and turn.at.isoformat(" ", "minutes"),
    }
    return {key: value for key, value in wire.items() if value}
