//! Rough models of the time and memory of the batched forward algorithm. No result and no
//! fingerprint depends on them.
//!
//! A unit has three parts: it lists its endings, plays its openings, and counts the pairs that fit.

use super::paths::ENOUGH_PILES;
use super::piles::{NARROW_CARDS, NarrowPile, WidePile};
use super::shape::ForwardBatched;
use crate::mousetrap::counting::backward_size::estimate_tree;
use crate::mousetrap::counting::distribution::By;
use crate::mousetrap::counting::fingerprinted::{Multiset, most_forward_endings};
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;

/// The time of a classic count of won decks, for each ending that the plain backward algorithm
/// would visit.
const COUNT_SECONDS: f64 = 0.09e-9;
/// The time of a modular count of won decks, for each such ending.
const MODULAR_COUNT_SECONDS: f64 = 1e-9;

/// The time of a count of won decks in hlm, for each order of an opening's cards.
const HLM_ORDER_SECONDS: f64 = 2e-9;
/// The time to find that a unit of hlm has no won ending.
const HLM_EMPTY_UNIT_SECONDS: f64 = 30e-6;

/// In a distribution, the time to play one ending and put it in its group.
const LISTED_ENDING_SECONDS: f64 = 100e-9;
/// In a distribution, the time of counting the pairs that fit, for each deck of the pack.
const DECK_SECONDS: f64 = 0.005e-9;
/// In a modular distribution, the time of counting the pairs that fit, for each deck of the pack.
const MODULAR_DECK_SECONDS: f64 = 0.5e-9;

/// With several suits, the time to play the openings, for each order of their cards.
const SUITS_ORDER_SECONDS: f64 = 15e-9;
/// With several suits in the modular game, the time to play the openings is modelled as this constant
/// times decks * opening_len^5.5 / ranks^1.5, where `decks` is the number of all decks of the pack.
///
/// The time grows so fast because a modular hit can come on many laps, and most such paths belong to
/// no deck. The formula matches the times of 16 packs of 14 to 32 cards within a factor of 2.
const MODULAR_SUITS_SECONDS: f64 = 5e-12;

/// The bytes that a thread takes for everything but its endings and its waiting piles.
const THREAD_BYTES: f64 = 4e6;

/// The modelled seconds of each unit, where `ending_cards` has the cards of each unit's endings.
pub(super) fn unit_costs(
    search: ForwardBatched,
    by: Option<By>,
    ending_cards: &[Multiset],
) -> Vec<f64> {
    let Goal { game, pack, .. } = search.goal;
    let mut costs = Vec::with_capacity(ending_cards.len());
    if by.is_none() && game == Game::Hlm {
        for cards in ending_cards {
            costs.push(hlm_unit_seconds(search, cards));
        }
        return costs;
    }

    // With one suit, all units are taken to be equal.
    if pack.suits() == 1 {
        let listing = listing_seconds(search, by, &ending_cards[0]);
        let each = listing + fitting_seconds(search, by) / ending_cards.len() as f64;
        return vec![each; ending_cards.len()];
    }

    // A unit's share of the time is its share of the orders of the openings' cards. The cards
    // 1 1 1 1 have one order, and 1 2 3 4 have 24.
    let orders_of = |cards| opening_orders(search, cards);
    let all_orders: f64 = ending_cards.iter().map(orders_of).sum();
    let seconds = playing_seconds(search, all_orders) + fitting_seconds(search, by);
    for cards in ending_cards {
        costs.push(listing_seconds(search, by, cards) + seconds * orders_of(cards) / all_orders);
    }
    costs
}

/// The time that one unit of a distribution takes to play every order of its ending's cards. A
/// count of won decks lists only the won endings, and `fitting_seconds` includes that.
fn listing_seconds(search: ForwardBatched, by: Option<By>, ending_cards: &Multiset) -> f64 {
    if by.is_none() {
        return 0.0;
    }
    LISTED_ENDING_SECONDS * orders(&ending_cards[..search.goal.pack.ranks()])
}

/// The time that all units together take to count the pairs that fit.
fn fitting_seconds(search: ForwardBatched, by: Option<By>) -> f64 {
    let goal = search.goal;
    let decks = goal.pack.deck_count().unwrap_or(0) as f64;
    match (by, goal.game) {
        (None, Game::Modular) => estimate_tree(goal) * MODULAR_COUNT_SECONDS,
        (None, _) => estimate_tree(goal) * COUNT_SECONDS,
        (Some(_), Game::Modular) => decks * MODULAR_DECK_SECONDS,
        (Some(_), _) => decks * DECK_SECONDS,
    }
}

/// The time that all units together take to play their openings, in a pack of several suits.
fn playing_seconds(search: ForwardBatched, all_orders: f64) -> f64 {
    let Goal { game, pack, .. } = search.goal;
    if game != Game::Modular {
        return SUITS_ORDER_SECONDS * all_orders;
    }
    let decks = pack.deck_count().unwrap_or(0) as f64;
    MODULAR_SUITS_SECONDS * decks * libm::pow(search.opening_len() as f64, 5.5)
        / libm::pow(pack.ranks() as f64, 1.5)
}

/// The number of orders of some cards, of which `copies` gives the number in each rank.
fn orders(copies: &[u8]) -> f64 {
    let mut orders = 1.0;
    let mut placed = 0.0;
    for &of_rank in copies {
        for copy in 1..=of_rank {
            placed += 1.0;
            orders *= placed / f64::from(copy);
        }
    }
    orders
}

/// The number of orders of the cards that an ending of `ending_cards` leaves to the opening.
fn opening_orders(search: ForwardBatched, ending_cards: &Multiset) -> f64 {
    let pack = search.goal.pack;
    let in_opening = ending_cards.map(|copies| pack.suits() as u8 - copies);
    orders(&in_opening[..pack.ranks()])
}

/// The time of one unit of a count of won decks in hlm. So few decks win hlm that the size of the
/// backward tree is no measure of this time. Nearly all units have no won ending, and are dropped
/// at once. The others play as many openings as in the classic game.
fn hlm_unit_seconds(search: ForwardBatched, ending_cards: &Multiset) -> f64 {
    let Goal { game, pack, .. } = search.goal;
    // A won game hits all but one of its last `len` cards. With `len` cards or fewer in play, no call is
    // higher than `len`. So the ending must hold at least `len - 1` cards of rank `len` or lower.
    let may_be_won = (2..=search.ending_len).all(|len| {
        let in_reach = &ending_cards[..game.horizon(len, pack.ranks())];
        usize::from(in_reach.iter().sum::<u8>()) + 1 >= len
    });
    if may_be_won {
        HLM_EMPTY_UNIT_SECONDS + HLM_ORDER_SECONDS * opening_orders(search, ending_cards)
    } else {
        HLM_EMPTY_UNIT_SECONDS
    }
}

/// The most memory of one thread. It holds one unit's endings, and a buffer of waiting piles for
/// each state of the search for openings.
pub(super) fn thread_bytes(search: ForwardBatched, ending_cards: &[Multiset]) -> f64 {
    const ENDING_BYTES: f64 = 8.0;
    let pack = search.goal.pack;
    let mut most_states = 0;
    for cards in ending_cards {
        let mut states = 1;
        for &copies in &cards[..pack.ranks()] {
            states *= pack.suits() + 1 - usize::from(copies);
        }
        most_states = most_states.max(states);
    }
    let pile_bytes =
        if pack.cards() <= NARROW_CARDS { size_of::<NarrowPile>() } else { size_of::<WidePile>() };
    let endings = most_forward_endings(pack, search.ending_len) as f64;
    THREAD_BYTES + ENDING_BYTES * endings + most_states as f64 * (ENOUGH_PILES * pile_bytes) as f64
}
