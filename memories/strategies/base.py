"""What every memory strategy has in common.

A strategy declares its settings, and answers `recall(query)` with the context for the next
prompt. Its controls on the page, its spec string, its validation and its row in the docs all
come from that declaration.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic.fields import FieldInfo

from memories.context import Context, Piece
from memories.conversation import Turn
from memories.errors import SpecError
from memories.models.model_set import ModelSet
from memories.phrases import Phrase, say
from memories.turns import Turns

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings
    from langchain_core.language_models import BaseChatModel

REGISTRY: dict[str, type["Memory"]] = {}


def setting(
    default: Any,
    about: str,
    *,
    least: float | None = None,
    most: float | None = None,
    control: str = "",
) -> Any:
    """Declare a setting. Its type picks its control on the page, unless `control` names one."""
    return Field(
        default, description=about, ge=least, le=most, json_schema_extra={"control": control}
    )


def token_limit(default: int | None) -> Any:
    return setting(default, "Most tokens that the memory may add", least=0, most=1_000_000)


@dataclass(frozen=True)
class Guide:
    """What the page and the docs say about a strategy."""

    how: str
    good: str = ""
    bad: str = ""
    use: str = ""
    langchain: str = ""


class Memory:
    """A rule for what to put in the next prompt. Naming a subclass registers it."""

    name: ClassVar[str]
    guide: ClassVar[Guide]
    Settings: ClassVar[type[BaseModel]]
    searches = False  # whether it needs the embedder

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
        tokens = self.models.counter.turn(turn)
        self.turns.append(replace(turn, number=len(self.turns) + 1, tokens=tokens))

    def recall(self, query: str) -> Context:
        """The context for a prompt that asks `query`. Looking never changes the memory."""
        raise NotImplementedError

    def keep(self, turns: Iterable[Turn] = (), pieces: Iterable[Piece] = ()) -> Context:
        """A context of these turns and pieces, held to `max_tokens`."""
        return Context.build(self.models.counter, turns, pieces, self.max_tokens)

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        """Why a saved turn is not in `recall(query)`, in the strategy's own terms."""
        return say("turn {turn} is not among the turns that this memory sends", turn=turn.number)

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

    def prepare(self, upcoming: Sequence[Turn]) -> None:
        """A chance to do slow work in bulk before a replay goes through these turns."""

    def add_notes(self, notes: str) -> None:
        """Reference text. Only memories that search have a use for it."""

    def tick(self, turn: Turn) -> None:
        """Called as a turn begins, before `recall`, for memories that watch the clock."""

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls)
        declared = [name for name in hints if isinstance(getattr(cls, name, None), FieldInfo)]
        own = list(vars(cls).get("__annotations__", {}))  # its own settings come first
        declared.sort(key=lambda name: own.index(name) if name in own else len(own))
        fields: dict[str, Any] = {name: (hints[name], getattr(cls, name)) for name in declared}
        config = ConfigDict(extra="forbid", allow_inf_nan=False)
        cls.Settings = create_model("Settings", __config__=config, **fields)
        if "name" in vars(cls):
            taken = REGISTRY.get(cls.name)
            if taken and taken.__module__.startswith("memories."):
                raise SpecError("There is already a memory named {name}.", name=cls.name)
            if "guide" not in vars(cls):
                cls.guide = Guide(" ".join((cls.__doc__ or "").split()))
            REGISTRY[cls.name] = cls

    @classmethod
    def checked(cls, settings: dict[str, Any]) -> dict[str, Any]:
        try:
            return dict(cls.Settings(**settings))
        except ValidationError as error:
            raise cls._refusal(error.errors()[0]) from None

    @classmethod
    def _refusal(cls, problem: Any) -> SpecError:
        key, fields = str(problem["loc"][0]), cls.Settings.model_fields
        if key not in fields:
            return SpecError(
                "{name} has no setting {key}. Its settings: {known}.",
                name=cls.name,
                key=key,
                known=", ".join(fields) or say("none"),
            )
        bounds = problem.get("ctx", {})
        wanted = {
            "greater_than_equal": say("at least {bound}", bound=bounds.get("ge")),
            "less_than_equal": say("at most {bound}", bound=bounds.get("le")),
            "literal_error": bounds.get("expected"),
            "int": say("a whole number"),
            "float": say("a number"),
            "finite": say("a number"),
            "bool": say("true or false"),
            "tuple": say("a list"),
        }
        kind = next((kind for kind in wanted if problem["type"].startswith(kind)), "")
        return SpecError(
            "In {name}, {key} must be {wanted}, not {value}.",
            name=cls.name,
            key=key,
            wanted=wanted.get(kind, say("text")),
            value=repr(problem["input"])[:80],
        )
