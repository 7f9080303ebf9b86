"""Shuffles. Cards and positions count from 1 at the top.

A shuffle is named in one of three ways. `kind` is "in", where the top card goes second; "out",
where it stays; "jimmy", which is "out" for an even deck and "in" for an odd one; "monge"; or
"milk". `sequence` is several as one: "IOOI", "out straight-cut:10 in", or what `route` returns.
`cut` riffles so many top cards with the rest.
"""

import operator
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Literal, SupportsIndex, TypeVar, overload

from . import _native
from ._arguments import maybe_whole, whole

Kind = Literal["jimmy", "in", "out", "monge", "milk"]
Sequence = str | Iterable[str] | None
Card = TypeVar("Card")
# The arguments of `_native.Routine`, which can be pickled.
_Routine = tuple[int, str, str | None, int | None]

# A list of this many takes 400 MB.
MOST_CARDS = 10**7


class Deck(list[Card]):
    """A shuffled deck: a list, which a notebook shows as a picture of each shuffle."""

    _routine: _Routine | None = None
    _times = 0
    _names: list[Card] | None = None

    def svg(self) -> str:
        """That picture, for up to 256 cards and 256 shuffles."""
        if self._routine is not None:
            names = None if self._names is None else [str(name) for name in self._names]
            picture = _native.Routine(*self._routine).svg(self._times, names)
            if self == _dealt(self._routine, self._times, self._names):
                return picture
        raise ValueError("this deck is not as a shuffle left it")

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None


def _dealt(routine: _Routine, times: int, names: list[Any] | None) -> list[Any]:
    places = _native.Routine(*routine).deck(times)
    return places if names is None else [names[place - 1] for place in places]


def _routine(
    cards: SupportsIndex, kind: Kind, sequence: Sequence, cut: SupportsIndex | None
) -> _Routine:
    if (kind != "jimmy") + (sequence is not None) + (cut is not None) > 1:
        raise ValueError("give only one of kind, sequence and cut")
    words = sequence if sequence is None or isinstance(sequence, str) else " ".join(sequence)
    return whole("cards", cards), kind, words, maybe_whole("cut", cut)


@overload
def shuffle(
    cards: SupportsIndex,
    times: SupportsIndex = ...,
    kind: Kind = ...,
    *,
    sequence: Sequence = ...,
    cut: SupportsIndex | None = ...,
) -> Deck[int]: ...
@overload
def shuffle(
    cards: Iterable[Card],
    times: SupportsIndex = ...,
    kind: Kind = ...,
    *,
    sequence: Sequence = ...,
    cut: SupportsIndex | None = ...,
) -> Deck[Card]: ...
def shuffle(
    cards: Any,
    times: SupportsIndex = 1,
    kind: Kind = "jimmy",
    *,
    sequence: Sequence = None,
    cut: SupportsIndex | None = None,
) -> Deck[Any]:
    """The deck of up to 10**7 cards after the shuffles; a negative count unshuffles.

    `cards` is how many there are, or the cards themselves from the top.
    """
    # An array of no dimensions is a number, though it seems iterable.
    are_named = isinstance(cards, Iterable) and getattr(cards, "ndim", 1) > 0
    names = list(cards) if are_named else None
    routine = _routine(cards if names is None else len(names), kind, sequence, cut)
    if routine[0] > MOST_CARDS:
        raise ValueError(f"a list holds at most {MOST_CARDS} cards, not {routine[0]}")
    times = operator.index(times)
    deck: Deck[Any] = Deck(_dealt(routine, times, names))
    deck._routine, deck._times, deck._names = routine, times, names
    return deck


def position(
    cards: SupportsIndex,
    card: SupportsIndex,
    times: SupportsIndex = 1,
    kind: Kind = "jimmy",
    *,
    sequence: Sequence = None,
    cut: SupportsIndex | None = None,
) -> int:
    """Where one card lies after the shuffles, in a deck of up to 2**64 - 1."""
    routine = _native.Routine(*_routine(cards, kind, sequence, cut))
    return routine.position(whole("card", card), operator.index(times))


def order(
    cards: SupportsIndex,
    kind: Kind = "jimmy",
    *,
    sequence: Sequence = None,
    cut: SupportsIndex | None = None,
) -> int:
    """How many shuffles first restore the deck."""
    # `int` alone refuses very long text.
    return int(Decimal(_native.Routine(*_routine(cards, kind, sequence, cut)).order()))


def route(cards: SupportsIndex, start: SupportsIndex, end: SupportsIndex) -> list[Kind]:
    """The fewest "in" and "out" shuffles that carry the card at position start to end."""
    return _native.route(whole("cards", cards), whole("start", start), whole("end", end))


def decks(
    period: SupportsIndex,
    kind: Kind = "jimmy",
    *,
    even: bool = False,
    odd: bool = False,
    stop: SupportsIndex | None = None,
) -> list[int]:
    """The sizes of deck that so many shuffles first restore. A period above 64 needs a stop."""
    if even and odd:
        raise ValueError("no deck is both even and odd")
    is_odd = odd if even or odd else None
    return _native.decks(whole("period", period), kind, is_odd, maybe_whole("stop", stop))
