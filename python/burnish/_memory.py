"""Memory for large results, which is used again once nothing refers to it.

The system clears each new page, and that takes half as long as a GPU needs to draw the views that fill it.
"""

import math
import weakref

import numpy as np

from ._pictures import Picture
from ._types import Array

_LEAST_BYTES = 32 << 20  # The C library keeps smaller blocks by itself.
_MOST_SPARE_BYTES = 1 << 30


class ArrayPool:
    """One thread at a time takes arrays, and any thread may drop them."""

    def __init__(self) -> None:
        self._spare: list[Array] = []

    def take(self, shape: tuple[int, ...], dtype: str) -> Picture:
        size = math.prod(shape) * np.dtype(dtype).itemsize
        if not _LEAST_BYTES <= size <= _MOST_SPARE_BYTES:
            return Picture(shape, dtype)
        return np.asarray(_Loan(self, self._block_of(size))).view(dtype).reshape(shape).view(Picture)

    def _block_of(self, size: int) -> Array:
        for index, block in enumerate(self._spare):
            if len(block) == size:
                return self._spare.pop(index)
        self._spare.clear()  # The caller has gone on to other sizes.
        return np.empty(size, np.uint8)

    def keep(self, block: Array) -> None:
        if sum(map(len, self._spare)) + len(block) <= _MOST_SPARE_BYTES:
            self._spare.append(block)


class _Loan:
    """The base of an array, and so of each slice and tensor that shares its memory. It ends with the last of them."""

    def __init__(self, pool: ArrayPool, block: Array) -> None:
        self.__array_interface__ = block.__array_interface__
        self._pool = weakref.ref(pool)
        self._block = block

    def __del__(self) -> None:
        if pool := self._pool():
            pool.keep(self._block)
