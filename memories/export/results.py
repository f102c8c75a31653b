"""A finished comparison as JSON and as CSV."""

import csv
import io
import json
from dataclasses import asdict
from typing import Any

from memories.comparison.comparison import Comparison
from memories.comparison.lane import Lane
from memories.comparison.quiz import Answer, ask_all
from memories.comparison.score import score
from memories.comparison.step import Step
from memories.conversation import Turn


def as_json(comparison: Comparison, language: str = "en", ask_model: bool = True) -> str:
    """Every fact is asked after the last turn, of the paid model only if `ask_model`."""
    conversation, assistant = comparison.conversation, comparison.assistant
    facts, lanes = list(conversation.facts), comparison.lanes
    answering = assistant if ask_model else assistant.without_endpoint()
    answers = ask_all(lanes, facts, len(conversation.turns), answering, comparison.analysis)
    document = {
        "title": conversation.title,
        "model": assistant.model.name if assistant.model else "built-in",
        "tokenizer": assistant.models.counter.name,
        "pricing": asdict(conversation.pricing),
        "turns": [{"user": turn.user, "assistant": turn.assistant} for turn in conversation.turns],
        "lanes": [
            {
                "memory": memory,
                "error": lane.crash and lane.crash.render(language),
                "score": asdict(score(lane.steps, facts, conversation.pricing)),
                "steps": [_step(s, language) | _details(s, language) for s in lane.steps],
                "facts": [_fact(lane, answer, language) for answer in its_answers],
                "needs": _needs(lane, language),
            }
            for memory, lane, its_answers in zip(comparison.specs, lanes, answers, strict=True)
        ],
    }
    return json.dumps(document, ensure_ascii=False)


def _step(step: Step, language: str) -> dict[str, Any]:
    usage = (step.reply and step.reply.usage) or ()
    return {
        "turn": step.turn.number,
        "memory_tokens": step.sent.tokens,
        "prompt_tokens": step.prompt_tokens,
        "upkeep_tokens": step.upkeep_tokens,
        "total_tokens": step.total_tokens,
        "cached_tokens": sum(call.cache.cached for call in step.calls),
        "billed_tokens": round(step.bill),
        "provider_prompt_tokens": usage[0] if usage else None,
        "provider_cached_tokens": usage[2] if len(usage) > 2 else None,
        "summary": step.after.summary,
        "reply": step.turn.assistant,
        "outcome": step.reply and step.reply.outcome,
        "cause": step.reply and step.reply.cause and step.reply.cause.render(language),
        "note": step.note and step.note.render(language),
        "error": step.error and step.error.render(language),
    }


def _details(step: Step, language: str) -> dict[str, Any]:
    """What has no place in one row of a spreadsheet."""
    calls = [
        {
            "memory_tokens": call.context.tokens,
            "prompt_tokens": call.prompt_tokens,
            "cached_tokens": call.cache.cached,
            "billed_tokens": round(call.bill),
            "cache": call.cache.why.render(language),
        }
        for call in step.calls
    ]
    return {"calls": calls, "changes": list(map(asdict, step.changes))}


def _fact(lane: Lane, answer: Answer, language: str) -> dict[str, Any]:
    verdict, reply = answer.verdict, answer.reply
    assert verdict
    return {
        "question": answer.fact.question,
        "suggested": answer.fact.suggested,
        "state": verdict.state,
        "reason": verdict.reason.render(language),
        "memory_tokens": answer.context.tokens,
        "prompt": answer.context.prompt(lane.setup.system, Turn(answer.fact.question)),
        "answer": reply.text if reply.model else reply.quote,
        "reply": reply.text,
        "answered_by": reply.model or "built-in",
        "outcome": answer.outcome,
        "error": reply.error and reply.error.render(language),
    }


def _needs(lane: Lane, language: str) -> list[dict[str, Any]]:
    return [
        {
            "turn": need.turn,
            "call": need.call + 1,
            "source": need.evidence.turn,
            "text": need.evidence.text,
            "met": verdict.held,
            "reason": need.explained(verdict.reason).render(language),
        }
        for step in lane.steps
        for need, verdict in step.needs
    ]


def as_csv(comparison: Comparison, language: str = "en") -> str:
    """A row for each lane and turn, then for each lane and fact, and each lane and need."""
    rows: list[dict[str, Any]] = []
    lanes = list(zip(comparison.specs, comparison.lanes, strict=True))
    for memory, lane in lanes:
        rows += [
            {"memory": memory, "message": step.turn.query} | _step(step, language)
            for step in lane.steps
        ]
    for memory, lane in lanes:
        for fact in comparison.conversation.facts:
            if lane.steps and (verdict := lane.steps[-1].verdicts.get(fact)):
                row = {"memory": memory, "turn": len(lane.steps), "fact": fact.question}
                rows.append(
                    row | {"state": verdict.state, "reason": verdict.reason.render(language)}
                )
    rows += [{"memory": memory} | need for memory, lane in lanes for need in _needs(lane, language)]
    output = io.StringIO()
    writer = csv.DictWriter(
        output, list({column: None for row in rows for column in row}), quoting=csv.QUOTE_ALL
    )
    writer.writeheader()
    writer.writerows({column: _inert(value) for column, value in row.items()} for row in rows)
    return "\ufeff" + output.getvalue()  # without the mark, Excel garbles Chinese


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts with one of these as a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return "'" + cell
    return cell
