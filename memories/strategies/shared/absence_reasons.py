"""Why a turn is not in a prompt, where several strategies have the same reason."""

from bisect import bisect_right

from memories.conversation import Turn
from memories.phrases import Phrase, say
from memories.strategies.base import Memory
from memories.turns import Turns


def pushed_out(memory: Memory, turn: Turn, as_sent: Turns | None = None) -> Phrase:
    onwards = (as_sent or memory.turns).since(turn.number)
    fitting = bisect_right(
        range(len(onwards)), memory.max_tokens or 0, key=lambda last: onwards[: last + 1].tokens
    )
    return say(
        "pushed out of the {limit}-token limit at turn {turn}",
        limit=memory.max_tokens,
        turn=min(turn.number + fitting, len(memory.turns)),
    )


def outranked(rank: int, score: str, k: int | None, max_tokens: int | None) -> Phrase:
    suffix = "th" if 10 < rank % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    standing = say("ranked {rank}{th} at {score}", rank=rank, th=suffix, score=score)
    if k is not None and rank > k:
        return say("{standing}; the top {k} are sent", standing=standing, k=k)
    return say("{standing}; no room in {limit} tokens", standing=standing, limit=max_tokens)
