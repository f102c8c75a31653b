"""Progress on standard error: a bar in a terminal, and a line now and then anywhere else."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from rich.console import Console
from rich.progress import Progress

from memories.phrases import say

LINE_EVERY_SECONDS = 3


@contextmanager
def progress_bar(total: int, language: str = "en") -> Iterator[Callable[[], None]]:
    if sys.stderr.isatty():
        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("", total=total)
            yield lambda: bar.advance(task)
        return

    counter, last_line = count(1), time.monotonic()

    def advance() -> None:
        nonlocal last_line
        done = next(counter)
        if time.monotonic() - last_line > LINE_EVERY_SECONDS:
            last_line = time.monotonic()
            print(
                say("{share} done", share=f"{done / total:.0%}").render(language), file=sys.stderr
            )

    yield advance


@contextmanager
def download_bar(language: str = "en") -> Iterator[Callable[[float], None]]:
    """A bar that is told the share that has arrived, from 0 to 1."""
    with progress_bar(100, language) as advance:
        shown = 0

        def show(share: float) -> None:
            nonlocal shown
            while shown < int(100 * share):
                shown += 1
                advance()

        yield show
