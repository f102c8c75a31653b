"""A record that an earlier result gave whole, as its id and the fields that have changed."""

import re
from collections.abc import Sequence

from memories.conversation import ToolCall
from memories.digests.cells import fits_cell, key, rest_of_line
from memories.digests.content import shorten_value
from memories.digests.parsing import Record, parse_record

LOOK_BACK = 20  # results, so that a long conversation takes linear time

_ID = re.compile(r"(?:^|_)(?:id|ID)$|[a-z]I[dD]$")


def changes(record: Record, earlier: Sequence[ToolCall]) -> str | None:
    """None unless the latest result that mentions the record's id is that same record."""
    name, value = next(iter(record.items()))
    if not (_ID.search(name) and isinstance(value, str) and fits_cell(value)):
        return None
    results = (call.response for call in reversed(earlier[-LOOK_BACK:]))
    before = parse_record(next((result for result in results if value in result), ""))
    if before.get(name) != value or not before.keys() <= record.keys():
        return None
    opening = f"{key(name)} {rest_of_line(value)} as last seen"
    # A change stays even if it repeats an argument, or it would seem not to have been made.
    changed = {field: item for field, item in record.items() if before.get(field) != item}
    return f"{opening}, except:\n{shorten_value(changed, {})}" if changed else opening
