"""Hard cases, and judging a function on them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, SupportsIndex

from . import _native
from ._arguments import lines, maybe_bases, maybe_whole, whole
from ._long_calls import Progress, reporting

Problem = Literal["prime", "jimmy"]


@dataclass(frozen=True)
class Failure:
    """One number on which the function went wrong. It prints as `jimmy check` shows it."""

    fault: Literal["wrong answer", "crash"]
    """A crash is an exception that the function raised."""
    n: int
    why: str
    """Why the number is hard."""
    family: str
    """The family of hard numbers that it was drawn from."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check found.

    `bool(verdict)` is `verdict.right`. It prints as `jimmy check` shows a verdict.
    """

    right: bool
    n: int | None
    """The first number on which the function went wrong."""
    why: str | None
    """Why that number is hard. If the function raised an exception, that is named first."""
    error: Exception | None = field(compare=False)
    """The exception that the function raised on that number, with its traceback."""
    numbers: int
    """How many numbers were tried. They come in batches, and a batch that failed counts in full."""
    proved: str | None
    """What was proved. Without a proof, `right` is only evidence."""
    failures: list[Failure]
    """The first failure, or with `all` every failure."""
    text: str

    def __bool__(self) -> bool:
        return self.right

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        """The verdict on one line, which pytest shows when an assertion fails."""
        return f"<Verdict: {'; '.join(map(str.strip, self.text.splitlines()))}>"


@dataclass(frozen=True)
class _CaseSettings:
    """The arguments that `cases` and `check` share. The native module reads these fields."""

    problem: Problem
    count: int | None
    min: int | None
    max: int | None
    bases: list[int] | None
    seed: int


@dataclass(frozen=True)
class _CheckSettings:
    """The other arguments of `check`. The native module reads these fields."""

    seconds: float | None
    all: bool
    prove: bool
    cases: str | None
    """The user's own numbers, one on each line."""


def _case_settings(
    problem: Problem,
    count: SupportsIndex | None,
    min: SupportsIndex | None,
    max: SupportsIndex | None,
    bases: Iterable[SupportsIndex] | None,
    seed: SupportsIndex,
) -> _CaseSettings:
    return _CaseSettings(
        problem=problem,
        count=maybe_whole("count", count),
        min=maybe_whole("min", min, bits=128),
        max=maybe_whole("max", max, bits=128),
        bases=maybe_bases(bases),
        seed=whole("seed", seed),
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
    """Return numbers that are chosen to break wrong solutions of the problem.

    The default `count` is 2,000 for "jimmy" and 10,000 for "prime". `max` may be up to 2**128 - 1.
    With `bases`, the numbers include composites that pass Miller-Rabin to all those bases.
    """
    return _native.cases(_case_settings(problem, count, min, max, bases, seed))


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
    """Judge a function that says whether a number is prime, or for "jimmy" a Jimmy number.

    The function is called on this thread, with hard numbers from `min` to `max`. Give at most one
    of these to say which numbers it gets:

    - `count`: that many numbers.
    - `seconds`: new numbers for that long, but at least 30,000, so give a slow function a count.
      This is the default for "prime", with 10 seconds.
    - `cases`: your own numbers.
    - `prove`: every number up to `max`, or with `bases` every composite that passes those bases.

    The check ends at the first failure, unless `all` is true.
    """
    if not callable(function):
        raise TypeError(f"function must be callable, not {type(function).__name__}")
    case_settings = _case_settings(problem, count, min, max, bases, seed)
    check_settings = _CheckSettings(seconds, all, prove, None if cases is None else lines(cases))

    # Only the first exception is kept, since each holds its traceback and all of its frames.
    first_error: dict[int, Exception] = {}

    def describe(n: int, error: Exception) -> str:
        if not first_error:
            first_error[n] = error
        return f"it raised {error!r}"

    with reporting(progress) as report:
        reply = _native.check(function, describe, case_settings, check_settings, report)

    failures = [Failure(**fields) for fields in reply["failures"]]
    n = why = error = None
    if failures:
        n = failures[0].n
        why = failures[0].why
        error = first_error.get(n)
        if error is not None:
            why = f"it raised {error!r} on {n}: {why}"
    return Verdict(
        right=not failures,
        n=n,
        why=why,
        error=error,
        numbers=reply["numbers"],
        proved=reply["proved"],
        failures=failures,
        text=reply["text"],
    )
