"""The built-in profile writer: it stands in for a model by matching what users say of themselves."""

from memories.language.statements import NAME_KEYS, statements
from memories.language.words import speaker
from memories.models.counter import Counter
from memories.models.rewrite import Rewrite


def update_profile(rewrite: Rewrite, counter: Counter) -> str:
    rows = {
        key: value for key, _, value in (r.partition(": ") for r in rewrite.previous.splitlines())
    }
    for turn in rewrite.turns:
        for statement in statements(turn.query):
            key = f"{speaker(turn.user)} {statement.key}".strip()
            old = rows.pop(key, "").split("; ")  # a row that changes moves to the end
            others = [value for value in old if value and value != statement.value]
            rows[key] = "; ".join([*(others[-4:] if statement.adds else []), statement.value])

    lines = {key: f"{key}: {value}" for key, value in rows.items()}
    room = rewrite.max_tokens
    # With too little room, the rows that changed longest ago go first, but not the name.
    newest_first = list(rows)[::-1]
    for key in sorted(newest_first, key=lambda key: key not in NAME_KEYS):
        if (cost := counter.line(lines[key])) <= room:
            room -= cost
        else:
            del lines[key]
    return "\n".join(lines.values())
