"""The strategies. They register as they are imported, the classic ones first."""

# isort: off
from memories.strategies.base import Memory
from memories.strategies.shared.declaration import REGISTRY, Guide, setting
from memories.strategies.none import NoMemory
from memories.strategies.buffer import Buffer
from memories.strategies.token_buffer import TokenBuffer
from memories.strategies.window import Window
from memories.strategies.summary import Summary
from memories.strategies.summary_buffer import SummaryBuffer
from memories.strategies.summary_window import SummaryWindow
from memories.strategies.vector import Vector
from memories.strategies.keyword import Keyword
from memories.strategies.weighted import Weighted
from memories.strategies.priority import Priority
from memories.strategies.expiring import Expiring
from memories.strategies.profile import Profile
from memories.strategies.combined import Combined
from memories.strategies.hybrid import Hybrid
from memories.strategies.clear_tools import ClearTools
from memories.strategies.digest import Digest
from memories.strategies.facts import Facts
from memories.strategies.spec import create

__all__ = [
    "REGISTRY",
    "Buffer",
    "ClearTools",
    "Combined",
    "Digest",
    "Expiring",
    "Facts",
    "Guide",
    "Hybrid",
    "Keyword",
    "Memory",
    "NoMemory",
    "Priority",
    "Profile",
    "Summary",
    "SummaryBuffer",
    "SummaryWindow",
    "TokenBuffer",
    "Vector",
    "Weighted",
    "Window",
    "create",
    "setting",
]
