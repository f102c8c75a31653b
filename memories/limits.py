"""How much input is accepted. Each limit lies well above what people bring."""

from memories.errors import LimitError
from memories.phrases import Phrase

FILE_BYTES = 200_000_000
UNPACKED_BYTES = 500_000_000
ARCHIVED_FILES = 5_000
NESTING = 100
ALIASED_CHARACTERS = 1_000_000
YAML_VALUES = 3_000_000
LINES = 1_000_000  # of a table or a transcript
CONVERSATIONS = 200_000
TURNS = 20_000
MESSAGE_CHARACTERS = 200_000
TOOL_CALLS = 1_000
FACTS = 500
LANES = 8
PIECES = 1_000_000  # in one lane; a search with a huge k would otherwise fill the machine
SPEC_CHARACTERS = 4_000


def check(amount: int, limit: int, what: Phrase) -> None:
    if amount > limit:
        raise LimitError(
            "{what}: {amount} is over the limit of {limit}.",
            what=what,
            amount=f"{amount:,}",
            limit=f"{limit:,}",
        )
