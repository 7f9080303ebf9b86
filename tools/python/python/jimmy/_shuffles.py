"""Shuffles. Cards and positions count from 1 at the top.

One of three arguments chooses a shuffle:

- `kind` is "in", where the top card goes second; "out", where the top card stays on top; "jimmy",
  which is "out" for an even deck and "in" for an odd one; "monge"; or "milk".
- `sequence` is several shuffles that count as one: "IOOI", "out straight-cut:10 in", or what
  `route` returns.
- `cut=k` cuts off the top k cards, and interleaves the two packets from the bottom. With `cut=2`,
  1 2 3 4 5 6 7 becomes 3 4 5 6 1 7 2.
"""

import operator
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeVar, overload

from . import _native
from ._arguments import maybe_whole, whole

Kind = Literal["jimmy", "in", "out", "monge", "milk"]
Sequence = str | Iterable[str] | None
Card = TypeVar("Card")

# The most cards that `shuffle` returns. A Python list of this many integers takes 400 MB.
MOST_CARDS = 10**7


class _Routine(NamedTuple):
    """The arguments of `_native.Routine`. A deck keeps these, because they can be pickled."""

    cards: int
    kind: str | None
    sequence: str | None
    cut: int | None


class Deck(list[Card]):
    """A shuffled deck: a list, which a notebook shows as a picture of each shuffle."""

    # The arguments of `shuffle` that made this deck.
    _routine: _Routine | None = None
    _times = 0
    _names: list[Card] | None = None

    def svg(self) -> str:
        """An SVG picture of each shuffle, for up to 256 cards and 256 shuffles."""
        if self._routine is not None:
            names = None if self._names is None else [str(name) for name in self._names]
            picture = _native.Routine(*self._routine).svg(self._times, names)
            # The list may have been changed since the shuffle, and the picture would not show that.
            if self == _dealt(self._routine, self._times, self._names):
                return picture
        raise ValueError("this deck is not as a shuffle left it")

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None


def _dealt(routine: _Routine, times: int, names: list[Any] | None) -> list[Any]:
    """The cards from the top after `times` shuffles: their names, or else their numbers."""
    cards = _native.Routine(*routine).deck(times)
    return cards if names is None else [names[card - 1] for card in cards]


def _routine(
    cards: SupportsIndex, kind: Kind, sequence: Sequence, cut: SupportsIndex | None
) -> _Routine:
    # The library refuses a kind beside a sequence or a cut, so the default kind is passed as None.
    chosen_kind = None if kind == "jimmy" else kind
    words = sequence if sequence is None or isinstance(sequence, str) else " ".join(sequence)
    return _Routine(whole("cards", cards), chosen_kind, words, maybe_whole("cut", cut))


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
    """The deck after `times` shuffles. A negative count unshuffles.

    `cards` is the number of cards, up to 10**7, or the cards themselves from the top.
    """
    # A numpy array with no dimensions is a number, although it counts as an Iterable.
    are_named = isinstance(cards, Iterable) and getattr(cards, "ndim", 1) > 0
    names = list(cards) if are_named else None
    routine = _routine(cards if names is None else len(names), kind, sequence, cut)
    if routine.cards > MOST_CARDS:
        raise ValueError(f"a list holds at most {MOST_CARDS} cards, not {routine.cards}")
    times = operator.index(times)
    deck: Deck[Any] = Deck(_dealt(routine, times, names))
    deck._routine = routine
    deck._times = times
    deck._names = names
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
    """Where one card lies after `times` shuffles, in a deck of up to 2**64 - 1 cards."""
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
    # `int` refuses text of more than 4300 digits, and `Decimal` has no such limit.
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
    """The deck sizes that are first restored after `period` shuffles, ascending.

    `even` or `odd` keeps only such sizes, and `stop` is the largest size. A period above 64 needs
    a stop of at most 10**12.
    """
    largest = maybe_whole("stop", stop)
    return _native.decks(whole("period", period), kind, bool(even), bool(odd), largest)
