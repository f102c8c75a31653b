"""Which of a transcript's labels are speakers. Any other "Note:" is part of a message."""

from collections import Counter
from dataclasses import dataclass, field

from memories.errors import FormatError
from memories.formats.parsed_chat import ROLES, folded

# Everyday words, which name the two sides only when both are there.
_PAIRS = [
    ("q", "a"),
    ("prompt", "response"),
    ("instruction", "response"),
    ("question", "answer"),
    ("提问", "回答"),
    ("问题", "回答"),
]
_ALWAYS = ("user", "assistant", "human", "ai", "用户", "助手")
_NOT_NAMES = (
    "note ps p.s. tip edit update example warning address phone email 注 注意 备注 地址 电话"
)


@dataclass(slots=True)
class Line:
    number: int
    text: str
    label: str = ""
    words: str = ""
    certain: bool = False  # nothing but a speaker is marked like this
    notice: bool = False  # written by the messenger itself
    key: str = field(init=False)

    def __post_init__(self) -> None:
        self.key = self.label and folded(self.label)


def is_a_name(key: str) -> bool:
    return key not in ROLES and not any(key in pair for pair in _PAIRS)


def by_role(lines: list[Line]) -> dict[str, str]:
    """The role of each label that names one, if both sides are there."""
    counts = Counter(line.key for line in lines if line.label)
    roles = _named_roles(counts)
    if len(set(roles.values())) == 2:
        return roles
    pair = next((pair for pair in _PAIRS if all(key in counts for key in pair)), ())
    return dict(zip(pair, ("user", "assistant"), strict=False))


def sides(lines: list[Line]) -> dict[str, str]:
    """The role of each speaker, or nothing if these are plain lines."""
    filled = [line for line in lines if line.text.strip()]
    counts = Counter(line.key for line in filled if line.label)
    opening = filled[0].key if filled else ""
    system = {opening: "system"} if ROLES.get(opening) == "system" else {}
    roles = by_role(lines) or _named_roles(counts) or ({"q": "user"} if "q" in counts else {})
    certain = dict.fromkeys(line.key for line in filled if line.certain)
    people = [key for key in certain if key not in roles | system]
    if len(set(roles.values())) < 2 and len(certain) < 2:
        people = _people(filled, counts, roles, system) or people
    if not people and "user" not in roles.values():
        return {}

    for key in people:
        if ROLES.get(key) in ("user", "assistant", "system"):
            roles[key] = ROLES[key]
        else:
            roles[key] = "assistant" if "user" in roles.values() else "user"
    return roles | system


def _named_roles(counts: Counter[str]) -> dict[str, str]:
    roles: dict[str, str] = {}
    for role in ("user", "assistant"):
        if keys := [key for key in counts if ROLES.get(key) == role]:
            # "Model: X200" inside a message is no speaker once the assistant has a label.
            main = max(keys, key=lambda key: (key in ("user", "assistant"), counts[key]))
            roles |= {key: role for key in keys if key == main or key in _ALWAYS}
    return roles


def _people(
    filled: list[Line], counts: Counter[str], roles: dict[str, str], system: dict[str, str]
) -> list[str]:
    """The names that speak, in the order in which they first do."""
    taken = {*roles, *system, *_NOT_NAMES.split()}
    others = [key for key, _ in counts.most_common() if key not in taken]
    pair = [*list(roles)[:1], *others][:2]
    recurring = all(counts[key] > 1 for key in pair)
    labelled = sum(counts[key] for key in pair) * 2 > len(filled)
    if len(pair) < 2 or not (filled[0].key in pair or recurring or labelled):
        return []
    if all(line.label for line in filled):  # one line to a message, so each label is a speaker
        return [key for key in counts if key not in taken]
    if third := next((key for key in others if key not in pair and counts[key] > 1), None):
        line = next(line for line in filled if line.key == third)
        raise FormatError(
            "Line {line}: “{name}” is a third speaker. A conversation has two sides.",
            line=line.number,
            name=line.label,
        )
    return [key for key in counts if key in pair and key not in roles]


def could_speak(line: Line) -> bool:
    return bool(line.label) and line.key not in ("model", *_NOT_NAMES.split())
