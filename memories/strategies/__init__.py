"""The strategies. They register as they are imported, the classic ones first."""

# isort: off
from memories.strategies.base import REGISTRY, Guide, Memory, setting
from memories.strategies.none import NoMemory
from memories.strategies.buffer import Buffer
from memories.strategies.token_buffer import TokenBuffer
from memories.strategies.window import Window
from memories.strategies.summary import Summary
from memories.strategies.summary_buffer import SummaryBuffer
from memories.strategies.summary_window import SummaryWindow
from memories.strategies.vector import Vector
from memories.strategies.spec import create

__all__ = [
    "REGISTRY",
    "Buffer",
    "Guide",
    "Memory",
    "NoMemory",
    "Summary",
    "SummaryBuffer",
    "SummaryWindow",
    "TokenBuffer",
    "Vector",
    "Window",
    "create",
    "setting",
]
