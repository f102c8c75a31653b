"""Ten times the turns, through the server: time, memory, and bytes sent to the browser."""

import tempfile
import time
from pathlib import Path

from tests.benchmarks import text
from tests.benchmarks.classroom import Visitor, memory_in_use
from tests.benchmarks.page import SIX
from tests.server import Server


def cost(turns):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        visitor, chat = Visitor(server), text.conversation(turns, lanes=SIX)
        visitor.bring_in(text.conversation(30, lanes=SIX))
        before = time.perf_counter(), memory_in_use(server), visitor.bytes
        visitor.bring_in(chat)
        after = time.perf_counter(), memory_in_use(server), visitor.bytes
    return [end - start for start, end in zip(before, after, strict=True)]


def run():
    units = [("time", "s", 1), ("added memory", "MB", 1e6), ("sent", "MB", 1e6)]
    for (name, unit, scale), small, large in zip(units, cost(1000), cost(10_000), strict=True):
        print(
            f"{name}: {small / scale:.1f} {unit} at 1,000 turns, {large / scale:.1f} at 10,000, {large / small:.1f}x"
        )
