"""The Jimmy numbers in order, up to 2**64 - 1.

`only` takes a subset. They are read from `table` as far as that goes, and otherwise computed.
"""

from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import inclusive, whole
from ._long_calls import Progress, reporting
from ._table import Table

Only = Literal["primes", "pseudoprimes", "full-period"]

# So wide a range has up to 455 million, which take 3.6 GB.
WIDEST_LIST = 10**10


def _selection(only: Only | None, table: Table | None) -> tuple[str | None, _native.Table | None]:
    return only, None if table is None else _opened(table)


def _opened(table: Table) -> _native.Table:
    if not isinstance(table, Table):
        raise TypeError(f"table must be a jimmy.Table, not {type(table).__name__}")
    return table._table


def numbers(
    start: SupportsIndex,
    stop: SupportsIndex | None = None,
    *,
    only: Only | None = None,
    table: Table | None = None,
    progress: Progress = None,
) -> NDArray[np.uint64]:
    """The Jimmy numbers from start to stop, inclusive, or from 1 to a single number."""
    first, last = inclusive(start, stop)
    if last - first > WIDEST_LIST and only != "pseudoprimes":
        raise ValueError("an array holds a range at most 10**10 wide; take it in parts")
    with reporting(progress) as report:
        return _native.numbers((first, last), _selection(only, table), report)


def count(
    start: SupportsIndex,
    stop: SupportsIndex | None = None,
    *,
    only: Only | None = None,
    table: Table | None = None,
    progress: Progress = None,
) -> int:
    """How many Jimmy numbers there are from start to stop, or from 1 to a single number."""
    with reporting(progress) as report:
        return _native.count(inclusive(start, stop), _selection(only, table), report)


def next(n: SupportsIndex, *, only: Only | None = None, table: Table | None = None) -> int | None:
    """The least Jimmy number above n; None if 64 bits hold none."""
    return _native.neighbour(whole("n", n), True, _selection(only, table))


def prev(n: SupportsIndex, *, only: Only | None = None, table: Table | None = None) -> int | None:
    """The greatest Jimmy number below n; None if there is none."""
    return _native.neighbour(whole("n", n), False, _selection(only, table))


def nth(index: SupportsIndex, *, only: Only | None = None, table: Table | None = None) -> int:
    """The Jimmy number at index, counted from 1. It must be in the table, by default `Table()`."""
    return _native.nth(whole("index", index), only, _opened(Table() if table is None else table))
