//! The time and memory of the forward count, roughly. No result depends on them.

use super::paths::ENOUGH;
use super::piles::{NARROW_CARDS, Narrow, Wide};
use super::shape::{MOST_RANKS, Paired};
use crate::mousetrap::counting::distribution::By;
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;

/// For each ending of the backward search's tree.
const COUNT_SECONDS: f64 = 0.09e-9;
const MODULAR_COUNT_SECONDS: f64 = 1e-9;
/// In hlm: for each order of an opening's cards, and to find that a unit has no ending.
const ORDER_SECONDS: f64 = 2e-9;
const EMPTY_UNIT_SECONDS: f64 = 30e-6;
/// For each deck of a distribution.
const DECK_SECONDS: f64 = 0.5e-9;
const MODULAR_DECK_SECONDS: f64 = 3e-9;
/// What a thread takes beside its endings and its waiting piles.
const THREAD_BYTES: f64 = 4e6;

/// The whole count. `size` is as for [`Paired::plan`].
pub(super) fn seconds(goal: Goal, by: Option<By>, size: f64) -> f64 {
    let each = match (by, goal.game) {
        (None, Game::Modular) => MODULAR_COUNT_SECONDS,
        (None, _) => COUNT_SECONDS,
        (_, Game::Modular) => MODULAR_DECK_SECONDS,
        _ => DECK_SECONDS,
    };
    (size * each).max(least_seconds(goal))
}

/// One unit of the won decks of hlm. Its tree is thin, and says nothing of this work: nearly all
/// units have no ending, and the others have as many openings as in the classic game.
pub(super) fn hlm_unit_seconds(search: Paired, choice: &[u8; MOST_RANKS]) -> f64 {
    let Goal { game, pack, .. } = search.goal;
    // Of the last `len` cards, all but the one that is left must be within a count's reach.
    let can_end = (2..=search.ending_len).all(|len| {
        let in_reach = &choice[..game.horizon(len, pack.ranks())];
        usize::from(in_reach.iter().sum::<u8>()) + 1 >= len
    });
    if !can_end {
        return EMPTY_UNIT_SECONDS;
    }
    let factorial = |n: usize| (1..=n).map(|k| k as f64).product::<f64>();
    let alike =
        choice[..pack.ranks()].iter().map(|&copies| factorial(pack.suits() - usize::from(copies)));
    EMPTY_UNIT_SECONDS + ORDER_SECONDS * factorial(search.opening_len()) / alike.product::<f64>()
}

/// A floor for playing whole games face down. With few ranks, a long modular count leaves little
/// unknown, so a path stands for few decks. The power is fitted to packs of 2 to 7 ranks.
pub(crate) fn least_seconds(Goal { game, pack, .. }: Goal) -> f64 {
    let decks = pack.deck_count().filter(|_| game == Game::Modular && pack.suits() > 1);
    decks.unwrap_or(0) as f64 * MODULAR_DECK_SECONDS * (1.0 + (5.0 / pack.ranks() as f64).powi(6))
}

/// Each state keeps room for the piles that have waited in it.
pub(super) fn thread_bytes(search: Paired, choices: &[[u8; MOST_RANKS]]) -> f64 {
    let pack = search.goal.pack;
    let orders: f64 = (1..=search.ending_len).map(|len| len.min(pack.ranks()) as f64).product();
    let states = |choice: &[u8; MOST_RANKS]| {
        choice[..pack.ranks()]
            .iter()
            .map(|&copies| pack.suits() + 1 - usize::from(copies))
            .product()
    };
    let most_states: usize = choices.iter().map(states).max().unwrap_or(0);
    let pile_bytes =
        if pack.cards() <= NARROW_CARDS { size_of::<Narrow>() } else { size_of::<Wide>() };
    THREAD_BYTES + 8.0 * orders + most_states as f64 * (ENOUGH * pile_bytes) as f64
}
