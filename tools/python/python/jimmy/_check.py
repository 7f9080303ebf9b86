"""Hard cases, and judging a function on them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, SupportsIndex

from . import _native
from ._arguments import StrPath, lines, maybe_bases, maybe_whole, whole
from ._long_calls import Progress, reporting

Problem = Literal["prime", "jimmy", "factorize"]


@dataclass(frozen=True)
class Failure:
    """One number on which the function went wrong. It prints as `jimmy check` shows it."""

    fault: Literal["wrong answer", "crash"]
    """A crash is an exception that the function raised."""
    n: int
    why: str | None
    """Why the number is hard, unless ordinary numbers fail too."""
    family: str
    """The family of hard numbers that it was drawn from."""
    depends_on_order: bool
    """Whether the function was right on the number when it was first asked."""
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
    """How many different numbers were tried."""
    min: int
    max: int
    whole_list: int | None
    """If the function was too slow for the whole default list, the `count` that tries it all."""
    note: str | None
    """What happened on 0, if the function raised an exception there. That is no failure."""
    proved: str | None
    """What was proved, and on what assumptions. Without a proof, `right` is only evidence."""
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
    include: list[int]


@dataclass(frozen=True)
class _CheckSettings:
    """The other arguments of `check`. The native module reads these fields."""

    seconds: float | None
    all: bool
    prove: bool
    cases: str | None
    """The user's own numbers, one on each line."""


@dataclass(frozen=True)
class _FolderSettings:
    """The other arguments of `write_cases`. The native module reads these fields."""

    path: StrPath
    files: int
    yes: str | None
    no: str | None
    no_count: bool
    line: str | None


class _CheckedCallable:
    """A function under test. The native module reads `name`, `function` and `describe`."""

    def __init__(self, function: Callable[[int], object]) -> None:
        if not callable(function):
            raise TypeError(f"function must be callable, not {type(function).__name__}")
        self.name: str = getattr(function, "__name__", repr(function))
        self.function = function
        # Only the first exception is kept, since each holds its traceback and all of its frames.
        self.first_error: dict[int, Exception] = {}

    def describe(self, n: int, error: Exception) -> str:
        """The words for an exception of the function."""
        # An exception on 0 may be only a note, so it does not count as the first.
        if not self.first_error.keys() - {0}:
            self.first_error[n] = error
        return f"it raised {error!r}"


def _case_settings(
    problem: Problem,
    count: SupportsIndex | None,
    min: SupportsIndex | None,
    max: SupportsIndex | None,
    bases: Iterable[SupportsIndex] | None,
    seed: SupportsIndex,
    include: Iterable[SupportsIndex] = (),
) -> _CaseSettings:
    return _CaseSettings(
        problem=problem,
        count=maybe_whole("count", count),
        min=maybe_whole("min", min, bits=128),
        max=maybe_whole("max", max, bits=128),
        bases=maybe_bases(bases),
        seed=whole("seed", seed),
        include=[whole("an included number", n, bits=128) for n in include],
    )


def cases(
    problem: Problem = "jimmy",
    *,
    count: SupportsIndex | None = None,
    min: SupportsIndex | None = None,
    max: SupportsIndex | None = None,
    bases: Iterable[SupportsIndex] | None = None,
    seed: SupportsIndex = 0,
    include: Iterable[SupportsIndex] = (),
    kill: Iterable[Callable[[int], object]] = (),
) -> list[int]:
    """Return the `count` numbers that break the most wrong solutions of the problem, shuffled.

    The default `count` is 2,000 for "jimmy", 10,000 for "prime" and 100 for "factorize". `max` may
    be up to 2**128 - 1, or 2**64 - 1 for "factorize". These numbers are part of the count:

    - `bases`: composites that pass Miller-Rabin to all those bases.
    - `include`: your own numbers.
    - `kill`: for each of these wrong functions, a number on which it fails. If a function still
      passes the finished test, this raises `ValueError`.
    """
    settings = _case_settings(problem, count, min, max, bases, seed, include)
    return _native.cases(settings, [_CheckedCallable(function) for function in kill])


def write_cases(
    folder: StrPath,
    problem: Problem = "jimmy",
    *,
    files: SupportsIndex = 1,
    count: SupportsIndex | None = None,
    min: SupportsIndex | None = None,
    max: SupportsIndex | None = None,
    bases: Iterable[SupportsIndex] | None = None,
    seed: SupportsIndex = 0,
    include: Iterable[SupportsIndex] = (),
    kill: Iterable[Callable[[int], object]] = (),
    yes: str | None = None,
    no: str | None = None,
    no_count: bool = False,
    line: str | None = None,
) -> None:
    """Write tests into a new folder, as 01.in, 01.ans and so on, with a README.txt.

    Each of the `files` inputs has `count` numbers, which are chosen as by `cases`. No number occurs
    twice. `yes`, `no`, `no_count` and `line` give the judge's format, as the flags of `jimmy cases`
    do. The folder appears whole or not at all.
    """
    _native.write_cases(
        _case_settings(problem, count, min, max, bases, seed, include),
        [_CheckedCallable(function) for function in kill],
        _FolderSettings(folder, whole("files", files), yes, no, no_count, line),
    )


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

    For "factorize" the function returns the prime factors, ascending and with repeats.

    The function is called on this thread, with hard numbers from `min` to `max`. By default it gets
    a fixed list, which is cut short after 10 seconds of its processor time. Give at most one of
    these to change that:

    - `count`: that many numbers.
    - `seconds`: that much processor time. For "prime" it still gets at least 30,000 numbers, so
      give a slow function a count.
    - `cases`: your own numbers.
    - `prove`: every number up to `max`, or with `bases` every composite that passes those bases.

    The check ends at the first failure, unless `all` is true.
    """
    checked = _CheckedCallable(function)
    case_settings = _case_settings(problem, count, min, max, bases, seed)
    check_settings = _CheckSettings(seconds, all, prove, None if cases is None else lines(cases))
    with reporting(progress) as report:
        reply = _native.check(checked, case_settings, check_settings, report)

    failures = [Failure(**fields) for fields in reply["failures"]]
    n = why = error = None
    if failures:
        n = failures[0].n
        why = failures[0].why
        error = checked.first_error.get(n)
        if error is not None:
            why = f"it raised {error!r} on {n}: {why}"
    return Verdict(
        right=not failures,
        n=n,
        why=why,
        error=error,
        numbers=reply["numbers"],
        min=reply["min"],
        max=reply["max"],
        whole_list=reply["whole_list"],
        note=reply["note"],
        proved=reply["proved"],
        failures=failures,
        text=reply["text"],
    )
