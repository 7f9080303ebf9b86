"""Cayley's game of Mousetrap, and two variants of it.

The player calls 1, 2, 3, ... and moves the top card to the bottom at each call. A card that equals
the number called is a hit: it is set aside, and the calls start again at 1. A deck is won when all
its cards are hit. Its hits, in order, are then its reformed deck.

The games differ in what follows when the highest rank is called with no hit:

- "classic": the game is lost.
- "modular": the calls start again at 1.
- "hlm" (He Loves Me, He Loves Me Not): the cards just missed are discarded, and the calls start
  again at 1. This game is won when all cards but one are hit.

A deck is given as its ranks from the top, either as integers or as text such as "4 2 1 3" or
"4S 2h AD 3c". A pack is given as its numbers of ranks and suits. Either may have up to 120 cards.
In the classic game with one suit, `play`, `reform`, `unreform` and `origins` take up to 10**7.

A game's score is the sum of its hits. The bound is the best conceivable score: the sum of all the
cards, less 2 in "hlm". In that game, `at_bound=True` takes only the decks that score the bound.
"""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, SupportsIndex, overload

from . import _native
from ._arguments import whole, wholes
from ._long_calls import Checkpoint, Progress, reporting

__all__ = [
    "Best",
    "By",
    "Descents",
    "Discard",
    "Distribution",
    "Fate",
    "Game",
    "Play",
    "Sample",
    "Turn",
    "best",
    "count",
    "descend",
    "follow",
    "origins",
    "play",
    "reform",
    "sample",
    "trace",
    "trajectory",
    "unreform",
    "won_decks",
]

Game = Literal["classic", "modular", "hlm"]
By = Literal["hits", "score", "only-hit", "first-two-hits", "reforms", "cycles", "preperiod"]
_Method = Literal["forward", "backward"]
_Deck = str | Iterable[SupportsIndex]

_DEFAULT_MAX_STEPS = _native.DEFAULT_MAX_STEPS


@dataclass(frozen=True)
class Play:
    """The result of one game."""

    won: bool
    hits: list[int]
    """The ranks that were hit, in order."""
    score: int
    """The sum of the hits."""
    why: str | None = field(default=None, repr=False, compare=False)
    """Why the game ended, if it was lost."""


@dataclass(frozen=True)
class Turn:
    """One step of a game: the number `count` is called, and the top card is turned."""

    count: int
    card: int

    @property
    def hit(self) -> bool:
        """Whether the card equals the number called."""
        return self.count == self.card


@dataclass(frozen=True)
class Discard:
    """One step of "hlm": the cards missed since the last hit or discard leave the game."""


@dataclass(frozen=True)
class Fate:
    """Where a deck's reformed decks lead.

    If they end in a lost deck, `reforms` and `lost` are set. If they enter a cycle, `preperiod` and
    `cycle` are set. If `max_steps` ran out first, all four are None.
    """

    reforms: int | None
    """How many decks were won before the lost one."""
    lost: list[int] | None
    """The lost deck."""
    preperiod: int | None
    """The number of reforms before the first deck that is on the cycle."""
    cycle: int | None
    """The number of decks on the cycle."""


class Distribution(dict[Any, int]):
    """Counts by key: a number, a pair of hits, or "endless" for the decks that reach a cycle."""

    longest: tuple[int, list[int]] | None = None
    """For "reforms", "cycles" and "preperiod": the largest integer key, and a deck that has it."""


@dataclass(frozen=True)
class Best:
    """A deck with the highest score that was found."""

    deck: list[int]
    score: int
    bound: int
    """The best conceivable score."""
    proved: bool
    """Whether it is proved that no deck scores more."""


@dataclass(frozen=True)
class Sample:
    """The wins and scores of random decks."""

    trials: int
    wins: int
    chance: float
    interval: tuple[float, float]
    """The exact 95% interval of the chance, which is valid even if no deck was won."""
    mean_score: float
    best_score: int
    best_deck: list[int]
    scores: list[int]
    """How many decks had each score, from 0."""


@dataclass(frozen=True)
class Descents:
    """An estimate of the chance of a rare win.

    Each trial tried to build a won deck backward, by undoing one random hit after another.
    """

    trials: int
    reached: int
    """How many trials reached a whole deck."""
    chance: float
    interval: tuple[float, float]
    """An approximate 95% interval of the chance."""
    effective: float
    """The effective sample size: how many trials of equal weight would be as precise.

    A trial that reached a deck is weighted by the reciprocal of the probability of its choices.
    """
    example: list[int] | None
    """The first deck that was reached."""


class _Wanted(NamedTuple):
    """The decks that a question is about, as the native module takes them."""

    ranks: int
    suits: int
    game: str
    at_bound: bool


def _written(deck: _Deck) -> str | list[int]:
    return deck if isinstance(deck, str) else wholes("a card", deck)


def _wanted(
    ranks: SupportsIndex, suits: SupportsIndex, game: Game, at_bound: bool = False
) -> _Wanted:
    return _Wanted(whole("ranks", ranks), whole("suits", suits), game, at_bound)


def play(deck: _Deck, game: Game = "classic") -> Play:
    """Play one deck."""
    return Play(**_native.play(_written(deck), game))


def trace(deck: _Deck, game: Game = "classic") -> list[Turn | Discard]:
    """Play one deck, and list every step of the game."""
    steps = _native.trace(_written(deck), game)
    return [Discard() if step is None else Turn(**step) for step in steps]


def reform(deck: _Deck, game: Game = "classic") -> list[int] | None:
    """The hits of a won deck, as a new deck. None if the deck is lost."""
    return _native.reform(_written(deck), game)


def follow(
    deck: _Deck, game: Game = "classic", *, max_steps: SupportsIndex = _DEFAULT_MAX_STEPS
) -> Fate:
    """Reform a deck again and again, until a deck is lost or repeated."""
    return Fate(**_native.follow(_written(deck), game, whole("max_steps", max_steps)))


def trajectory(
    deck: _Deck, game: Game = "classic", *, max_steps: SupportsIndex = _DEFAULT_MAX_STEPS
) -> list[list[int]]:
    """The deck and its reformed decks, up to the lost deck or the first repeated one."""
    return list(_native.trajectory(_written(deck), game, whole("max_steps", max_steps)))


def unreform(deck: _Deck, game: Game = "classic") -> list[int] | None:
    """A deck that reforms into this one, or None if there is none."""
    return next(origins(deck, game), None)


def origins(deck: _Deck, game: Game = "classic") -> Iterator[list[int]]:
    """Every deck that reforms into this one. Only the modular game can have several."""
    return _native.origins(_written(deck), game)


@overload
def count(
    ranks: SupportsIndex,
    suits: SupportsIndex = ...,
    game: Game = ...,
    *,
    by: None = ...,
    at_bound: bool = ...,
    method: _Method | None = ...,
    checkpoint: Checkpoint = ...,
    progress: Progress = ...,
) -> int: ...
@overload
def count(
    ranks: SupportsIndex,
    suits: SupportsIndex = ...,
    game: Game = ...,
    *,
    by: By,
    method: _Method | None = ...,
    checkpoint: Checkpoint = ...,
    progress: Progress = ...,
) -> Distribution: ...
def count(
    ranks: SupportsIndex,
    suits: SupportsIndex = 1,
    game: Game = "classic",
    *,
    by: By | None = None,
    at_bound: bool = False,
    method: _Method | None = None,
    checkpoint: Checkpoint = None,
    progress: Progress = None,
) -> int | Distribution:
    """How many decks are won, or with `by` a dict of counts. Suits are not told apart.

    `method` is "forward", which plays games from their first hit, or "backward", which builds won
    decks from their last hit. The default is the faster method, and the other can confirm it.

    A long count saves its progress in the cache folder, and the same call resumes it. `checkpoint`
    names another file for that, and `checkpoint=False` turns saving off.
    """
    with reporting(progress) as report:
        wanted = _wanted(ranks, suits, game, at_bound)
        found = _native.count_decks(wanted, by, method, checkpoint, report)
    if isinstance(found, int):
        return found
    distribution = Distribution(found["rows"])
    distribution.longest = found["longest"]
    return distribution


def won_decks(
    ranks: SupportsIndex,
    suits: SupportsIndex = 1,
    game: Game = "classic",
    *,
    at_bound: bool = False,
) -> Iterator[list[int]]:
    """The decks that `count` counts, one at a time."""
    return _native.won_decks(_wanted(ranks, suits, game, at_bound))


def best(ranks: SupportsIndex, suits: SupportsIndex = 1, game: Game = "classic") -> Best:
    """Find a deck with the highest score, within seconds."""
    return Best(**_native.best(_wanted(ranks, suits, game)))


def sample(
    ranks: SupportsIndex,
    suits: SupportsIndex = 1,
    game: Game = "classic",
    *,
    trials: SupportsIndex,
    seed: SupportsIndex = 0,
    at_bound: bool = False,
    progress: Progress = None,
) -> Sample:
    """Play random decks. A seed gives the same sample on any machine."""
    wanted = _wanted(ranks, suits, game, at_bound)
    with reporting(progress) as report:
        return Sample(
            **_native.sample(wanted, whole("trials", trials), whole("seed", seed), report)
        )


def descend(
    ranks: SupportsIndex,
    suits: SupportsIndex = 1,
    game: Game = "classic",
    *,
    trials: SupportsIndex,
    seed: SupportsIndex = 0,
    at_bound: bool = False,
    progress: Progress = None,
) -> Descents:
    """Estimate the chance of a win that is too rare for `sample` to meet."""
    wanted = _wanted(ranks, suits, game, at_bound)
    with reporting(progress) as report:
        found = _native.descend(wanted, whole("trials", trials), whole("seed", seed), report)
    if found.pop("is_lopsided"):
        warnings.warn("few trials carry the weight, so the interval means little", stacklevel=2)
    return Descents(**found)
