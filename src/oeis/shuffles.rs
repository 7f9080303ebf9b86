//! The rules for sequences about the *period* of a shuffle: how many times it is done until the deck is
//! restored.
//!
//! The first method asks [`shuffle`](crate::shuffle), which finds a period by factoring. The second
//! method follows the OEIS's definition. Modulo 9, the powers of 2 are 2, 4, 8, 7, 5, 1, so six
//! out-shuffles restore 10 cards.

use std::sync::Arc;

use super::rule::{Recount, Rule, Step};
use super::task::{Findings, Loop, Task};
use crate::arith::is_prime;
use crate::error::ShardedJob;
use crate::pseudoprime::Found;
use crate::shuffle::{Move, Routine};

/// The first step covers this many numbers, which take a few milliseconds.
const FIRST_STEP_LEN: u64 = 4096;
/// Each later step ends at most this many times as far out as it begins.
const GROWTH: u64 = 4;
/// The numbers in one round of a step's loop.
const ROUND_LEN: u64 = 1024;
/// The rough time to find one period by factoring.
const FACTORING_SECONDS: f64 = 1e-6;
/// The rough time to double a number and reduce it.
const DOUBLING_SECONDS: f64 = 1e-9;
/// The second method covers the indices, or the primes, below this. Its time grows with the square of
/// this bound, and is under a minute.
const DOUBLING_BOUND: u64 = 200_000;
/// A period is stored as one number: its index times 2^32, plus the period. So sorting the numbers puts
/// the periods in order. No index or period that is in reach needs more than this many bits.
const PERIOD_BITS: u32 = 32;
const SECOND_METHOD: &str = "computing the powers of 2 one by one";

/// The loop that calls `find` for each number of the step, and collects what it returns.
fn for_each_number(
    step: Step,
    find: impl Fn(u64) -> Option<u64> + Send + Sync + 'static,
) -> Option<Task> {
    let Step { low, high, .. } = step;
    if low > high || high >> PERIOD_BITS > 0 {
        return None;
    }
    // A mean period is about a quarter of the modulus.
    let doubling_seconds = high as f64 / 4.0 * DOUBLING_SECONDS;
    let seconds = FACTORING_SECONDS + if step.confirms { doubling_seconds } else { 0.0 };
    Some(Task::Loop(Loop {
        rounds: ((high - low) / ROUND_LEN + 1) as usize,
        round_seconds: seconds * ROUND_LEN.min(high - low + 1) as f64,
        body: Arc::new(move |round| {
            let first = low + round as u64 * ROUND_LEN;
            let numbers = first..=high.min(first + ROUND_LEN - 1);
            Findings::of_numbers(Found(numbers.filter_map(&find).collect()))
        }),
    }))
}

/// How many times `shuffle` is done until it restores a deck of `cards`.
fn period(shuffle: Move, cards: u64) -> Option<u64> {
    Routine::new(cards, [shuffle]).ok()?.order().ok()?.to_i128()?.try_into().ok()
}

/// The least m > 0 for which 2^m is 1 modulo the odd `modulus`. With `allows_minus_1`, it may also be -1.
fn doublings(modulus: u64, allows_minus_1: bool) -> u64 {
    let mut power = 1 % modulus;
    let mut count = 0;
    loop {
        power = if 2 * power < modulus { 2 * power } else { 2 * power - modulus };
        count += 1;
        if power == 1 % modulus || (allows_minus_1 && power == modulus - 1) {
            return count;
        }
    }
}

/// The periods of one shuffle, for n from 0. The numbers of a step are values of n.
#[derive(Clone, Copy)]
pub(super) enum Periods {
    /// Of the out-shuffle of 2n + 2 cards.
    Out,
    /// Of Monge's shuffle of 2n cards.
    Monge,
    /// Of the milk shuffle of n + 1 cards.
    Milk,
}

impl Periods {
    fn by_factoring(self, n: u64) -> Option<u64> {
        match self {
            Self::Out => period(Move::Out, 2 * n + 2),
            // A deck of no cards has the period 1, as a deck of one card has.
            Self::Monge => period(Move::Monge, (2 * n).max(1)),
            Self::Milk => period(Move::Milk, n + 1),
        }
    }

    fn by_doubling(self, n: u64) -> u64 {
        match self {
            Self::Out => doublings(2 * n + 1, false),
            Self::Monge => doublings(4 * n + 1, true),
            Self::Milk => doublings(2 * n + 1, true),
        }
    }
}

impl Rule for Periods {
    fn next_step(&self, terms: &[u128], wanted: usize, _last: Option<Step>) -> Option<Step> {
        let low = terms.len() as u64;
        let end = (GROWTH * low).max(FIRST_STEP_LEN).min(wanted as u64);
        Some(Step::computing(terms.len(), low, end - 1))
    }

    fn next_recount(&self, terms: &[u128], confirmed: usize) -> Option<Recount> {
        let (step, _) = self.typical_step(terms.len(), true);
        (confirmed == 0).then_some(Recount { step, terms: step.high as usize + 1 })
    }

    fn second_method(&self) -> &'static str {
        SECOND_METHOD
    }

    fn task(&self, step: Step) -> Option<Task> {
        let periods = *self;
        for_each_number(step, move |n| {
            let period =
                if step.confirms { periods.by_doubling(n) } else { periods.by_factoring(n)? };
            Some(n << PERIOD_BITS | period)
        })
    }

    fn new_terms(&self, _step: Step, _earlier: &[u128], findings: Findings) -> Vec<u128> {
        findings.numbers.0.into_iter().map(|packed| (packed % (1 << PERIOD_BITS)).into()).collect()
    }

    fn typical_step(&self, wanted: usize, confirms: bool) -> (Step, f64) {
        let end = if confirms { DOUBLING_BOUND.min(wanted as u64) } else { wanted as u64 };
        (Step { confirms, known: 0, low: 0, high: end - 1 }, 1.0)
    }

    fn sharded_job(&self, _reach: usize, _wanted: u64) -> Option<ShardedJob> {
        None
    }
}

/// The odd N for which a deck of N cards has the full period N - 1 under perfect shuffles. They are the
/// primes with the primitive root 2. The numbers of a step are values of N.
pub(super) struct FullPeriods;

impl FullPeriods {
    /// About the size of the term at this position, counted from 1.
    fn rough_term(position: usize) -> u64 {
        // Artin's constant is the conjectured share of the primes that are terms.
        const ARTIN: f64 = 0.374;
        // The k-th prime is a little below k ln(k ln k). The 10 keeps the logarithms positive.
        let k = position as f64 / ARTIN + 10.0;
        (k * libm::log(k * libm::log(k))) as u64
    }
}

impl Rule for FullPeriods {
    fn next_step(&self, terms: &[u128], wanted: usize, last: Option<Step>) -> Option<Step> {
        let low = last.map_or(1, |last| last.high + 1);
        let high = Self::rough_term(wanted).min(GROWTH * low).max(low + FIRST_STEP_LEN);
        Some(Step::computing(terms.len(), low, high))
    }

    fn next_recount(&self, terms: &[u128], confirmed: usize) -> Option<Recount> {
        Recount::of_list(terms, confirmed, DOUBLING_BOUND)
    }

    fn second_method(&self) -> &'static str {
        SECOND_METHOD
    }

    fn task(&self, step: Step) -> Option<Task> {
        let has_full_period = move |n: u64| {
            if step.confirms {
                doublings(n, false) == n - 1
            } else {
                is_prime(n) && period(Move::In, n) == Some(n - 1)
            }
        };
        for_each_number(step, move |n| (n % 2 == 1 && has_full_period(n)).then_some(n))
    }

    fn new_terms(&self, _step: Step, _earlier: &[u128], findings: Findings) -> Vec<u128> {
        findings.numbers.0.into_iter().map(u128::from).collect()
    }

    fn typical_step(&self, wanted: usize, confirms: bool) -> (Step, f64) {
        let stop = Self::rough_term(wanted);
        let high = if confirms { stop.min(DOUBLING_BOUND) } else { stop };
        (Step { confirms, known: 0, low: 1, high }, 1.0)
    }

    fn sharded_job(&self, _reach: usize, _wanted: u64) -> Option<ShardedJob> {
        None
    }
}
