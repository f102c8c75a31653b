"""What a provider would have cached of each prompt in a lane, and where the cache broke.

Prompts are compared as memories make them, turn by turn and not token by token, so a buffer's
prompt at turn 10,000 takes no longer than its first.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from memories.context import Context
from memories.conversation import Turn, common_start, round_starts
from memories.models.tokenizer import TokenCounter
from memories.phrases import Phrase, say
from memories.pricing import Pricing

_ONLY_NEW = say("only the new messages are fresh")


@dataclass(frozen=True, slots=True)
class CacheUse:
    cached: int
    why: Phrase  # the rest is fresh
    broke_at: int | None = None  # the first turn to be paid for again, or 0 for the system message


@dataclass(frozen=True, slots=True)
class _Breakpoint:
    """Where an earlier prompt ended."""

    tokens: int
    earlier: "_Breakpoint | None"


@dataclass(frozen=True, slots=True)
class _Prompt:
    context: Context
    lines: tuple[str, ...]  # that the memory adds to the system message
    question: Turn
    tokens: int
    time: datetime | None
    end: _Breakpoint | None = None

    def turn(self, index: int) -> Turn:
        kept = self.context.kept
        return kept[index] if index < len(kept) else self.question


class PromptCache:
    """For one lane. A prompt is set against the one before it, and the latest that began alike."""

    def __init__(self, pricing: Pricing, counter: TokenCounter, system: str) -> None:
        self._pricing, self._counter, self._system = pricing, counter, counter.count(system)
        self._latest: _Prompt | None = None
        self._by_opening: dict[object, _Prompt] = {}
        self._clock: datetime | None = None
        self.idle = timedelta()  # between the last two prompts

    def send(self, context: Context, turn: Turn, tokens: int) -> CacheUse:
        """`turn` is the one under way. All its calls are taken to be made at its own time."""
        pricing, latest = self._pricing, self._latest
        if at := turn.at:
            at = at.astimezone(UTC).replace(tzinfo=None) if at.tzinfo else at
            self._clock = max(at, self._clock or at)
        question = replace(turn, assistant=None, tools=context.calls)
        prompt = _Prompt(context, tuple(context.system_lines()), question, tokens, self._clock)
        self.idle, self._latest = self._since(latest), prompt
        if not pricing.caching:
            return CacheUse(0, say("caching is off"))
        if tokens < pricing.minimum:
            return CacheUse(0, say("nothing under {count} tokens is cached", count=pricing.minimum))

        opening = (prompt.lines, prompt.turn(0).query)
        matches = [
            self._match(prompt, earlier)
            for earlier in (latest, self._by_opening.get(opening))
            if earlier and earlier.tokens >= pricing.minimum
        ] or [(CacheUse(0, say("it is the first prompt that is long enough to cache")), None)]
        use, reached = max(matches, key=lambda match: match[0].cached)
        ended = replace(prompt, end=_Breakpoint(tokens, reached))
        self._latest = self._by_opening[opening] = ended
        return use

    def _since(self, earlier: _Prompt | None) -> timedelta:
        return (
            self._clock - earlier.time if self._clock and earlier and earlier.time else timedelta()
        )

    def _match(self, prompt: _Prompt, earlier: _Prompt) -> tuple[CacheUse, _Breakpoint | None]:
        pricing, idle = self._pricing, self._since(earlier)
        if not pricing.cached(earlier.tokens, idle):
            why = say("the cache expires after {count} minute(s)", count=round(pricing.minutes))
            return CacheUse(0, why, 0), None
        shared, why, broke_at = self._shared(prompt, earlier)
        reached = earlier.end
        while reached and reached.tokens > shared:
            reached = reached.earlier
        if pricing.breakpoints:
            shared = reached.tokens if reached else self._system
        return CacheUse(pricing.cached(shared, idle), why, broke_at), reached

    def _shared(self, prompt: _Prompt, earlier: _Prompt) -> tuple[int, Phrase, int | None]:
        """The tokens that the two have in common before they first differ, and what differs."""
        counter = self._counter
        if prompt.lines != earlier.lines:
            lines = prompt.lines[: common_start(earlier.lines, prompt.lines)]
            why = say("what the memory adds to the system message changed")
            return self._system + sum(map(counter.line, lines)), why, 0
        kept = prompt.context.kept
        same = kept.common_start(earlier.context.kept)
        now, before = prompt.turn(same), earlier.turn(same)
        texts, old_texts = _texts(now), _texts(before)
        alike = common_start(old_texts, texts)
        later = kept[same:].tokens + counter.turn(prompt.question)
        shared = prompt.tokens - later + sum(map(counter.count, texts[:alike]))
        if alike == len(old_texts) and before is earlier.question:
            return shared, _ONLY_NEW, None
        if now.number == before.number:
            why = say("turn {turn} is not sent as it was before", turn=now.number)
        elif now.number > before.number:
            why = say("turn {turn} is no longer sent", turn=before.number)
        else:
            why = say("turn {turn} was not sent before", turn=now.number)
        return shared, why, now.number


def _texts(turn: Turn) -> list[str]:
    """In the order of the prompt, where a round's calls all come before its results."""
    texts = [turn.query]
    for start, stop in pairwise([*round_starts(turn.tools), len(turn.tools)]):
        calls = turn.tools[start:stop]
        texts += [*(call.request for call in calls), *(call.response for call in calls)]
    return [*texts, turn.assistant] if turn.assistant else texts
