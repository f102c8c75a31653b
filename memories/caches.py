"""Emptying the process-wide caches that hold users' text.

The package keeps one convention: `lru_cache(maxsize=…)` is for results that depend on what users
wrote, and the unbounded `cache` is for models and bundled data, which stay.
"""

import re
import sys
from collections.abc import Iterator
from typing import Any

from memories.models.tokenizer import forget_counts


def forget_texts() -> None:
    """Call it once a chat has been dropped or masked, and its lanes have stopped playing."""
    for function in _bounded_caches():
        function.cache_clear()
    forget_counts()
    re.purge()  # some patterns are made from a fact's answer or a lane's words


def _bounded_caches() -> Iterator[Any]:
    for name, module in sys.modules.copy().items():
        if name.partition(".")[0] != "memories":
            continue
        members = list(vars(module).values())
        for own_class in [m for m in members if isinstance(m, type) and m.__module__ == name]:
            members += [getattr(m, "__func__", m) for m in list(vars(own_class).values())]
        for member in members:
            if hasattr(type(member), "cache_info") and member.cache_info().maxsize is not None:
                yield member
