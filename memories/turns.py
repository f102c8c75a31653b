"""A run of saved turns that can be sliced and measured without being copied.

A buffer's context holds every turn so far. Copying that at each turn would make a replay
quadratic, so a slice is only a view on a list that never changes except by growing.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import cast, overload

from memories.conversation import Turn, common_start


class Turns(Sequence[Turn]):
    """Turns in the order they were said."""

    __slots__ = ("_list", "_start", "_stop", "_swapped", "_totals")

    def __init__(self, turns: Iterable[Turn] = ()) -> None:
        self._list: list[Turn] = []
        self._totals = [0]  # _totals[i] is the size of the first i turns
        self._start = self._stop = 0
        self._swapped: dict[int, Turn] = {}  # by position: the few that this view has otherwise
        for turn in turns:
            self.append(turn)

    @classmethod
    def of(cls, turns: Iterable[Turn]) -> "Turns":
        """Any saved turns, once each and in order."""
        if isinstance(turns, Turns):
            return turns[:]
        by_number = {turn.number: turn for turn in turns}
        return cls(by_number[number] for number in sorted(by_number))

    def append(self, turn: Turn) -> None:
        if self._stop < len(self._list):  # what follows is another view's, so part from it
            self._list, self._totals = self._list[: self._stop], self._totals[: self._stop + 1]
        self._list.append(turn)
        self._totals.append(self._totals[-1] + turn.tokens)
        self._stop += 1

    def with_versions(self, turns: Iterable[Turn]) -> "Turns":
        """The same run, with these in place of the turns of the same numbers."""
        view = self[:]
        view._swapped |= {self._position(turn.number): turn for turn in turns}
        return view

    @property
    def tokens(self) -> int:
        tokens = self._totals[self._stop] - self._totals[self._start]
        for position, turn in self._swapped.items():
            tokens += turn.tokens - self._list[position].tokens
        return tokens

    def last(self, count: int) -> "Turns":
        # Unlike turns[-count:], this is right when count is 0.
        return self[max(len(self) - count, 0) :]

    def newest_within(self, max_tokens: int | None) -> "Turns":
        """The longest unbroken run of whole turns that ends with the latest one and fits."""
        if max_tokens is None:
            return self[:]
        if self._swapped:
            starts = range(len(self))
            return self[bisect_left(starts, True, key=lambda at: self[at:].tokens <= max_tokens) :]
        floor = self._totals[self._stop] - max_tokens
        return self[bisect_left(self._totals, floor, self._start, self._stop) - self._start :]

    def since(self, number: int) -> "Turns":
        return self[self._position(number) - self._start :]

    def get(self, number: int) -> Turn | None:
        position = self._position(number)
        if position == self._stop or self._list[position].number != number:
            return None
        return self._swapped.get(position) or self._list[position]

    def has(self, number: int) -> bool:
        return self.get(number) is not None

    def common_start(self, other: "Turns") -> int:
        """How many turns the two have in common before they first differ."""
        if self._list is other._list and self._start == other._start:
            differing = (turn.number for turn in self.other_versions(other))
            end = min(self._stop, other._stop, *map(self._position, differing))
            return end - self._start
        if not (self and other and self[0] == other[0]):
            return 0
        return common_start(list(self), list(other))

    def other_versions(self, other: "Turns") -> list[Turn]:
        """Those of these turns that the other run has too, but in other words."""
        own: Iterable[Turn | None] = self
        if self._list is other._list:
            own = (self.get(self._list[at].number) for at in {*self._swapped, *other._swapped})
        return [turn for turn in own if turn and other.get(turn.number) not in (None, turn)]

    def differences(self, other: "Turns") -> list[int]:
        """The numbers of the turns that only one of the two holds."""
        if self._list is other._list and max(self._start, other._start) <= min(
            self._stop, other._stop
        ):
            starts, stops = sorted([self._start, other._start]), sorted([self._stop, other._stop])
            edges = self._list[starts[0] : starts[1]] + self._list[stops[0] : stops[1]]
            return [turn.number for turn in edges]
        return sorted({turn.number for turn in self} ^ {turn.number for turn in other})

    def _position(self, number: int) -> int:
        return bisect_left(self._list, number, self._start, self._stop, key=attrgetter("number"))

    def __len__(self) -> int:
        return self._stop - self._start

    def __iter__(self) -> Iterator[Turn]:
        turns = self._list[self._start : self._stop]
        for position, turn in self._swapped.items():
            turns[position - self._start] = turn
        return iter(turns)

    def __add__(self, other: Iterable[Turn]) -> list[Turn]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Turn]) -> list[Turn]:
        return [*other, *self]

    def __repr__(self) -> str:
        return f"Turns({list(self)})"

    @overload
    def __getitem__(self, index: int) -> Turn: ...
    @overload
    def __getitem__(self, index: slice) -> "Turns": ...
    def __getitem__(self, index: int | slice) -> "Turn | Turns":
        positions = range(self._start, self._stop)[index]
        if isinstance(positions, int):
            return self._swapped.get(positions) or self._list[positions]
        if positions.step != 1:
            # turns[::-1] is no run of turns in the order they were said, so it is a plain list.
            return cast(Turns, list(self)[index])
        view = Turns.__new__(Turns)
        view._list, view._totals = self._list, self._totals
        view._start, view._stop = positions.start, max(positions.start, positions.stop)
        view._swapped = {at: turn for at, turn in self._swapped.items() if at in positions}
        return view
