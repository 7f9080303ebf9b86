//! Reformed decks: the hits of a won deck, in order, are played in turn.

use std::ops::ControlFlow;

use super::backward::Ending;
use super::deck::Deck;
use super::game::Game;
use super::play::Player;
use crate::error::{Error, Result};

/// Steps of the search for a modular deck's origins: a few seconds' worth.
const UNREFORM_STEPS: u64 = 20_000_000;

/// Where a deck's trajectory leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a deck is small, and copied freely")]
pub enum Fate {
    /// To a lost deck.
    Lost {
        /// How many decks were won on the way.
        reforms: u64,
        /// The lost deck.
        last: Deck,
    },
    /// To a cycle.
    Cycle {
        /// The steps before its first deck.
        preperiod: u64,
        /// The steps around it.
        length: u64,
    },
    /// To neither, within the steps allowed.
    Unknown,
}

/// The deck's reformed deck, if it is won.
pub fn reform(game: Game, deck: &Deck) -> Option<Deck> {
    Player::new(game).reform(deck)
}

/// The deck and its reformed decks in turn: up to a lost one, or for ever if they reach a cycle.
///
/// ```
/// use jimmy::mousetrap::{Game, trajectory};
///
/// let decks = trajectory(Game::Classic, &"4 2 1 3".parse()?).map(|deck| deck.to_string());
/// assert!(decks.eq(["4 2 1 3", "2 1 3 4", "3 2 1 4"]));
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn trajectory(game: Game, &deck: &Deck) -> impl Iterator<Item = Deck> + use<> {
    let mut player = Player::new(game);
    std::iter::successors(Some(deck), move |deck| player.reform(deck))
}

/// Follows a deck, in constant memory, to a lost or repeated deck within `max_steps` reforms.
///
/// ```
/// use jimmy::mousetrap::{Fate, Game, follow};
///
/// let fate = follow(Game::Classic, &"4 2 1 3".parse()?, 100);
/// assert_eq!(fate, Fate::Lost { reforms: 2, last: "3 2 1 4".parse()? });
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn follow(game: Game, deck: &Deck, max_steps: u64) -> Fate {
    Player::new(game).follow(deck, max_steps)
}

impl Player {
    /// Brent's method, which meets a cycle within three times the steps to its first repeat.
    pub(super) fn follow(&mut self, deck: &Deck, max_steps: u64) -> Fate {
        let (mut current, mut anchor, mut anchor_step) = (*deck, *deck, 0);
        for reforms in 0..=max_steps.saturating_mul(3) {
            let Some(next) = self.reform(&current) else {
                return if reforms <= max_steps {
                    Fate::Lost { reforms, last: current }
                } else {
                    Fate::Unknown
                };
            };
            current = next;
            if current == anchor {
                let length = reforms + 1 - anchor_step;
                let preperiod = self.preperiod(deck, length);
                return if preperiod + length <= max_steps {
                    Fate::Cycle { preperiod, length }
                } else {
                    Fate::Unknown
                };
            }
            if (reforms + 1).is_power_of_two() {
                (anchor, anchor_step) = (current, reforms + 1);
            }
        }
        Fate::Unknown
    }

    /// Two walkers a cycle's length apart meet at its first deck.
    fn preperiod(&mut self, deck: &Deck, length: u64) -> u64 {
        let mut step = |deck: Option<Deck>| self.reform(&deck?);
        let (mut behind, mut ahead) =
            (Some(*deck), (0..length).try_fold(*deck, |deck, _| step(Some(deck))));
        let mut steps = 0;
        while behind != ahead {
            (behind, ahead, steps) = (step(behind), step(ahead), steps + 1);
        }
        steps
    }

    /// Whether `deck`, which is on a cycle, is its least deck.
    pub(super) fn is_least_of_cycle(&mut self, deck: &Deck) -> bool {
        std::iter::successors(Some(*deck), |deck| self.reform(deck))
            .skip(1)
            .find(|next| next <= deck)
            == Some(*deck)
    }
}

/// The decks that reform into `deck`.
///
/// There is at most one, except in [`Game::Modular`], where a hit may come on any lap.
/// That search ends with an error if it goes for some seconds without a find.
///
/// ```
/// use jimmy::mousetrap::{Game, origins};
///
/// let found: Vec<_> = origins(Game::Classic, &"2 1 3 4".parse()?).collect::<Result<_, _>>()?;
/// assert_eq!(found, ["4 2 1 3".parse()?]);
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn origins(game: Game, &deck: &Deck) -> impl Iterator<Item = Result<Deck>> + use<> {
    let is_in_place = move |len: usize, rank: u8| deck.cards()[deck.cards().len() - len] == rank;
    let roots = Ending::shortest(game, deck.pack(), is_in_place);
    let mut search = Some(Ending::depth_first(roots, is_in_place));
    std::iter::from_fn(move || {
        let mut steps = search.as_mut()?.zip(1..);
        let (ending, _) =
            steps.find(|(ending, step)| ending.is_whole() || *step == UNREFORM_STEPS)?;
        if ending.is_whole() {
            return Some(Ok(ending.deck()));
        }
        search = None;
        Some(Err(Error::TooLarge(format!(
            "the search for decks that reform into this one gave up after {UNREFORM_STEPS} steps"
        ))))
    })
}

/// Calls `each` with the [`origins`] of `deck`, until it breaks.
pub fn unreform(
    game: Game,
    deck: &Deck,
    mut each: impl FnMut(&Deck) -> ControlFlow<()>,
) -> Result<()> {
    for origin in origins(game, deck) {
        if each(&origin?).is_break() {
            break;
        }
    }
    Ok(())
}

/// One deck that reforms into `deck`: the only one, outside the modular game.
pub(super) fn origin(game: Game, deck: &Deck) -> Option<Deck> {
    origins(game, deck).next()?.ok()
}
