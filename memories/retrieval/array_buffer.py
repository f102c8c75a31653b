"""A NumPy array that can be appended to in constant time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class ArrayBuffer:
    def __init__(self) -> None:
        self._array: NDArray[Any] = np.empty(0)
        self._size = 0

    def extend(self, rows: NDArray[Any]) -> None:
        size = self._size + len(rows)
        if size > len(self._array):
            larger = np.empty((2 * size, *rows.shape[1:]), rows.dtype)
            if self._size:
                larger[: self._size] = self.rows
            self._array = larger
        self._array[self._size : size] = rows
        self._size = size

    @property
    def rows(self) -> NDArray[Any]:
        return self._array[: self._size]
