"""A file of several conversations, kept in a session's memory and nowhere else."""

import pickle
import time
import zlib
from dataclasses import replace
from functools import partial
from typing import Any

from memories import formats
from memories.comparison.chat_masking import masked
from memories.errors import FormatError, PlaygroundError
from memories.formats import Chat, Found, Overview
from memories.phrases import Phrase
from memories.redaction import redact
from memories.ui.lane_runner import paced

OVERVIEW_BYTES = 1_000  # about what a chat takes beside its text


class Upload:
    """Each chat is kept compressed. As objects it would be many times the size of its file, and
    would grow further when played. Nothing is unpickled that was not pickled here."""

    def __init__(self, found: list[Found], redacts: bool) -> None:
        self.redacts = redacts
        self.saved_as: dict[int, str | None] = {}  # the chats that have been opened
        self.chosen: list[int] | None = None  # for the latest run, if it did not take all
        self.last_used = time.monotonic()
        self._packed: dict[int, bytes] = {}
        self.overviews = list(paced(self._pack(*pair) for pair in enumerate(found, 1)))
        self.size = sum(map(len, self._packed.values())) + OVERVIEW_BYTES * len(found)
        self.readable = len(self._packed)

    def read(self, number: int) -> Chat:
        self.last_used = time.monotonic()
        if number not in self._packed:
            known = 1 <= number <= len(self.overviews)
            if problem := known and self.overviews[number - 1].problem:
                raise FormatError.of(problem)
            raise PlaygroundError("That is no longer there.")
        chat: Chat = pickle.loads(zlib.decompress(self._packed[number]))
        return chat

    def masked(self) -> "Upload":
        found = [Found(each.title, partial(self.read, each.number)) for each in self.overviews]
        return Upload(found, redacts=True)

    def listing(self, language: str) -> list[dict[str, Any]]:
        self.last_used = time.monotonic()
        return [
            vars(each)
            | {
                "day": each.day and each.day.isoformat(),
                "problem": each.problem and each.problem.render(language),
            }
            for each in self.overviews
        ]

    def _pack(self, number: int, found: Found) -> Overview:
        title = redact(found.title) if self.redacts else found.title
        try:
            chat = masked(found.read(), self.redacts)
        except PlaygroundError as error:
            problem = _masked_phrase(error.phrase) if self.redacts else error.phrase
            return Overview(number, title, problem=problem)
        self._packed[number] = zlib.compress(pickle.dumps(chat), 1)
        [overview] = formats.overview([Found(title and chat.conversation.title, lambda: chat)])
        return replace(overview, number=number)


def _masked_phrase(phrase: Phrase) -> Phrase:
    """An error can quote the file."""
    values = [(key, redact(v) if isinstance(v, str) else v) for key, v in phrase.values]
    return replace(phrase, values=tuple(values))
