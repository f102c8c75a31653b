"""Everything that this package raises on purpose.

PlaygroundError
├── SpecError       a memory's name or settings
├── FormatError     a file or pasted text that cannot be read
├── LimitError      input past a stated limit
├── ModelError      a tokenizer, embedder or chat model
│   ├── KeyRefusedError    an endpoint that does not accept the key
│   └── UnavailableError   a local model that cannot run at all
│       └── QuotaError     because the visitor has no GPU time left
├── StoppedError    a model call that was stopped on purpose
└── StoreError      the place where conversations are saved
    └── ConflictError   someone else wrote first
"""

import traceback
from pathlib import Path
from typing import Self

from memories.phrases import Phrase, say


class PlaygroundError(Exception):
    def __init__(self, template: str, /, **values: object) -> None:
        self.phrase = say(template, **values)
        super().__init__(str(self.phrase))

    @classmethod
    def of(cls, phrase: Phrase) -> Self:
        """The error for a message that was stored, or sent by another process."""
        return cls(phrase.template, **dict(phrase.values))


class SpecError(PlaygroundError):
    pass


class FormatError(PlaygroundError):
    pass


class LimitError(PlaygroundError):
    pass


class ModelError(PlaygroundError):
    pass


class KeyRefusedError(ModelError):
    pass


class UnavailableError(ModelError):
    pass


class QuotaError(UnavailableError):
    pass


class StoppedError(PlaygroundError):
    def __init__(self) -> None:
        super().__init__("Stopped.")


class StoreError(PlaygroundError):
    pass


class ConflictError(StoreError):
    def __init__(self) -> None:
        super().__init__("This conversation was changed somewhere else.")


def describe(error: BaseException) -> Phrase:
    """An error in a learner's code, with the line of theirs that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    package = Path(__file__).parent
    theirs = [frame for frame in frames if package not in Path(frame.filename).parents] or frames
    return say(
        "line {line} raised {kind}: {why}",
        line=getattr(error, "lineno", None) or theirs[-1].lineno,
        kind=type(error).__name__,
        why=str(error)[:200],
    )
