"""Lanes, replay, verdicts on facts and needs, scores and the sweep."""

from memories.comparison.assistant import Assistant
from memories.comparison.comparison import Comparison

__all__ = ["Assistant", "Comparison"]
