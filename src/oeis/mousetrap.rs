//! The rules for sequences about Cayley's Mousetrap with one suit. Each step counts the decks of one
//! size, so its `low` and `high` are both that number of cards.
//!
//! The won decks and their reforms are confirmed by the library's other [`Method`]. So are the lost
//! decks, which are all the rest. The counts by hits are confirmed by two slow and simple methods that
//! are written here: playing every deck, and permanents for the decks with one hit.

use std::sync::Arc;

use super::rule::{Recount, Rule, Step};
use super::task::{Findings, Loop, Task};
use crate::choice::Choice;
use crate::error::ShardedJob;
use crate::mousetrap::{By, Count, Game, Goal, Method, Pack};

/// Playing each deck confirms the counts by hits up to this many cards. The 12! decks take about a minute.
const MOST_PLAYED_CARDS: u64 = 12;
/// Permanents confirm the decks with one hit up to this many cards. Each further card more than doubles
/// their time, which is about ten seconds for 24.
const MOST_PERMANENT_CARDS: u64 = 24;
/// The forward method follows the reforms of at most this many cards.
const MOST_FOLLOWED_CARDS: u64 = 13;
/// The time to count the decks of all sizes up to some size, as a multiple of the last count's time. Each
/// card makes a count about ten times as long.
const ALL_SIZES: f64 = 1.1;

/// What a sequence counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counted {
    /// The won decks.
    Won,
    /// The lost decks.
    Lost,
    /// The decks that are reformed exactly this many times.
    Reformed(usize),
    /// The decks with exactly one hit.
    OneHit,
    /// A triangle, whose row for n cards counts the decks with 0, 1, ... n hits. It starts with the one
    /// deck of no cards.
    RowsByHits,
    /// A triangle, whose row for n cards counts the decks whose only hit is 1, 2, ... n.
    RowsByOnlyHit,
}

/// A count of decks, for each size of deck in turn.
pub(super) struct Decks {
    pub(super) counted: Counted,
    /// The number of cards of the first step.
    pub(super) first_cards: u64,
}

impl Decks {
    /// How many terms the decks of up to `cards` give.
    fn terms_up_to(&self, cards: u64) -> usize {
        (match self.counted {
            Counted::RowsByHits => (cards + 1) * (cards + 2) / 2,
            Counted::RowsByOnlyHit => cards * (cards + 1) / 2,
            _ => cards + 1 - self.first_cards,
        }) as usize
    }

    /// The number of cards for the term that follows `known` others.
    fn cards_after(&self, known: usize) -> u64 {
        let mut cards = self.first_cards;
        while self.terms_up_to(cards) <= known {
            cards += 1;
        }
        cards
    }

    fn by(&self) -> Option<By> {
        match self.counted {
            Counted::Won | Counted::Lost => None,
            Counted::Reformed(_) => Some(By::Reforms),
            Counted::OneHit | Counted::RowsByOnlyHit => Some(By::OnlyHit),
            Counted::RowsByHits => Some(By::Hits),
        }
    }

    /// The library's count for this size. Its method is named, so that a checkpoint does not depend on
    /// which method is the default.
    fn count(&self, cards: u64, confirms: bool) -> Option<Count> {
        let is_backward = (self.by() == Some(By::Reforms)) != confirms;
        let method = if is_backward { Method::Backward } else { Method::Forward };
        Count::of(Goal::won(Game::Classic, Pack::new(cards, 1).ok()?), self.by(), Some(method)).ok()
    }

    fn most_confirmed_cards(&self) -> u64 {
        match self.by() {
            None => u64::MAX,
            Some(By::Reforms) => MOST_FOLLOWED_CARDS,
            Some(By::Hits) => MOST_PLAYED_CARDS,
            Some(_) => MOST_PERMANENT_CARDS,
        }
    }
}

impl Rule for Decks {
    fn next_step(&self, terms: &[u128], _wanted: usize, _last: Option<Step>) -> Option<Step> {
        let cards = self.cards_after(terms.len());
        Some(Step::computing(terms.len(), cards, cards))
    }

    fn next_recount(&self, _terms: &[u128], confirmed: usize) -> Option<Recount> {
        let cards = self.cards_after(confirmed);
        let step = Step::confirming(confirmed, cards, cards);
        let terms = self.terms_up_to(cards) - confirmed;
        (cards <= self.most_confirmed_cards()).then_some(Recount { step, terms })
    }

    fn second_method(&self) -> &'static str {
        match self.by() {
            None => "building the won decks backward from their last hit",
            Some(By::Reforms) => "playing every deck and following its reforms",
            Some(By::Hits) => "playing every deck",
            Some(_) => "computing a permanent for each possible hit, by Ryser's formula",
        }
    }

    fn task(&self, step: Step) -> Option<Task> {
        let cards = step.low;
        if cards == 0 || (step.confirms && cards > self.most_confirmed_cards()) {
            return None;
        }
        match self.by() {
            Some(By::Hits) if step.confirms => Some(Task::Loop(playing_every_deck(cards as usize))),
            Some(By::OnlyHit) if step.confirms => Some(Task::Loop(permanents(cards as usize))),
            _ => self.count(cards, step.confirms).map(Task::Count),
        }
    }

    fn new_terms(&self, step: Step, _earlier: &[u128], findings: Findings) -> Vec<u128> {
        let cards = step.low as usize;
        let row_from = |first_key: usize| (first_key..=cards).map(|key| findings.count(key));
        match self.counted {
            Counted::Won => vec![findings.count(0)],
            Counted::Lost => vec![factorial(cards).saturating_sub(findings.count(0))],
            // The deck 1 2 reforms into itself, and so endlessly. The OEIS counts it as reformed once.
            Counted::Reformed(1) if cards == 2 => vec![findings.count(0)],
            Counted::Reformed(times) => vec![findings.count(times)],
            Counted::OneHit => vec![row_from(1).fold(0, u128::saturating_add)],
            Counted::RowsByOnlyHit => row_from(1).collect(),
            Counted::RowsByHits => {
                let deck_of_no_cards = (cards == 1).then_some(1);
                deck_of_no_cards.into_iter().chain(row_from(0)).collect()
            }
        }
    }

    fn typical_step(&self, wanted: usize, confirms: bool) -> (Step, f64) {
        let most_cards = if confirms { self.most_confirmed_cards() } else { u64::MAX };
        let cards = self.cards_after(wanted - 1).min(most_cards);
        let factor = match self.by() {
            // Each card only about doubles the time of the permanents.
            Some(By::OnlyHit) if confirms => 1.8,
            // The time of this count grows about as the cube of the number of cards.
            Some(By::OnlyHit) => 1.0 + cards as f64 / 4.0,
            _ => ALL_SIZES,
        };
        (Step { confirms, known: 0, low: cards, high: cards }, factor)
    }

    fn sharded_job(&self, reach: usize, _wanted: u64) -> Option<ShardedJob> {
        let cards = self.cards_after(reach);
        self.count(cards, false)?;
        Some(ShardedJob::Decks { cards, by: self.by().map(By::name) })
    }
}

fn factorial(n: usize) -> u128 {
    (1..=n as u128).fold(1, u128::saturating_mul)
}

/// Counts the decks by their hits, by playing each one. The decks are numbered, and a round plays a run of
/// consecutive numbers.
fn playing_every_deck(cards: usize) -> Loop {
    const ROUND_DECKS: u32 = 1 << 16;
    const DECK_SECONDS: f64 = 100e-9;
    // At most 12! decks are played, and their numbers fit in 32 bits.
    let decks = factorial(cards) as u32;
    Loop {
        rounds: decks.div_ceil(ROUND_DECKS) as usize,
        round_seconds: f64::from(decks.min(ROUND_DECKS)) * DECK_SECONDS,
        body: Arc::new(move |round| {
            let first = round as u32 * ROUND_DECKS;
            let mut counts = vec![0; cards + 1];
            let mut deck = Vec::new();
            for number in first..decks.min(first + ROUND_DECKS) {
                deal(number, cards, &mut deck);
                counts[hits(&mut deck)] += 1;
            }
            Findings { counts, ..Findings::default() }
        }),
    }
}

/// Makes `deck` the order of `cards` that has this `number`. The number's digits, in the radices 1, 2, 3
/// and so on, say with which place each new card is swapped.
fn deal(mut number: u32, cards: usize, deck: &mut Vec<usize>) {
    deck.clear();
    for card in 1..=cards {
        deck.push(card);
        deck.swap(card - 1, (number % card as u32) as usize);
        number /= card as u32;
    }
}

/// Plays a deck, and returns its number of hits. The cards that are hit are removed.
fn hits(deck: &mut Vec<usize>) -> usize {
    let cards = deck.len();
    let mut top = 0;
    let mut call = 1;
    while call <= cards && !deck.is_empty() {
        if deck[top] == call {
            deck.remove(top);
            call = 1;
        } else {
            top += 1;
            call += 1;
        }
        if top == deck.len() {
            top = 0;
        }
    }
    cards - deck.len()
}

/// Counts the decks with exactly one hit, by the rank of that hit. Each rank is a round.
fn permanents(cards: usize) -> Loop {
    const PRODUCT_SECONDS: f64 = 1e-9;
    Loop {
        rounds: cards,
        round_seconds: (cards << (cards - 1)) as f64 * PRODUCT_SECONDS,
        body: Arc::new(move |round| {
            let mut findings = Findings::default();
            findings.add_count(round + 1, permanent(&allowed_ranks(cards, round + 1)));
            findings
        }),
    }
}

/// Which ranks each place may hold, in a deck whose only hit is the card `hit`.
///
/// That card lies at place `hit`. No other place may hold a number that is ever called there, since that
/// would be another hit. With 4 cards and the hit 2, place 1 is called 1 before the hit. After the hit,
/// the places 3, 4, 1, 3 are called 1, 2, 3, 4. So place 1 holds neither 1 nor 3, and must hold the 4.
///
/// The result is a square matrix with a row for each place and a column for each rank, except `hit`.
fn allowed_ranks(cards: usize, hit: usize) -> Vec<Vec<bool>> {
    let others = Vec::from_iter((hit + 1..=cards).chain(1..hit));
    let calls_before = (1..hit).zip(1..);
    let calls_after = others.iter().copied().cycle().zip(1..=cards);
    let places_and_calls = Vec::from_iter(calls_before.chain(calls_after));
    let row = |&place: &usize| {
        Vec::from_iter(others.iter().map(|&rank| !places_and_calls.contains(&(place, rank))))
    };
    others.iter().map(row).collect()
}

/// The number of ways to choose one true entry in each row, no two in a column.
///
/// Ryser's formula sums over the sets of columns. A set adds the product of the rows' sums within it, and
/// the sign is negative if it leaves out an odd number of columns. The sets are taken in the order of a
/// Gray code, so that each differs from the one before in a single column.
fn permanent(matrix: &[Vec<bool>]) -> u128 {
    let size = matrix.len();
    let mut row_sums = vec![0u64; size];
    // The empty set of columns adds 0, except in a matrix with no rows.
    let mut total = u128::from(size == 0);
    for turn in 1..1u64 << size {
        let columns = turn ^ (turn >> 1);
        let changed = turn.trailing_zeros() as usize;
        let is_added = columns >> changed & 1 == 1;
        let mut product: u128 = 1;
        for (sum, row) in row_sums.iter_mut().zip(matrix) {
            let entry = u64::from(row[changed]);
            *sum = if is_added { *sum + entry } else { *sum - entry };
            product = product.wrapping_mul((*sum).into());
        }
        // A partial total may be negative. The whole is not, so wrapping arithmetic gives it exactly.
        let is_negative = (size as u32 - columns.count_ones()) % 2 == 1;
        total = if is_negative { total.wrapping_sub(product) } else { total.wrapping_add(product) };
    }
    total
}
