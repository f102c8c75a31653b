"""The newest turns that fit a token limit. A turn is kept whole or not at all."""

from memories.context import Context
from memories.conversation import Turn
from memories.phrases import Phrase
from memories.strategies.base import Memory
from memories.strategies.shared.absence_reasons import pushed_out
from memories.strategies.shared.declaration import Guide, token_limit


class TokenBuffer(Memory):
    name = "token_buffer"
    guide = Guide(
        title="Newest that fit",
        group="Send the turns as they are",
        how="Sends the newest turns that fit a token limit.",
        good="A hard ceiling on the size of a prompt.",
        bad="One long message pushes many turns out, and each turn that leaves breaks the cache.",
        use="Tight context limits, or messages of uneven length.",
        langchain="ConversationTokenBufferMemory",
        today="Trimming: trim_messages",
    )
    max_tokens: int = token_limit(200)

    def recall(self, query: str) -> Context:
        return self.keep(self.turns)

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        return pushed_out(self, turn)
