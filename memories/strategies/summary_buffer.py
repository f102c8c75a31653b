"""Recent turns word for word. Those that overflow the limit go into a summary."""

from memories.context import Context
from memories.conversation import Turn
from memories.strategies.shared.declaration import Guide, token_limit
from memories.strategies.shared.running_summary import PromptedSummary


class SummaryBuffer(PromptedSummary):
    name = "summary_buffer"
    guide = Guide(
        title="Summary + recent",
        group="Shorten them",
        how="Keeps recent turns and summarizes the overflow.",
        good="Exact about the present, with the gist of the past.",
        bad="Old details compete for the summary's room.",
        use="A sound default for long chats under a fixed budget.",
        langchain="ConversationSummaryBufferMemory",
        today="Compaction: SummarizationMiddleware, by tokens",
    )
    max_tokens: int = token_limit(200)

    def save(self, turn: Turn) -> None:
        super().save(turn)
        if self.size(self.unfolded) > self.max_tokens:
            summary_room = self.max_tokens // 2
            staying = self.unfolded.newest_within(self.max_tokens - summary_room)
            self.fold(len(self.unfolded) - len(staying), summary_room)

    def recall(self, query: str) -> Context:
        return self.with_summary(self.unfolded)
