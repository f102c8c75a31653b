"""Lanes, replay, fact verdicts, scores and the sweep."""

from memories.comparison.assistant import Assistant
from memories.comparison.comparison import Comparison

__all__ = ["Assistant", "Comparison"]
