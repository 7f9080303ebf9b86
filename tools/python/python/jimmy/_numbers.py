"""The questions that need no table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import LARGEST, whole, wholes

Kind = Literal["fermat", "euler-jacobi", "strong", "carmichael"]
Reason = Literal["one", "prime", "pseudoprime", "even", "residue"]


@dataclass(frozen=True)
class Explanation:
    """A verdict and what lies behind it."""

    n: int
    is_jimmy: bool
    reason: Reason
    kinds: list[Kind]
    """The tests that a pseudoprime passes to base 2."""
    residue: int | None
    """2**(n - 1) % n, where that is the reason."""
    factors: list[int]
    order: int
    """How many shuffles first restore the deck."""


def is_jimmy(n: SupportsIndex) -> bool:
    """Whether n - 1 shuffles restore a deck of n cards, by the live test."""
    return _native.is_jimmy(whole("n", n))


def explain(n: SupportsIndex) -> Explanation:
    """Why n is or is not a Jimmy number."""
    n = whole("n", n)
    return Explanation(n, *_native.explain(n))


def pseudoprimes(
    start: SupportsIndex,
    stop: SupportsIndex,
    bases: Iterable[SupportsIndex] = (2,),
    kind: Kind = "fermat",
) -> NDArray[np.uint64]:
    """The composites from start to stop, inclusive, that pass the test to every base, ascending."""
    start, stop = whole("start", start), whole("stop", stop)
    if start > stop:
        raise ValueError(f"start, {start}, is past stop, {stop}")
    return _native.pseudoprimes(start, stop, wholes("a base", bases), kind)


def witness(bases: Iterable[SupportsIndex], stop: SupportsIndex = LARGEST) -> int | None:
    """The least composite that Miller-Rabin with these bases calls prime; None if none to stop."""
    return _native.witness(wholes("a base", bases), whole("stop", stop))
