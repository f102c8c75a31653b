"""Undo and redo. It lives in the server's memory alone, so what was deleted is not stored."""

from collections.abc import Callable

from memories.ui.session_state import Work

MOST_STEPS = 100
MOST_CHATS = 5  # each can be large


class UndoHistory:
    def __init__(self) -> None:
        self.past: list[Work] = []
        self.future: list[Work] = []

    def record(self, work: Work) -> None:
        """Call it with the work as it was, before a change."""
        self.past, self.future = [*self.past[1 - MOST_STEPS :], work], []
        while len({each.autosave for each in self.past}) > MOST_CHATS:
            del self.past[0]

    def undo(self, current: Work) -> Work | None:
        return _move(self.past, self.future, current)

    def redo(self, current: Work) -> Work | None:
        return _move(self.future, self.past, current)

    def forget(self, is_void: Callable[[Work], bool] = lambda _: True) -> None:
        for steps in (self.past, self.future):
            steps[:] = [work for work in steps if not is_void(work)]


def _move(source: list[Work], target: list[Work], current: Work) -> Work | None:
    if not source:
        return None
    target.append(current)
    return source.pop()
