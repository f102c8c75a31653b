"""A running summary in place of the conversation. Turns not yet summarized stay word for word."""

from memories.context import Context
from memories.conversation import Turn
from memories.strategies.shared.declaration import Guide, setting, token_limit
from memories.strategies.shared.running_summary import PromptedSummary


class Summary(PromptedSummary):
    name = "summary"
    guide = Guide(
        title="Summary only",
        group="Shorten them",
        how="Sends a running summary, rewritten as turns arrive.",
        good="Stays small however long the chat runs.",
        bad="Loses wording and detail, and each rewrite is a model call.",
        use="Long conversations where the gist is enough.",
        langchain="ConversationSummaryMemory",
        today="Compaction",
    )
    max_tokens: int = token_limit(120)
    every: int = setting(1, "Summarize once in this many turns", least=1, most=1000)
    after: int = setting(0, "Stay a plain buffer for this many turns", least=0, most=10_000)

    def save(self, turn: Turn) -> None:
        super().save(turn)
        due = len(self.turns) > self.after and len(self.unfolded) >= self.every
        if due or self.size(self.unfolded) > self.max_tokens:
            # A batch needs room to gather beside the summary.
            room = self.max_tokens if self.every == 1 else self.max_tokens // 2
            self.fold(len(self.unfolded), room)

    def recall(self, query: str) -> Context:
        return self.with_summary(self.unfolded)
