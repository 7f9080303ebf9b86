"""Hard cases, and judging a function on them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal, SupportsIndex

from . import _native
from ._arguments import lines, maybe_bases, maybe_whole, whole
from ._long_calls import Progress, reporting

Problem = Literal["prime", "jimmy"]

USUAL_SECONDS = 10


@dataclass(frozen=True)
class Failure:
    """One number that went wrong. It prints as the command shows it."""

    fault: Literal["wrong answer", "crash"]
    n: int
    why: str
    """Why the number is hard."""
    family: str
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check found. It is true if the function was right, and prints as the command's."""

    right: bool
    n: int | None
    """The first number that went wrong."""
    why: str | None
    """Why that number is hard; after the exception's words, if it raised one."""
    error: Exception | None = field(compare=False)
    """What it raised, with its traceback."""
    numbers: int
    """How many numbers were in the rounds that ran."""
    proved: str | None
    """What was proved. Without this, `right` is evidence and no more."""
    failures: list[Failure]
    """The first, or with `all` every one."""
    text: str

    def __bool__(self) -> bool:
        return self.right

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        """Pytest shows this when an assertion fails."""
        return f"<Verdict: {'; '.join(map(str.strip, self.text.splitlines()))}>"


@dataclass(frozen=True)
class _Choice:
    problem: Problem
    count: int | None
    min: int | None
    max: int | None
    bases: list[int] | None
    seed: int


@dataclass(frozen=True)
class _Extent:
    time: timedelta | None
    all: bool
    prove: bool
    cases: str | None


def _choice(
    problem: Problem,
    count: SupportsIndex | None,
    bounds: tuple[SupportsIndex | None, SupportsIndex | None],
    bases: Iterable[SupportsIndex] | None,
    seed: SupportsIndex,
) -> _Choice:
    low, high = maybe_whole("min", bounds[0], bits=128), maybe_whole("max", bounds[1], bits=128)
    return _Choice(
        problem, maybe_whole("count", count), low, high, maybe_bases(bases), whole("seed", seed)
    )


def cases(
    problem: Problem = "jimmy",
    *,
    count: SupportsIndex | None = None,
    min: SupportsIndex | None = None,
    max: SupportsIndex | None = None,
    bases: Iterable[SupportsIndex] | None = None,
    seed: SupportsIndex = 0,
) -> list[int]:
    """Numbers that are made to break wrong solutions: 2,000 for "jimmy", or 10,000 for "prime".

    `max` may be up to 2**128 - 1. The failures of `bases`, a Miller-Rabin set, are added.
    """
    return _native.cases(_choice(problem, count, (min, max), bases, seed))


def check(
    function: Callable[[int], object],
    problem: Problem = "prime",
    *,
    count: SupportsIndex | None = None,
    seconds: float | None = None,
    min: SupportsIndex | None = None,
    max: SupportsIndex | None = None,
    bases: Iterable[SupportsIndex] | None = None,
    seed: SupportsIndex = 0,
    all: bool = False,
    prove: bool = False,
    cases: Iterable[SupportsIndex] | None = None,
    progress: Progress = None,
) -> Verdict:
    """Try a function that says whether a number is prime, or for "jimmy" a Jimmy number.

    It gets `count` hard numbers from `min` to `max`, or fresh ones for 10 `seconds`, or those of
    `cases`. `all` goes on past a failure. `prove` tries every number up to `max`, or with `bases`
    every composite that passes them. The function is called on this thread. However few the
    seconds, it gets 30,000 numbers, so give a slow one a count.
    """
    if not callable(function):
        raise TypeError(f"function must be callable, not {type(function).__name__}")
    if seconds is not None and not seconds > 0:
        raise ValueError("seconds must be positive")
    if problem == "prime" and not prove and (count, seconds, cases is None) == (None, None, True):
        seconds = USUAL_SECONDS
    time = None if seconds is None else timedelta(seconds=seconds)
    extent = _Extent(time, all, prove, None if cases is None else lines(cases))
    first_error: dict[int, Exception] = {}

    def describe(n: int, error: Exception) -> str:
        if not first_error:
            first_error[n] = error
        return f"it raised {error!r}"

    with reporting(progress) as report:
        numbers, proved, found, text = _native.check(
            function, describe, _choice(problem, count, (min, max), bases, seed), extent, report
        )
    failures = [Failure(**fields) for fields in found]
    if not failures:
        return Verdict(True, None, None, None, numbers, proved, failures, text)
    n, why = failures[0].n, failures[0].why
    if (error := first_error.get(n)) is not None:
        why = f"it raised {error!r} on {n}: {why}"
    return Verdict(False, n, why, error, numbers, proved, failures, text)
