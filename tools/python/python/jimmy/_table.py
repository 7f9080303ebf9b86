"""The table of Jimmy numbers, the same file that the programs make and read."""

import os
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import whole, whole_array


def generate(path: str | os.PathLike[str], limit: SupportsIndex = 2 * 10**9) -> None:
    """Sieve the Jimmy numbers up to limit, at most 10**12, into a file of a byte for 30 numbers.

    An old file is replaced atomically, and stays as it was if this fails or is interrupted.
    """
    _native.generate(path, whole("limit", limit))


class Table:
    """A memory-mapped table. Past its limit, or once its file is changed, the live test answers."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._table = _native.Table(path)
        self._path = os.path.abspath(path)

    @property
    def limit(self) -> int:
        """The last number that it covers."""
        return self._table.limit

    def __contains__(self, n: SupportsIndex) -> bool:
        return self._table.contains(whole("n", n))

    def contains(self, values: ArrayLike) -> NDArray[np.bool_]:
        """Whether each of the integers is a Jimmy number, in an array of their shape."""
        numbers = whole_array(values)
        return self._table.contains_each(numbers.ravel()).reshape(numbers.shape)

    def __reduce__(self) -> tuple[type["Table"], tuple[str]]:
        """Another process maps the same file."""
        return type(self), (self._path,)

    def __repr__(self) -> str:
        return f"jimmy.Table({self._path!r})"
