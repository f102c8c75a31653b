"""What a lane replies with no model: what the finder found, as far as its own prompt holds it.

The lane saves its reply, so the text never has words that the prompt lacked. What the lane has
lost is shown beside the reply, and not in it.
"""

import heapq
from dataclasses import replace

from memories.comparison.evidence import Evidence
from memories.comparison.judge import Judge
from memories.comparison.step import Checked, Reply, Verdict
from memories.context import Context
from memories.language.sentence_cues import cues
from memories.language.turn_sentences import STAND_IN_OPENINGS, Remark, asserted, is_stand_in
from memories.language.words import is_chinese, terms
from memories.phrases import say
from memories.standins.finder import OVERVIEW, Finding, Found

QUOTED_CHARACTERS = 400


def opening(kind: str, message: str) -> str:
    return STAND_IN_OPENINGS[kind]["zh" if is_chinese(message) else "en"]


def stand_in_reply(finding: Finding, judge: Judge) -> Reply:
    message = judge.query
    if finding.intent == "statement":
        return Reply(opening("noted", message), outcome="noted")
    if finding.intent == "request":
        return Reply(opening("request", message), outcome="request")
    if finding.intent == "previous_reply" and not finding.answers and judge.count:
        own = judge.steps[
            judge.count - 1
        ].turn.assistant  # no reply is recorded, so each has its own
        found = [Found(Remark(own, "assistant"), judge.count)] if own else []
        finding = replace(finding, answers=tuple(found))

    closest = tuple(_checked(found, finding.question, judge) for found in finding.closest)
    held = [each.verdict.quote for each in closest if each.verdict.held]
    if finding.intent == "overview":
        quotes = _everything_held(judge)
        quotes += [each for each in held if not any(each in quote for quote in quotes)]
        text = _listed(opening("overview" if quotes else "empty", message), quotes)
        return Reply(text, outcome="overview", closest=closest)
    if not finding.answers:
        return Reply(_listed(opening("unsure", message), held), outcome="unsure", closest=closest)

    verdicts = [_checked(found, finding.question, judge).verdict for found in finding.answers]
    lines = [_line(*pair, message) for pair in zip(finding.answers, verdicts, strict=True)]
    worst = min(verdicts, key=lambda verdict: (verdict.held, verdict.state == "outdated"))
    lines += [f"{opening('also', message)}“{_clipped(each)}”" for each in held]
    text = "\n".join(dict.fromkeys(lines))
    if not worst.held:
        outdated = worst.state == "outdated"
        return Reply(text, outcome="outdated" if outdated else "forgotten", cause=worst.reason)
    quote = "\n".join(dict.fromkeys(verdict.quote for verdict in verdicts))
    return Reply(text, quote=quote, outcome="held", cause=worst.reason)


def _checked(found: Found, question: str, judge: Judge) -> Checked:
    if found.remark.role == "system":
        verdict = Verdict("kept", say("it is in the system prompt"), quote=found.remark.text)
    else:
        replaced = [Evidence.of(old, question) for old in found.replaced]
        verdict = judge.verdict(Evidence.of(found, question), replaced)
    return Checked(_clipped(found.remark.text), found.turn, verdict)


def _line(found: Found, verdict: Verdict, message: str) -> str:
    if verdict.state == "lost":
        return opening("forgotten", message)
    by = "user" if found.remark.role == "user" else "other"
    return opening(by if verdict.held else "outdated", message) + f"“{_clipped(verdict.quote)}”"


def _everything_held(judge: Judge) -> list[str]:
    """The user's most informative statements in this prompt."""
    context: Context = judge.context
    held: list[Remark] = []
    for piece in context.pieces:
        if piece.kind in ("summary", "profile"):
            held += [Remark.of_line(line.text) for line in piece.lines]
        elif piece.turns:
            said = asserted(judge.steps[piece.turns[0] - 1].source, replies=False)
            held += [remark for remark in said if remark.text in piece.text]
    held += [remark for turn in context.kept for remark in asserted(turn, replies=False)]
    held = list(dict.fromkeys(each for each in held if not is_stand_in(each.text)))
    telling = [each for each in held if each.worth] or [
        each for each in held if terms(each.text) and "courtesy" not in cues(each.text)
    ]
    best = set(heapq.nlargest(OVERVIEW, telling, key=lambda remark: remark.worth))
    return [each.text for each in held if each in best]


def _listed(first_line: str, quotes: list[str]) -> str:
    return "\n".join([first_line, *(f"“{_clipped(quote)}”" for quote in dict.fromkeys(quotes))])


def _clipped(text: str) -> str:
    return text if len(text) <= QUOTED_CHARACTERS else f"{text[:QUOTED_CHARACTERS]}…"
