"""Pseudoprimes, and the primality tests that they break or prove."""

import warnings
from collections.abc import Iterable
from typing import Literal, NamedTuple, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import LARGEST, inclusive, lines, maybe_bases, maybe_whole, whole, wholes
from ._long_calls import Checkpoint, Progress, reporting
from ._numbers import Kind


class _TestArguments(NamedTuple):
    """The arguments that name a test. The native module reads them by these names."""

    kind: str
    bases: list[int] | None
    odd: bool
    even: bool
    factors: int | None


def pseudoprimes(
    start: SupportsIndex,
    stop: SupportsIndex | None = None,
    bases: Iterable[SupportsIndex] | None = None,
    kind: Kind = "fermat",
    *,
    odd: bool = False,
    even: bool = False,
    factors: SupportsIndex | None = None,
    first: SupportsIndex | None = None,
    checkpoint: Checkpoint = None,
    progress: Progress = None,
) -> NDArray[np.uint64]:
    """The composites of the range that pass the test to every base, ascending.

    The range includes both ends. With one number, it is from 1 to that number.

    The default base is 2, but the Lucas, Fibonacci and Frobenius tests have none. If they are given
    bases, a number must also pass Miller-Rabin to those. `odd` and `even` keep only the numbers of
    that parity. `factors=k` keeps only those with k prime factors, repeats included. `first=k`
    finds only the k least.

    A long search saves its progress, and the same call resumes it. `checkpoint` chooses the file,
    and `checkpoint=False` saves nothing.
    """
    test = _TestArguments(kind, maybe_bases(bases), odd, even, maybe_whole("factors", factors))
    with reporting(progress) as report:
        found = _native.pseudoprimes(
            inclusive(start, stop), test, maybe_whole("first", first), checkpoint, report
        )
    return found


def filter(
    values: Iterable[SupportsIndex],
    bases: Iterable[SupportsIndex] | None = None,
    kind: Kind = "fermat",
    *,
    odd: bool = False,
    even: bool = False,
    factors: SupportsIndex | None = None,
) -> list[int]:
    """The values that are composite and pass the test, in their order.

    A value may be up to 2**128 - 1. The other arguments name the test as in `pseudoprimes`.
    It warns if a value passed and was dropped without a proof that it is prime.
    """
    test = _TestArguments(kind, maybe_bases(bases), odd, even, maybe_whole("factors", factors))
    kept, warning = _native.filter(lines(values), test)
    if warning is not None:
        warnings.warn(warning, stacklevel=2)
    return kept


@overload
def witness(
    bases: Iterable[SupportsIndex],
    stop: SupportsIndex = ...,
    *,
    all: Literal[False] = ...,
    checkpoint: Checkpoint = ...,
    progress: Progress = ...,
) -> int | None: ...
@overload
def witness(
    bases: Iterable[SupportsIndex],
    stop: SupportsIndex = ...,
    *,
    all: Literal[True],
    checkpoint: Checkpoint = ...,
    progress: Progress = ...,
) -> list[int]: ...
@overload
def witness(
    bases: Iterable[SupportsIndex],
    stop: SupportsIndex = ...,
    *,
    all: bool,
    checkpoint: Checkpoint = ...,
    progress: Progress = ...,
) -> int | list[int] | None: ...
def witness(
    bases: Iterable[SupportsIndex],
    stop: SupportsIndex = LARGEST,
    *,
    all: bool = False,
    checkpoint: Checkpoint = None,
    progress: Progress = None,
) -> int | list[int] | None:
    """The least odd composite that Miller-Rabin with these bases calls prime.

    The answer is None if there is none up to `stop`. With `all=True`, it is the list of every such
    composite up to `stop`. As in most Miller-Rabin code, a base that n divides is skipped for n.

    A long search saves its progress, and the same call resumes it. `checkpoint` chooses the file,
    and `checkpoint=False` saves nothing.
    """
    with reporting(progress) as report:
        found = _native.witness(
            wholes("a base", bases), whole("stop", stop), all, checkpoint, report
        )
    return found if all else min(found, default=None)
