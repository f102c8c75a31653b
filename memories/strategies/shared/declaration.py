"""How a strategy declares itself: its name, its guide and its settings.

Its controls on the page, its spec string, its validation and its row in the docs all come from that.
"""

import inspect
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, cast, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic.fields import FieldInfo

from memories.errors import SpecError
from memories.phrases import say

if TYPE_CHECKING:
    from memories.strategies.base import Memory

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
    langchain: str = ""  # its classic name
    today: str = ""  # what the same idea is called now
    title: str = ""  # a plain name, which can show a setting: "Last {k} turns"
    group: str = "Your own"  # its heading in the list of memories


class Declared:
    """Collects a subclass's settings into a pydantic model, and registers it if it has a name."""

    name: ClassVar[str]
    guide: ClassVar[Guide]
    Settings: ClassVar[type[BaseModel]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls)
        declared = [name for name in hints if isinstance(getattr(cls, name, None), FieldInfo)]
        own = list(inspect.get_annotations(cls))  # its own settings come first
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
            REGISTRY[cls.name] = cast("type[Memory]", cls)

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
