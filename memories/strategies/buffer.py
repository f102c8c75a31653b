"""Everything, every time. It never forgets, and it never stops growing."""

from memories.context import Context
from memories.strategies.base import Memory
from memories.strategies.shared.declaration import Guide


class Buffer(Memory):
    name = "buffer"
    guide = Guide(
        title="Keep everything",
        group="Send the turns as they are",
        how="Sends the whole conversation every time.",
        good="Never loses a word, and nearly all of it can be cached.",
        bad="Each prompt is longer than the last, until the context overflows.",
        use="Any conversation that fits, while the cache stays warm.",
        langchain="ConversationBufferMemory",
        today="The whole thread, kept by a checkpointer",
    )
    max_tokens = None  # with a limit it would be a token_buffer

    def recall(self, query: str) -> Context:
        return self.keep(self.turns)
