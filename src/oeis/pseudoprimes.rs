//! The rules for sequences of pseudoprimes: lists of them, counts below each power of ten, and the least
//! one for each test of a series. Every step is a [`Search`] of the range `low..=high`.

use super::rule::{Recount, Rule, Step};
use super::task::{Findings, Task};
use crate::choice::Choice;
use crate::error::ShardedJob;
use crate::primality::{Parity, Test};
use crate::pseudoprime::{FIRST_WIDTH, Search, next_stop};

/// The window search confirms the terms up to here. Its time grows with the stop, and is a few minutes
/// of processor time at this one.
const WINDOW_SEARCH_BOUND: u64 = 1_000_000_000_000;
/// For a Lucas test, a test of every odd number confirms the terms up to here, in about ten minutes.
const EVERY_NUMBER_BOUND: u64 = 10_000_000_000;
/// The time of the searches of all decades up to a stop, as a multiple of the last one's time. Each takes
/// about five times as long as the one before, and 1 + 1/5 + 1/25 + ... is 1.25.
const ALL_DECADES: f64 = 1.25;
/// The time of all the steps of a list, as a multiple of one search to its last term. The step before
/// the last may end anywhere from an eighth of the way to nearly all of it, so this is only a mean.
const ALL_STEPS_OF_A_LIST: f64 = 1.8;

fn search(test: &Test, step: Step) -> Task {
    let search = Search::new(step.low..=step.high).with_test(test.clone());
    if step.confirms { Task::ConfirmingSearch(search) } else { Task::Search(search) }
}

/// The last number that the second method covers.
fn confirming_bound(test: &Test) -> u64 {
    if test.bases().is_some() { WINDOW_SEARCH_BOUND } else { EVERY_NUMBER_BOUND }
}

fn second_method(test: &Test) -> &'static str {
    match test.bases() {
        Some(_) => "testing the possible multiples of each prime up to the square root",
        None => "testing every odd number",
    }
}

/// The step of one method that searches from 1 to `stop`, or as far as that method goes.
fn whole_search(test: &Test, known: usize, stop: u64, confirms: bool) -> Step {
    let high = if confirms { stop.min(confirming_bound(test)) } else { stop };
    Step { confirms, known, low: 1, high }
}

/// The search for the pseudoprimes up to 10^`digits`, or up to 2^64-1 if that is less.
fn sharded_search(test: &Test, digits: u32) -> ShardedJob {
    ShardedJob::Search {
        digits,
        kind: test.kind().name(),
        bases: test.chosen_bases().map_or(Vec::new(), |bases| bases.as_slice().to_vec()),
        is_even_only: test.parity == Parity::Even,
        factor_count: test.factor_count,
    }
}

/// The pseudoprimes to one test, ascending.
pub(super) struct List {
    pub(super) test: Test,
    /// Whether the prime 2 comes first, as it does among the even pseudoprimes.
    pub(super) starts_with_2: bool,
    /// Roughly how many terms lie below 10^15. Only estimates and advice use this and the next field.
    pub(super) rough_count_to_1e15: f64,
    /// A list with r times as many terms reaches about r to this power times as far.
    pub(super) thinning_exponent: f64,
}

impl List {
    /// A list that thins out as most do: about X^(5/12) of its terms lie below X.
    pub(super) fn new(test: Test, rough_count_to_1e15: f64) -> Self {
        Self { test, starts_with_2: false, rough_count_to_1e15, thinning_exponent: 12.0 / 5.0 }
    }

    /// About the size of the term at this position, counted from 1.
    fn rough_term(&self, position: f64) -> f64 {
        1e15 * libm::pow(position / self.rough_count_to_1e15, self.thinning_exponent)
    }
}

impl Rule for List {
    fn next_step(&self, terms: &[u128], wanted: usize, last: Option<Step>) -> Option<Step> {
        let Some(last) = last else { return Some(Step::computing(0, 1, FIRST_WIDTH)) };
        let high = next_stop(1, last.high, terms.len(), wanted as u64);
        Some(Step::computing(terms.len(), last.high.checked_add(1)?, high))
    }

    fn next_recount(&self, terms: &[u128], confirmed: usize) -> Option<Recount> {
        Recount::of_list(terms, confirmed, confirming_bound(&self.test))
    }

    fn second_method(&self) -> &'static str {
        second_method(&self.test)
    }

    fn task(&self, step: Step) -> Option<Task> {
        Some(search(&self.test, step))
    }

    fn new_terms(&self, step: Step, _earlier: &[u128], findings: Findings) -> Vec<u128> {
        let two = (self.starts_with_2 && step.low == 1).then_some(2);
        two.into_iter().chain(findings.numbers.0).map(u128::from).collect()
    }

    fn typical_step(&self, wanted: usize, confirms: bool) -> (Step, f64) {
        let stop = (self.rough_term(wanted as f64) as u64).max(FIRST_WIDTH);
        let factor = if confirms { 1.0 } else { ALL_STEPS_OF_A_LIST };
        (whole_search(&self.test, 0, stop, confirms), factor)
    }

    fn sharded_job(&self, reach: usize, wanted: u64) -> Option<ShardedJob> {
        // The last term's size is only a guess, so the search goes at least twice as far.
        let digits = libm::log10(2.0 * self.rough_term(wanted as f64)).ceil() as u32;
        let has_next_below_2_64 = self.rough_term(reach as f64 + 1.0) < u64::MAX as f64;
        has_next_below_2_64.then(|| sharded_search(&self.test, digits))
    }
}

/// How many pseudoprimes lie below 10^n.
pub(super) struct DecadeCounts {
    pub(super) test: Test,
    /// The n of the first term.
    pub(super) first_exponent: u32,
}

impl DecadeCounts {
    /// The step for the term that follows `known` others. There is none past 10^19.
    fn step(&self, known: usize, confirms: bool) -> Option<Step> {
        let power = 10u64.checked_pow(self.first_exponent + known as u32)?;
        Some(Step {
            confirms,
            known,
            low: if known == 0 { 1 } else { power / 10 },
            high: power - 1,
        })
    }
}

impl Rule for DecadeCounts {
    fn next_step(&self, terms: &[u128], _wanted: usize, _last: Option<Step>) -> Option<Step> {
        self.step(terms.len(), false)
    }

    fn next_recount(&self, _terms: &[u128], confirmed: usize) -> Option<Recount> {
        let step = self.step(confirmed, true)?;
        (step.high <= confirming_bound(&self.test)).then_some(Recount { step, terms: 1 })
    }

    fn second_method(&self) -> &'static str {
        second_method(&self.test)
    }

    fn task(&self, step: Step) -> Option<Task> {
        Some(search(&self.test, step))
    }

    fn new_terms(&self, _step: Step, earlier: &[u128], findings: Findings) -> Vec<u128> {
        let below_this_decade = earlier.last().copied().unwrap_or(0);
        vec![below_this_decade.saturating_add(findings.numbers.0.len() as u128)]
    }

    fn typical_step(&self, wanted: usize, confirms: bool) -> (Step, f64) {
        let stop = self.step(wanted - 1, confirms).map_or(u64::MAX, |step| step.high);
        (whole_search(&self.test, 0, stop, confirms), if confirms { 1.0 } else { ALL_DECADES })
    }

    fn sharded_job(&self, reach: usize, _wanted: u64) -> Option<ShardedJob> {
        self.step(reach, false)?;
        Some(sharded_search(&self.test, self.first_exponent + reach as u32))
    }
}

/// The least pseudoprime to each test of a series. Each term is sought one decade at a time.
pub(super) struct Least {
    /// The test of each term that is below 2^64, and that term's number of digits. Only estimates and
    /// advice use the number of digits.
    pub(super) tests: Vec<(Test, u32)>,
    /// Whether each test is stricter than the one before. No term is then less than the one before.
    pub(super) is_nested: bool,
}

impl Rule for Least {
    fn next_step(&self, terms: &[u128], _wanted: usize, last: Option<Step>) -> Option<Step> {
        let known = terms.len();
        let low = match (last, terms.last()) {
            (Some(last), _) if last.known == known => last.high.checked_add(1)?,
            // The term before often passes the next test too, so it is first tried by itself.
            (_, Some(&before)) if self.is_nested => {
                let before = u64::try_from(before).ok()?;
                return Some(Step::computing(known, before, before));
            }
            _ => 1,
        };
        let next_power = 10u64.checked_pow(low.ilog10() + 1);
        Some(Step::computing(known, low, next_power.map_or(u64::MAX, |power| power - 1)))
    }

    fn next_recount(&self, terms: &[u128], confirmed: usize) -> Option<Recount> {
        let term = u64::try_from(terms[confirmed]).ok()?;
        let step = Step::confirming(confirmed, 1, term);
        (term <= WINDOW_SEARCH_BOUND).then_some(Recount { step, terms: 1 })
    }

    fn second_method(&self) -> &'static str {
        second_method(&self.tests[0].0)
    }

    fn task(&self, step: Step) -> Option<Task> {
        Some(search(&self.tests.get(step.known)?.0, step))
    }

    fn new_terms(&self, _step: Step, _earlier: &[u128], findings: Findings) -> Vec<u128> {
        Vec::from_iter(findings.numbers.0.first().map(|&least| least.into()))
    }

    fn typical_step(&self, wanted: usize, confirms: bool) -> (Step, f64) {
        let stop = |position: usize| 10u64.pow(self.tests[position].1);
        let is_in_reach = |&position: &usize| !confirms || stop(position) <= WINDOW_SEARCH_BOUND;
        let last = (0..wanted).rfind(is_in_reach).unwrap_or(0);
        // Of several terms with equally many digits, the first stands for all. The later ones often equal
        // it, as a(10) and a(11) of A014233 equal a(9), and are then found without a long search.
        let costliest = (0..last).find(|&position| stop(position) == stop(last)).unwrap_or(last);
        let factor = if confirms { 1.0 } else { ALL_DECADES };
        (whole_search(&self.tests[costliest].0, costliest, stop(last), confirms), factor)
    }

    fn sharded_job(&self, reach: usize, _wanted: u64) -> Option<ShardedJob> {
        self.tests.get(reach).map(|(test, digits)| sharded_search(test, *digits))
    }
}
