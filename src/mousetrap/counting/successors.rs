//! The successors algorithm: the fates of all one-suit decks, with each deck played about once.
//!
//! Reforming is a function on the decks, and trajectories run into one another. So a table keeps
//! each deck's *distance*: the reforms that take it to a lost deck or on to a cycle. A trajectory
//! is played only until it meets a deck in the table. Suppose that 2 1 3 4 is known to be 1 reform
//! from a lost deck. Then one game shows that 4 2 1 3, which reforms into it, is 2 reforms away.
//!
//! All threads share the table without a lock. At worst two of them write the same entry.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use super::distribution::{By, DeckCounts, Distribution, Key};
use super::fingerprinted::{SUCCESSORS_UNIT_CARDS, sample_slices};
use super::packed::{PackedDeck, Reformer};
use crate::job::{Fingerprint, Plan, Slice, Worker};
use crate::mousetrap::deck::Pack;
use crate::mousetrap::game::Game;
use crate::run::Run;

/// Up to this many cards, the table holds every deck. That takes 80 MB.
///
/// With more cards it holds only the decks that begin with an ace, which come first in dictionary
/// order. Those decks have the long trajectories: the ace is hit first, so their reformed decks begin
/// with an ace too. With a prime number p of cards they never lose the modular game. After the first
/// hit the pile has fewer than p cards, so its length is coprime to p. As the calls 1 to p repeat,
/// every card therefore meets every call, and some card must be hit.
const MOST_CARDS_IN_FULL_TABLE: usize = 11;
/// The most cards of this algorithm. Their table takes 960 MB.
pub(super) const MOST_CARDS: usize = 13;
/// The rough time to find one deck's distance.
const DECK_SECONDS: f64 = 100e-9;

/// How many reforms take a deck to a lost deck, or on to a cycle.
#[derive(Clone, Copy)]
struct Distance {
    steps: u64,
    to_cycle: bool,
}

pub(super) struct SuccessorsPlan {
    pack: Pack,
    by: By,
    reformer: Reformer,
    /// An entry for each deck, in dictionary order. It is 0 if the deck's distance is unknown, and
    /// otherwise 1 + 2 * steps + to_cycle. The first worker makes the table.
    table: OnceLock<Vec<AtomicU16>>,
}

fn factorial(n: usize) -> u64 {
    (1..=n as u64).product()
}

impl SuccessorsPlan {
    /// Whether this algorithm can take the pack.
    pub(super) fn fits(pack: Pack) -> bool {
        pack.suits() == 1 && pack.cards() <= MOST_CARDS
    }

    /// Plans the distribution of trajectories that `by` names.
    pub(super) fn new(game: Game, pack: Pack, by: By) -> Self {
        Self { pack, by, reformer: Reformer::new(game, pack), table: OnceLock::new() }
    }

    fn table_len(&self) -> usize {
        let cards = self.pack.cards();
        let free_cards = if cards > MOST_CARDS_IN_FULL_TABLE { cards - 1 } else { cards };
        factorial(free_cards) as usize
    }

    /// A table with every distance unknown. If memory is short the table is empty, which costs
    /// only time.
    fn new_table(&self) -> Vec<AtomicU16> {
        let mut table = Vec::new();
        if table.try_reserve_exact(self.table_len()).is_ok() {
            table.resize_with(self.table_len(), AtomicU16::default);
        }
        table
    }

    fn decks_per_unit(&self) -> u64 {
        factorial(self.pack.cards().min(SUCCESSORS_UNIT_CARDS))
    }

    /// The decks of a slice in ascending order, each with its index among all decks.
    fn decks_in(&self, unit: usize, slice: Slice) -> impl Iterator<Item = (u64, PackedDeck)> {
        let cards = self.pack.cards();
        let unit_start = unit as u64 * self.decks_per_unit();
        let unit_end = unit_start + self.decks_per_unit() - 1;
        // An empty slice gets the empty range from 1 to 0.
        let (first, last) = slice.of_range(unit_start, unit_end).unwrap_or((1, 0));
        (first..=last).zip(PackedDeck::from_index(first, cards).onward(cards))
    }

    /// One slice's part of the distribution.
    fn count(&self, walker: &mut TrajectoryWalker<'_>, unit: usize, slice: Slice) -> Distribution {
        let mut found = Distribution::default();
        let mut decks_by_length: Vec<u128> = Vec::new();
        let mut endless = 0;
        for (index, deck) in self.decks_in(unit, slice) {
            let Distance { steps, to_cycle } = walker.distance(deck, index);
            endless += u128::from(to_cycle && self.by == By::Reforms);
            let length = match (self.by, to_cycle) {
                (By::Reforms, false) if steps > 0 => Some(steps),
                (By::Preperiod, true) => Some(steps),
                (By::Cycles, true) if steps == 0 => walker.length_of_cycle_led_by(deck),
                _ => None,
            };
            let Some(length) = length else { continue };
            // The decks ascend, so the first deck of a new greatest length is the least such deck.
            if length as usize >= decks_by_length.len() {
                decks_by_length.resize(length as usize + 1, 0);
                // `Count::finish` finds the example of one reform.
                if length > 1 || self.by != By::Reforms {
                    found.offer_example(length, &deck.unpacked(self.pack).to_deck());
                }
            }
            decks_by_length[length as usize] += 1;
        }
        for (length, &decks) in decks_by_length.iter().enumerate() {
            if decks > 0 {
                found.add(Key::Number(length as u64), decks);
            }
        }
        if endless > 0 {
            found.add(Key::Endless, endless);
        }
        found
    }
}

impl Plan<DeckCounts> for SuccessorsPlan {
    fn units(&self) -> usize {
        (factorial(self.pack.cards()) / self.decks_per_unit()) as usize
    }

    fn describe(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add_name("successors");
        for (unit, slice) in sample_slices(self.units()) {
            for (_, deck) in self.decks_in(unit, slice) {
                fingerprint.add(deck.unpacked(self.pack).cards().iter().map(|&rank| rank.into()));
            }
        }
    }

    fn cost(&self, _unit: usize) -> f64 {
        DECK_SECONDS * self.decks_per_unit() as f64
    }

    fn memory(&self, _threads: usize, _share: f64) -> f64 {
        (self.table_len() * size_of::<AtomicU16>()) as f64
    }

    fn worker<'a>(&'a self, _run: Run<'a>) -> Worker<'a, DeckCounts> {
        let table = self.table.get_or_init(|| self.new_table());
        let mut walker = TrajectoryWalker { reformer: &self.reformer, table, path: Vec::new() };
        Box::new(move |unit, slice| DeckCounts::By(self.count(&mut walker, unit, slice)))
    }
}

/// Follows trajectories for one thread, and enters what it learns in the shared table.
struct TrajectoryWalker<'a> {
    reformer: &'a Reformer,
    table: &'a [AtomicU16],
    /// The won decks of the present trajectory, whose distances are not yet known.
    path: Vec<IndexedDeck>,
}

#[derive(Clone, Copy)]
struct IndexedDeck {
    deck: PackedDeck,
    /// The deck's place in dictionary order.
    index: u64,
}

impl TrajectoryWalker<'_> {
    /// The entry of the deck with this index, if the table reaches that far.
    fn entry(&self, index: u64) -> Option<&AtomicU16> {
        self.table.get(usize::try_from(index).ok()?)
    }

    fn known_distance(&self, index: u64) -> Option<Distance> {
        let stored = self.entry(index)?.load(Relaxed).checked_sub(1)?;
        Some(Distance { steps: (stored / 2).into(), to_cycle: stored % 2 == 1 })
    }

    /// The distance of `deck`, whose place in dictionary order is `index`.
    fn distance(&mut self, mut deck: PackedDeck, mut index: u64) -> Distance {
        // Play until a deck is known, is lost, or repeats. `on_cycle` is the number of decks at
        // the end of the path that lie on a cycle.
        let (mut distance, on_cycle) = loop {
            if let Some(distance) = self.known_distance(index) {
                // If this deck is on a cycle, another thread may still be writing that cycle's decks into
                // the table. Then the last decks of the path may be on the cycle too, although the table
                // did not have them yet.
                if distance.to_cycle && distance.steps == 0 && !self.path.is_empty() {
                    break (distance, self.tail_on_cycle(deck));
                }
                break (distance, 0);
            }
            let Some(next) = self.reformer.reform(deck) else {
                break (Distance { steps: 0, to_cycle: false }, 0);
            };
            self.path.push(IndexedDeck { deck, index });
            // Brent's cycle detection: compare with the latest of the path's decks 1, 2, 4, 8, ...
            if next == self.path[(1 << self.path.len().ilog2()) - 1].deck {
                break (Distance { steps: 0, to_cycle: true }, self.tail_on_cycle(next));
            }
            deck = next;
            index = next.index(self.reformer.cards());
        };
        // Go back along the path. Each deck that is not on a cycle is one step further away.
        for (behind, walked) in self.path.iter().rev().enumerate() {
            distance.steps += u64::from(behind >= on_cycle);
            // A distance that does not fit an entry stays unknown.
            let stored = u16::try_from(1 + 2 * distance.steps + u64::from(distance.to_cycle));
            if let (Some(entry), Ok(stored)) = (self.entry(walked.index), stored) {
                entry.store(stored, Relaxed);
            }
        }
        self.path.clear();
        distance
    }

    /// The other decks of the cycle that `deck` is on, in the order in which they follow it.
    fn rest_of_cycle(&self, deck: PackedDeck) -> impl Iterator<Item = PackedDeck> {
        let reform = |&deck: &PackedDeck| self.reformer.reform(deck);
        std::iter::successors(reform(&deck), reform).take_while(move |&next| next != deck)
    }

    /// How many decks at the end of the path lie on the cycle of `deck`. The path's last deck
    /// reforms into `deck`.
    fn tail_on_cycle(&self, deck: PackedDeck) -> usize {
        let mut cycle = vec![deck];
        cycle.extend(self.rest_of_cycle(deck));
        let backwards = self.path.iter().rev().zip(cycle.iter().rev().cycle());
        backwards.take_while(|&(walked, on_cycle)| walked.deck == *on_cycle).count()
    }

    /// The length of the cycle that `deck` is on, if `deck` is the least deck of that cycle.
    fn length_of_cycle_led_by(&self, deck: PackedDeck) -> Option<u64> {
        self.rest_of_cycle(deck).try_fold(1, |length, next| (next > deck).then_some(length + 1))
    }
}
