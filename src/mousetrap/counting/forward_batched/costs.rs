//! The time and memory of the forward count, roughly. No result depends on them.

use super::paths::ENOUGH;
use super::piles::{NARROW_CARDS, Narrow, Wide};
use super::shape::ForwardBatched;
use crate::mousetrap::counting::backward_size::estimate_tree;
use crate::mousetrap::counting::distribution::By;
use crate::mousetrap::counting::frozen::Choice;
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
/// To play the openings of several suits: for each order of their cards, and in the modular game
/// for each deck, times (the opening's length)^5.5 / ranks^1.5. A modular hit can come on many
/// laps, and most such paths belong to no deck. The powers fit 16 packs of 14 to 32 cards to 2x.
const SUITS_ORDER_SECONDS: f64 = 15e-9;
const MODULAR_SUITS_SECONDS: f64 = 5e-12;
/// What a thread takes beside its endings and its waiting piles.
const THREAD_BYTES: f64 = 4e6;

/// The time of each unit.
pub(super) fn seconds(search: ForwardBatched, by: Option<By>, choices: &[Choice]) -> Vec<f64> {
    let goal @ Goal { game, pack, .. } = search.goal;
    let decks = pack.deck_count().unwrap_or(0) as f64;
    let fitting = match (by, game) {
        (None, Game::Hlm) => {
            return choices.iter().map(|it| hlm_unit_seconds(search, it)).collect();
        }
        (None, Game::Modular) => estimate_tree(goal) * MODULAR_COUNT_SECONDS,
        (None, _) => estimate_tree(goal) * COUNT_SECONDS,
        (_, Game::Modular) => decks * MODULAR_DECK_SECONDS,
        _ => decks * DECK_SECONDS,
    };
    if pack.suits() == 1 {
        return vec![fitting / choices.len() as f64; choices.len()];
    }
    // The units differ as their openings' orders do: 1 1 1 1 has one, and 1 2 3 4 has 24.
    let orders = Vec::from_iter(choices.iter().map(|choice| opening_orders(search, choice)));
    let (all, len): (f64, _) = (orders.iter().sum(), search.opening_len() as f64);
    let playing = match game {
        Game::Modular => {
            MODULAR_SUITS_SECONDS * decks * libm::pow(len, 5.5)
                / libm::pow(pack.ranks() as f64, 1.5)
        }
        _ => SUITS_ORDER_SECONDS * all,
    };
    orders.iter().map(|orders| (playing + fitting) * orders / all).collect()
}

fn opening_orders(search: ForwardBatched, choice: &Choice) -> f64 {
    let pack = search.goal.pack;
    let cards =
        choice[..pack.ranks()].iter().flat_map(|&kept| 1..=pack.suits() - usize::from(kept));
    cards.zip(1..).map(|(copy, placed)| f64::from(placed) / copy as f64).product()
}

/// One unit of the won decks of hlm. Its tree is thin, and says nothing of this work: nearly all
/// units have no ending, and the others have as many openings as in the classic game.
fn hlm_unit_seconds(search: ForwardBatched, choice: &Choice) -> f64 {
    let Goal { game, pack, .. } = search.goal;
    // Of the last `len` cards, all but the one that is left must be within a count's reach.
    let can_end = (2..=search.ending_len).all(|len| {
        let in_reach = &choice[..game.horizon(len, pack.ranks())];
        usize::from(in_reach.iter().sum::<u8>()) + 1 >= len
    });
    EMPTY_UNIT_SECONDS + if can_end { ORDER_SECONDS * opening_orders(search, choice) } else { 0.0 }
}

/// Each state keeps room for the piles that have waited in it.
pub(super) fn thread_bytes(search: ForwardBatched, choices: &[Choice]) -> f64 {
    let pack = search.goal.pack;
    let orders: f64 = (1..=search.ending_len).map(|len| len.min(pack.ranks()) as f64).product();
    let states = |choice: &Choice| {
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
