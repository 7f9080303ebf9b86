"""Questions about one number, up to 2**128 - 1."""

import json
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, SupportsIndex, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import maybe_bases, whole, whole_array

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
    "weak",
    "frobenius",
]
Reason = Literal["one", "prime", "probable-prime", "pseudoprime", "even", "residue"]


@dataclass(frozen=True)
class Explanation:
    """The verdict on one number, and what lies behind it.

    The verdict is always certain. Past 2**64 the factors and the order may be out of reach, and
    `unsplit`, `unproved` and `order` then show that.
    """

    n: int
    is_jimmy: bool
    reason: Reason
    """What decides the verdict. "residue" means that n is odd and 2**(n - 1) % n is not 1."""
    kinds: list[Kind]
    """If n is a pseudoprime, the kinds of test that it passes to base 2."""
    residue: int | None
    """2**(n - 1) % n, if the reason is "residue"."""
    factors: list[int]
    """The prime factors that were found, ascending, each as often as it divides n."""
    order: int | None
    """How many shuffles first restore the deck. It is always known below 2**64."""
    unsplit: tuple[int, ...] = ()
    """The composite parts that could not be split. They are not among the factors."""
    unproved: int | None = None
    """The factor that is only probably prime, if there is one."""
    why: str = field(default="", repr=False, compare=False)
    """The reason in words. It follows from the other fields."""


def is_jimmy(n: SupportsIndex) -> bool:
    """Whether n - 1 shuffles restore a deck of n cards. The answer is computed, with no table."""
    return _native.is_jimmy(whole("n", n, bits=128))


Integers = NDArray[np.integer] | Sequence[SupportsIndex]


# A type checker takes an array for a SupportsIndex too, so the overload for arrays comes first.
@overload
def is_prime(n: Integers) -> NDArray[np.bool_]: ...  # type: ignore[overload-overlap]
@overload
def is_prime(n: SupportsIndex) -> bool: ...
def is_prime(n: Integers | SupportsIndex) -> NDArray[np.bool_] | bool:
    """Whether n is prime.

    Past 3.3 * 10**24, a number may pass Baillie-PSW and yet not be proved prime. That is rare. The
    answer is then True, with a warning.

    For an array or a list of integers up to 2**64 - 1, it returns an array of the same shape. That
    is much faster than a loop.
    """
    if not isinstance(n, int) and np.ndim(n) > 0:  # type: ignore[arg-type]
        numbers = whole_array(n)  # type: ignore[arg-type]
        return _native.is_prime_each(numbers.ravel()).reshape(numbers.shape)
    answer, is_unproved = _native.is_prime(whole("n", cast(SupportsIndex, n), bits=128))
    if is_unproved:
        warnings.warn(f"{n} is only probably prime", stacklevel=2)
    return answer


def explain(n: SupportsIndex) -> Explanation:
    """Why n is or is not a Jimmy number."""
    text, why = _native.explain(whole("n", n, bits=128))
    found = json.loads(text)
    # The JSON holds large numbers as strings. It has `unsplit` and `unproved` only past 2**64.
    return Explanation(
        n=int(found["n"]),
        is_jimmy=found["jimmy"],
        reason=found["reason"],
        kinds=found["kinds"],
        residue=_optional_int(found["residue"]),
        factors=[int(factor) for factor in found["factors"]],
        order=_optional_int(found["order"]),
        unsplit=tuple(int(part) for part in found.get("unsplit", [])),
        unproved=_optional_int(found.get("unproved")),
        why=why,
    )


def _optional_int(digits: str | None) -> int | None:
    return None if digits is None else int(digits)


def factors(n: SupportsIndex) -> list[int]:
    """The prime factors of n, ascending, each as often as it divides n.

    A factor past 2**64 has only passed Baillie-PSW, and `is_prime` looks for a proof of it. If a
    part of n cannot be split within a second or two, this raises ArithmeticError.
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
    """Whether n, prime or not, passes a test. `bases` and `kind` are as for `pseudoprimes`."""
    return _native.passes(whole("n", n, bits=128), maybe_bases(bases), kind)


def chain(n: SupportsIndex, base: SupportsIndex = 2) -> list[int]:
    """The powers that Miller-Rabin looks at, modulo n.

    With d the odd part of n - 1, they are base**d, base**(2 * d) and so on up to base**(n - 1).
    """
    residues = _native.chain(whole("n", n, bits=128), whole("base", base))
    if residues is None:
        raise ValueError("Miller-Rabin is for odd numbers above 1")
    return residues
