"""A summary of everything, plus the last k turns word for word. The two overlap on purpose."""

from memories.context import Context
from memories.conversation import Turn
from memories.strategies.shared.declaration import Guide, setting
from memories.strategies.shared.running_summary import PromptedSummary


class SummaryWindow(PromptedSummary):
    name = "summary_window"
    guide = Guide(
        title="Summary + last {k}",
        group="Shorten them",
        how="Sends a summary of everything plus the last k turns.",
        good="The summary is always up to date, and follow-ups work.",
        bad="A model call every turn, and recent facts are sent twice.",
        use="When the summary is also shown or stored elsewhere.",
        langchain="CombinedMemory of ConversationSummaryMemory and ConversationBufferWindowMemory",
        today="Compaction: SummarizationMiddleware, by messages",
    )
    k: int = setting(2, "Recent turns to keep", least=0, most=10_000)
    summary_tokens: int = setting(120, "Most tokens for the summary", least=0, most=100_000)

    def save(self, turn: Turn) -> None:
        super().save(turn)
        room = self.summary_tokens
        if self.max_tokens is not None:
            room = min(room, self.max_tokens // 2)
        self.fold(len(self.unfolded), room)

    def recall(self, query: str) -> Context:
        return self.with_summary(self.turns.last(max(self.k, len(self.unfolded))))
