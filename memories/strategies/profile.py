"""A table of facts about the user. A new value replaces the old; the conversation is not kept."""

from memories.context import Context
from memories.conversation import Turn
from memories.phrases import Phrase, say
from memories.prompt_wording import PROFILE_INSTRUCTIONS
from memories.strategies.shared.declaration import Guide, token_limit
from memories.strategies.shared.running_summary import RunningSummary


class Profile(RunningSummary):
    name = "profile"
    guide = Guide(
        title="User profile",
        group="Shorten them",
        how="Keeps a table of facts about the user, and replaces values that change.",
        good="Tiny, and holds the current value.",
        bad="Knows nothing else, not even the previous turn.",
        use="Personal assistants, beside a window.",
        langchain="ConversationEntityMemory",
        today="A profile, or memory block",
    )
    kind = "profile"
    max_tokens: int = token_limit(120)

    @property
    def instructions(self) -> str:
        return PROFILE_INSTRUCTIONS

    def save(self, turn: Turn) -> None:
        super().save(turn)
        self.fold(len(self.unfolded), self.max_tokens)

    def recall(self, query: str) -> Context:
        return self.with_summary(self.unfolded)

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        if turn.number > self.folded:
            return super().why_absent(turn, query)
        return say("the profile took no row for it from turn {turn}", turn=turn.number)
