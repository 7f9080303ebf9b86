"""Checks that arguments fit the library's unsigned integers, and converts them."""

import operator
import os
from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

LARGEST = 2**64 - 1

StrPath = str | os.PathLike[str]


def whole(name: str, value: SupportsIndex, bits: int = 64) -> int:
    """`value` as an int from 0 to 2**bits - 1. `name` names the argument in any error message."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if number < 0:
        raise ValueError(f"{name} must not be negative")
    if number >> bits:
        raise OverflowError(f"{name} must be at most 2**{bits} - 1")
    return number


def wholes(name: str, values: Iterable[SupportsIndex]) -> list[int]:
    return [whole(name, value) for value in values]


def maybe_whole(name: str, value: SupportsIndex | None, bits: int = 64) -> int | None:
    return None if value is None else whole(name, value, bits)


def maybe_bases(bases: Iterable[SupportsIndex] | None) -> list[int] | None:
    return None if bases is None else wholes("a base", bases)


def inclusive(start: SupportsIndex, stop: SupportsIndex | None) -> tuple[int, int]:
    """The first and last numbers of a range. If `stop` is None, the range is 1 to `start`."""
    if stop is None:
        return 1, whole("stop", start)
    first, last = whole("start", start), whole("stop", stop)
    if first > last:
        raise ValueError(f"start, {first}, is past stop, {last}")
    return first, last


def lines(values: Iterable[SupportsIndex]) -> str:
    """The values as text with one on each line, which is the library's plain list format."""
    return "".join(f"{whole('a value', value, bits=128)}\n" for value in values)


def whole_array(values: ArrayLike) -> NDArray[np.uint64]:
    """`values` as a contiguous, aligned uint64 array of their shape, copied only if need be."""
    array = np.asarray(values)
    if array.dtype.kind not in "iu":
        # Lists of integers can get here too: numpy gives [] and [1, 2**63] the type float64.
        items = np.asarray(values, dtype=object)
        return np.array(wholes("a value", items.flat), dtype=np.uint64).reshape(items.shape)
    if array.dtype.kind == "i":
        # This raises ValueError if any value is negative.
        whole("a value", array.min(initial=0))
    if array.dtype == np.int64:
        array = array.view(np.uint64)
    return np.require(array, np.uint64, ("C_CONTIGUOUS", "ALIGNED"))
