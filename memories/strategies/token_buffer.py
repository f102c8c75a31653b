"""The newest turns that fit a token limit. A turn is kept whole or not at all."""

from bisect import bisect_right

from memories.context import Context
from memories.conversation import Turn
from memories.phrases import Phrase, say
from memories.strategies.base import Guide, Memory, token_limit


class TokenBuffer(Memory):
    name = "token_buffer"
    guide = Guide(
        how="Sends the newest turns that fit a token limit.",
        good="A hard ceiling on cost.",
        bad="One long message pushes many turns out.",
        use="Tight context limits, or messages of uneven length.",
        langchain="ConversationTokenBufferMemory",
    )
    max_tokens: int = token_limit(200)

    def recall(self, query: str) -> Context:
        return self.keep(self.turns)

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        return pushed_out(self, turn)


def pushed_out(memory: Memory, turn: Turn) -> Phrase:
    onwards = memory.turns.since(turn.number)
    fitting = bisect_right(
        range(len(onwards)), memory.max_tokens or 0, key=lambda last: onwards[: last + 1].tokens
    )
    return say(
        "pushed out of the {limit}-token limit at turn {turn}",
        limit=memory.max_tokens,
        turn=min(turn.number + fitting, len(memory.turns)),
    )
