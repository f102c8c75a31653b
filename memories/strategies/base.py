"""What every memory strategy does: `save` each turn, and `recall` the context for the next prompt.

window.py is a whole strategy in a few lines. The methods after `keep` are optional.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from memories.context import Change, Context, Piece
from memories.conversation import Turn
from memories.models.model_set import ModelSet
from memories.phrases import Phrase, say
from memories.strategies.shared.declaration import Declared, token_limit
from memories.turns import Turns

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings
    from langchain_core.language_models import BaseChatModel


class Memory(Declared):
    """A rule for what to put in the next prompt. Naming a subclass registers it."""

    searches = False  # whether it needs the embedder
    shortens_results = False  # whether it sends a tool's result in other words

    max_tokens: int | None = token_limit(None)

    def __init__(
        self,
        *,
        llm: "BaseChatModel | None" = None,
        embeddings: "Embeddings | None" = None,
        models: ModelSet | None = None,
        **settings: Any,
    ) -> None:
        self.models = models or ModelSet.of(llm, embeddings)
        self.settings = self.checked(settings)
        vars(self).update(self.settings)
        self.clear()

    def clear(self) -> None:
        """Forget everything. A strategy with state of its own sets it up here."""
        self.turns = Turns()

    def save(self, turn: Turn) -> None:
        """Take in a finished turn. Afterwards `self.turns[-1]` is that turn, numbered and sized."""
        self.turns.append(self.models.counter.sized(turn, number=len(self.turns) + 1))

    def recall(self, query: str) -> Context:
        """The context for a prompt that asks `query`. Looking never changes the memory."""
        raise NotImplementedError

    def keep(self, turns: Iterable[Turn] = (), pieces: Iterable[Piece] = ()) -> Context:
        """A context of these turns and pieces, held to `max_tokens`."""
        return Context.build(self.models.counter, turns, pieces, self.max_tokens)

    def recall_for(self, turn: Turn) -> Context:
        """The context for the next model call of a turn under way, with its tool calls so far."""
        return self.recall(turn.query).with_calls(self.models.counter, turn.tools, self.max_tokens)

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        """Why a saved turn is not in `recall(query)`, in the strategy's own terms."""
        return say("turn {turn} is not among the turns that this memory sends", turn=turn.number)

    def why_shortened(self) -> Phrase:
        """Why something is missing from a turn that is sent."""
        return say("this memory sends only part of that turn")

    def explain(self, number: int, query: str) -> Phrase:
        turn = self.turns[number - 1]
        return self.too_large(turn) or self.why_absent(turn, query)

    def too_large(self, turn: Turn) -> Phrase | None:
        if self.max_tokens is None or turn.tokens <= self.max_tokens:
            return None
        return say(
            "turn {turn} alone takes {tokens} tokens, more than the limit of {limit}",
            turn=turn.number,
            tokens=turn.tokens,
            limit=self.max_tokens,
        )

    def changes(self) -> Sequence[Change]:
        """What saving the latest turn added, updated or retired. The page shows it as a log."""
        return ()

    def prepare(self, upcoming: Sequence[Turn]) -> None:
        """A chance to do slow work in bulk before a replay goes through these turns."""

    def add_notes(self, notes: str) -> None:
        """Reference text. Only memories that search have a use for it."""

    def tick(self, turn: Turn) -> None:
        """Called as a turn begins, before `recall`, for memories that watch the clock."""
