"""The keys and values of earlier prompts, so that a turn computes only what is new in it."""

from collections.abc import Sequence

from cachetools import LRUCache

from memories.conversation import common_start
from memories.models.local.attention import KeyValues

ENTRIES_EACH = 16  # a sliding window leaves a new one at every turn, and never comes back for it
SUPERSEDED = 0.9  # an entry goes when a newer one holds this share of it


class PrefixCache:
    def __init__(self, most_bytes: int) -> None:
        self._entries: LRUCache[tuple[str, tuple[int, ...]], KeyValues] = LRUCache(
            most_bytes, lambda entry: entry.bytes
        )

    @property
    def bytes(self) -> float:
        return self._entries.currsize

    def restore(self, visitor: str, tokens: Sequence[int], into: KeyValues) -> None:
        shared = self._shared(visitor, tokens)
        if any(shared.values()):
            best = max(shared, key=shared.__getitem__)
            into.start_from(self._entries[visitor, best], shared[best])

    def keep(self, visitor: str, tokens: Sequence[int], computed: KeyValues) -> None:
        if not 0 < computed.bytes <= self._entries.maxsize:
            return
        tokens = tuple(tokens[: computed.length])
        newest_first = reversed(self._shared(visitor, tokens).items())
        for age, (earlier, length) in enumerate(newest_first, 1):
            if length >= SUPERSEDED * len(earlier) or age >= ENTRIES_EACH:
                del self._entries[visitor, earlier]
        self._entries[visitor, tokens] = computed

    def clear(self) -> None:
        self._entries.clear()

    def _shared(self, visitor: str, tokens: Sequence[int]) -> dict[tuple[int, ...], int]:
        """Only the visitor's own: a hit on another's would show in the count of cached tokens."""
        own = (earlier for owner, earlier in self._entries if owner == visitor)
        return {earlier: common_start(earlier, tokens) for earlier in own}
