"""Questions about one number, up to 2**128 - 1."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal, SupportsIndex

from . import _native
from ._arguments import maybe_bases, whole

Kind = Literal[
    "fermat",
    "euler-jacobi",
    "strong",
    "carmichael",
    "lucas",
    "strong-lucas",
    "extra-strong-lucas",
    "fibonacci",
    "bpsw",
]
Reason = Literal["one", "prime", "probable-prime", "pseudoprime", "even", "residue"]


@dataclass(frozen=True)
class Explanation:
    """A verdict and what lies behind it. Past 2**64, all but the verdict may be out of reach."""

    n: int
    is_jimmy: bool
    reason: Reason
    kinds: list[Kind]
    """The tests that a pseudoprime passes to base 2."""
    residue: int | None
    """2**(n - 1) % n, where that is the reason."""
    factors: list[int]
    order: int | None
    """How many shuffles first restore the deck. It is always known below 2**64."""

    # These are no fields, so that `astuple` gives the seven that it always has.
    unsplit: ClassVar[tuple[int, ...]] = ()
    """The composite parts that were given up on, and are not among the factors."""
    unproved: ClassVar[int | None] = None
    """The factor that is only probably prime, if any is."""
    why: ClassVar[str] = ""
    """The reason as a sentence."""


def is_jimmy(n: SupportsIndex) -> bool:
    """Whether n - 1 shuffles restore a deck of n cards, by the live test."""
    return _native.is_jimmy(whole("n", n, bits=128))


def is_prime(n: SupportsIndex) -> bool:
    """Whether n is prime. It warns in the rare case, past 2**64, that True has no proof."""
    answer, is_unproved = _native.is_prime(whole("n", n, bits=128))
    if is_unproved:
        warnings.warn(f"{n} is only probably prime", stacklevel=2)
    return answer


def explain(n: SupportsIndex) -> Explanation:
    """Why n is or is not a Jimmy number."""
    n = whole("n", n, bits=128)
    if n == 0:
        raise ValueError("a deck has 1 card or more, not 0")
    found = _native.explain(n)
    unsplit, unproved, why = found.pop("unsplit"), found.pop("unproved"), found.pop("why")
    explanation = Explanation(n, **found)
    vars(explanation).update(unsplit=tuple(unsplit), unproved=unproved, why=why)
    return explanation


def factors(n: SupportsIndex) -> list[int]:
    """The prime factors, ascending, each as often as it divides.

    One past 2**64 has passed Baillie-PSW, and `is_prime` looks for its proof. A number that large
    may resist for a second or two, and then raises ArithmeticError.
    """
    n = whole("n", n, bits=128)
    if n == 0:
        raise ValueError("0 is no product of primes")
    primes, unsplit = _native.factors(n)
    if unsplit:
        raise ArithmeticError(f"gave up on the composite part {unsplit[0]} of {n}")
    return primes


def passes(
    n: SupportsIndex, bases: Iterable[SupportsIndex] | None = None, kind: Kind = "fermat"
) -> bool:
    """Whether n, prime or not, passes the test that `pseudoprimes` means by these arguments."""
    return _native.passes(whole("n", n, bits=128), maybe_bases(bases), kind)


def chain(n: SupportsIndex, base: SupportsIndex = 2) -> list[int]:
    """What Miller-Rabin sees: base**d % n for the odd part d of n - 1, and each square of it."""
    residues = _native.chain(whole("n", n, bits=128), whole("base", base))
    if residues is None:
        raise ValueError("Miller-Rabin is for odd numbers above 1")
    return residues
