"""The table of Jimmy numbers, the same file that the programs make and read."""

import os
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import StrPath, inclusive, whole, whole_array
from ._long_calls import Progress, reporting


@dataclass(frozen=True)
class Info:
    """A table's format version, its size, and how many numbers it holds."""

    version: int
    bytes: int
    jimmy_numbers: int
    primes: int
    pseudoprimes: int


@dataclass(frozen=True)
class Diff:
    """How a table compares with the live test."""

    compared: int
    jimmy_numbers: int
    """How many of those pass the live test."""
    differences: list[int]
    """The numbers on which the table disagrees."""
    damaged: list[str]
    """The blocks that fail their checksums or counts, in words."""

    @property
    def is_clean(self) -> bool:
        return not self.differences and not self.damaged


def _default_path() -> StrPath:
    path = _native.default_path()
    if path is None:
        raise FileNotFoundError("no cache directory; set JIMMY_TABLE, or give a path")
    return path


def generate(
    path: StrPath | None = None, limit: SupportsIndex = 2 * 10**9, *, progress: Progress = None
) -> None:
    """Sieve the Jimmy numbers up to limit, at most 10**12, into a file of a byte for 30 numbers.

    With no path, it is the programs' table. An old file is replaced atomically, and stays as it
    was if this fails or is interrupted.
    """
    with reporting(progress) as report:
        _native.generate(_default_path() if path is None else path, whole("limit", limit), report)


class Table:
    """A memory-mapped table. Past its limit, or once its file is changed, the live test answers.

    With no path it is the programs' table, which is made if need be: $JIMMY_TABLE, or else
    jimmy/jimmy.table in the user's cache directory.
    """

    def __init__(self, path: StrPath | None = None) -> None:
        if path is None:
            path = _default_path()
            if not os.path.exists(path):
                generate(path)
        self._table = _native.Table(path)
        self._path = os.path.abspath(path)

    @property
    def path(self) -> str:
        """Where its file is."""
        return self._path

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

    def info(self) -> Info:
        """What its header says."""
        return Info(*self._table.info())

    def verify(self, *, progress: Progress = None) -> list[str]:
        """Check every checksum and count. Returns the faults in words, so none if it is sound."""
        with reporting(progress) as report:
            return self._table.verify(report)

    def diff(
        self,
        start: SupportsIndex | None = None,
        stop: SupportsIndex | None = None,
        *,
        progress: Progress = None,
    ) -> Diff:
        """Compare it with the live test: all of it, from 1 to a single number, or a range."""
        if start is None:
            start, stop = 1, self.limit if stop is None else stop
        with reporting(progress) as report:
            return Diff(*self._table.diff(*inclusive(start, stop), report))

    def __reduce__(self) -> tuple[type["Table"], tuple[str]]:
        """Another process maps the same file."""
        return type(self), (self._path,)

    def __repr__(self) -> str:
        return f"jimmy.Table({self._path!r})"
