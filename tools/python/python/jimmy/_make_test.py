"""Writing a proved primality test."""

from dataclasses import dataclass, field
from typing import Literal, SupportsIndex

from . import _native
from ._arguments import StrPath, maybe_whole, whole
from ._long_calls import Checkpoint, Progress, reporting

Language = Literal["c", "rust", "python", "javascript", "java"]
Format = Literal["plain", "factored", "annotated", "bfile", "jsonl"]


@dataclass(frozen=True)
class ProvedTest:
    """A primality test that is right from 0 to max. It prints as its code."""

    max: int
    tests: int
    """How many strong tests a prime takes."""
    table_bytes: int
    """The size of the tables of bases, which is 0 if all the bases are fixed."""
    code: str = field(repr=False)

    def __str__(self) -> str:
        return self.code


def make_test(
    max: SupportsIndex,
    *,
    tests: SupportsIndex | None = None,
    bytes: SupportsIndex | None = None,
    language: Language = "c",
    name: str | None = None,
    short: bool = False,
    verifier: bool = False,
    fresh: bool = False,
    list: StrPath | None = None,
    list_format: Format = "plain",
    checkpoint: Checkpoint = None,
    progress: Progress = None,
) -> ProvedTest:
    """Write a primality test that is proved right for every number from 0 to max.

    `tests` limits the number of strong tests, and `bytes` the size of the tables of bases. `name`
    names the function. With `short`, the code is the plainest and not the fastest. With `verifier`,
    the code is a C program that checks the test.

    Some tests are built into the package. With `fresh`, a test is found anew even if one of those
    fits.

    Finding a test takes a search for the composites that could fool it. `list` names a file of all
    the base-2 pseudoprimes up to max, which is trusted in place of that search. `list_format` says
    what a line of that file holds.
    """
    arguments = {
        "max": whole("max", max),
        "tests": maybe_whole("tests", tests, bits=32),
        "bytes": maybe_whole("bytes", bytes),
        "language": language,
        "name": name,
        "short": short,
        "verifier": verifier,
        "fresh": fresh,
        "list": list,
        # The library refuses a format with no list, so the default format is passed as None.
        "list_format": None if list_format == "plain" else list_format,
    }
    with reporting(progress) as report:
        fields = _native.make_test(arguments, checkpoint, report)
    return ProvedTest(**fields)
