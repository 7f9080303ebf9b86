"""Perfect shuffles. Cards and positions count from 1 at the top."""

import operator
from typing import Literal, SupportsIndex

from . import _native
from ._arguments import whole

Kind = Literal["jimmy", "in", "out"]

# A list of this many takes 400 MB.
MOST_CARDS = 10**7


def shuffle(cards: SupportsIndex, times: SupportsIndex = 1, kind: Kind = "jimmy") -> list[int]:
    """The deck of up to 10**7 cards after the shuffles; a negative count unshuffles.

    The top card goes second in "in" and stays in "out". "jimmy" is "out" for an even deck and
    "in" for an odd one.
    """
    cards = whole("cards", cards)
    if cards > MOST_CARDS:
        raise ValueError(f"a list holds at most {MOST_CARDS} cards, not {cards}")
    return _native.shuffle(cards, operator.index(times), kind)


def order(cards: SupportsIndex, kind: Kind = "jimmy") -> int:
    """How many shuffles first restore the deck."""
    return _native.order(whole("cards", cards), kind)


def route(cards: SupportsIndex, start: SupportsIndex, end: SupportsIndex) -> list[Kind]:
    """The fewest "in" and "out" shuffles that carry the card at position start to end."""
    return _native.route(whole("cards", cards), whole("start", start), whole("end", end))
