"""Cayley's Mousetrap and two generalisations, on packs of up to 120 cards.

A deck is its ranks from the top, as integers or as text such as "4 2 1 3" or "AS 10h Q".
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, SupportsIndex

from . import _native
from ._arguments import whole, wholes

__all__ = ["Best", "Game", "Play", "Sample", "best", "count", "play", "reform", "sample"]

Game = Literal["classic", "modular", "hlm"]


@dataclass(frozen=True)
class Play:
    """One game: the ranks that were hit, in order, and their sum."""

    won: bool
    hits: list[int]
    score: int


@dataclass(frozen=True)
class Best:
    """A deck with the highest score that was found."""

    deck: list[int]
    score: int
    bound: int
    """The highest conceivable score."""
    proved: bool
    """Whether no deck scores more."""


@dataclass(frozen=True)
class Sample:
    """What random decks scored."""

    trials: int
    wins: int
    chance: float
    interval: tuple[float, float]
    """The exact 95% interval of the chance, which holds even if no deck was won."""
    mean_score: float
    best_score: int
    best_deck: list[int]
    scores: list[int]
    """How many decks had each score, from 0."""


def _written(deck: str | Iterable[SupportsIndex]) -> str | list[int]:
    return deck if isinstance(deck, str) else wholes("a card", deck)


def play(deck: str | Iterable[SupportsIndex], game: Game = "classic") -> Play:
    """Play one deck."""
    return Play(*_native.play(_written(deck), game))


def reform(deck: str | Iterable[SupportsIndex], game: Game = "classic") -> list[int] | None:
    """The hits of a won deck, as a new deck; None if it is lost."""
    return _native.reform(_written(deck), game)


def count(ranks: SupportsIndex, suits: SupportsIndex = 1, game: Game = "classic") -> int:
    """How many decks are won. Suits are not told apart."""
    return _native.count(whole("ranks", ranks), whole("suits", suits), game)


def best(ranks: SupportsIndex, suits: SupportsIndex = 1, game: Game = "classic") -> Best:
    """Find a best deck, within seconds."""
    return Best(*_native.best(whole("ranks", ranks), whole("suits", suits), game))


def sample(
    ranks: SupportsIndex,
    suits: SupportsIndex = 1,
    game: Game = "classic",
    *,
    trials: SupportsIndex,
    seed: SupportsIndex = 0,
) -> Sample:
    """Play random decks. A seed gives the same sample on any machine."""
    trials, seed = whole("trials", trials), whole("seed", seed)
    found = _native.sample(whole("ranks", ranks), whole("suits", suits), game, trials, seed)
    return Sample(trials, *found)
