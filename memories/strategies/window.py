"""The last k turns. It counts turns, however long they are."""

from memories.context import Context
from memories.conversation import Turn
from memories.phrases import Phrase, say
from memories.strategies.base import Memory
from memories.strategies.shared.absence_reasons import pushed_out
from memories.strategies.shared.declaration import Guide, setting


class Window(Memory):
    name = "window"
    guide = Guide(
        title="Last {k} turn(s)",
        group="Send the turns as they are",
        how="Sends only the last k turns.",
        good="Simple, small, and right for follow-ups.",
        bad="Anything older is gone, and its start moves every turn, so it is never cached.",
        use="Chats where only the recent turns matter.",
        langchain="ConversationBufferWindowMemory",
        today="A sliding window: trim_messages, counting messages",
    )
    k: int = setting(3, "Recent turns to keep", least=0, most=10_000)

    def recall(self, query: str) -> Context:
        return self.keep(self.turns.last(self.k))

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        its_stay = self.turns.since(turn.number)[: self.k]
        if self.max_tokens is not None and its_stay.tokens > self.max_tokens:
            return pushed_out(self, turn)
        return say("left the {k}-turn window at turn {turn}", k=self.k, turn=turn.number + self.k)
