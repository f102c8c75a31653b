"""Everything that this package raises on purpose.

PlaygroundError
├── SpecError       a memory's name or settings
├── FormatError     a file or pasted text that cannot be read
├── LimitError      input past a stated limit
├── ModelError      a tokenizer, embedder or chat model
├── StoppedError    a model call that was stopped on purpose
└── StoreError      the place where conversations are saved
    └── ConflictError   someone else wrote first
"""

from memories.phrases import say


class PlaygroundError(Exception):
    def __init__(self, template: str, /, **values: object) -> None:
        self.phrase = say(template, **values)
        super().__init__(str(self.phrase))


class SpecError(PlaygroundError):
    pass


class FormatError(PlaygroundError):
    pass


class LimitError(PlaygroundError):
    pass


class ModelError(PlaygroundError):
    pass


class StoppedError(PlaygroundError):
    def __init__(self) -> None:
        super().__init__("Stopped.")


class StoreError(PlaygroundError):
    pass


class ConflictError(StoreError):
    def __init__(self) -> None:
        super().__init__("This conversation was changed somewhere else.")
