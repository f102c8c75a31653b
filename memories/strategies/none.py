"""No memory at all: what a model is like on its own."""

from memories.context import Context
from memories.conversation import Turn
from memories.phrases import Phrase, say
from memories.strategies.base import Memory
from memories.strategies.shared.declaration import Guide


class NoMemory(Memory):
    name = "none"
    guide = Guide(
        title="No memory",
        group="Send the turns as they are",
        how="Sends only the new message.",
        good="Adds nothing to the prompt.",
        bad="Forgets everything at once.",
        use="One-off tasks such as translating or classifying.",
        langchain="a chain with no memory",
        today="A stateless call",
    )
    max_tokens = None  # not a setting here

    def recall(self, query: str) -> Context:
        return self.keep()

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        return say("this lane has no memory")
