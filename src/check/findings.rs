//! What came of one round, and what the pattern of its wrong answers shows.
//!
//! A program whose products overflow is wrong on nearly every prime of 33 bits or more. The least of
//! those may happen to be a prime that was chosen for its long search for a Lucas parameter. That reason
//! would mislead. So it is dropped whenever ordinary numbers of the same kind fail too.

use std::time::Duration;

use super::failure::{Failure, Fault};
use super::round::Round;
use crate::cases::Case;
use crate::sorting::sorted_by_key;

/// Ordinary numbers are said to fail too if at least this many do.
const LEAST_ORDINARY_FAILURES: u64 = 2;
/// A few ordinary composites are pseudoprimes. So for composites, at least one in this many must fail.
const ORDINARY_COMPOSITES_PER_FAILURE: u64 = 4;

/// How one number of a round fared.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Untried,
    Right,
    WrongAnswer,
    /// The number caused a crash, a timeout, or too little or too much output.
    OtherFault,
}

/// What came of one round.
pub(super) struct Findings {
    /// For each number of the round, how it fared.
    pub(super) statuses: Vec<Status>,
    pub(super) failures: Vec<Failure>,
    /// Whether the check must end even if it was to find every failure. That is so if the program
    /// uses another format, fails in a way that no one number causes, or has crashed or timed out too
    /// often.
    pub(super) is_final: bool,
    /// What happened on 0, if that was neither a right nor a wrong answer.
    pub(super) note: Option<String>,
    /// The processor time that the program or the function used.
    pub(super) processor_time: Duration,
    /// The longest time on the clock that one run of a program took.
    pub(super) slowest_run: Option<Duration>,
}

/// How the primes of a round fared, or how its other numbers did.
struct Pattern {
    least_bits: u32,
    most_bits: u32,
    /// How many were tried, of those lengths and the lengths between them.
    tried: u64,
    wrong: u64,
    do_ordinary_numbers_fail: bool,
}

impl Findings {
    pub(super) fn new(round: &Round) -> Self {
        Self {
            statuses: vec![Status::Untried; round.len()],
            failures: Vec::new(),
            is_final: false,
            note: None,
            processor_time: Duration::ZERO,
            slowest_run: None,
        }
    }

    /// How many numbers of the round were tried.
    pub(super) fn tried(&self) -> u64 {
        self.statuses.iter().filter(|&&status| status != Status::Untried).count() as u64
    }

    /// Sorts the failures by their numbers, and keeps only the least unless `keeps_all`. Then it revises
    /// each wrong answer in the light of the whole round.
    pub(super) fn conclude(&mut self, round: &Round, keeps_all: bool) {
        let key = |it: &Failure| it.n.filter(|_| !it.depends_on_order).unwrap_or(u128::MAX);
        self.failures = sorted_by_key(std::mem::take(&mut self.failures), key);
        if !keeps_all {
            self.failures.truncate(1);
        }
        if self.failures.is_empty() {
            return;
        }
        let patterns = [false, true].map(|is_prime| self.pattern(round, is_prime));
        for failure in &mut self.failures {
            let (Fault::WrongAnswer, Some(n), Some(_)) = (failure.fault, failure.n, &failure.why)
            else {
                continue;
            };
            let is_prime = Case::from(n).is_prime();
            let Some(pattern) = &patterns[usize::from(is_prime)] else { continue };
            // The reason also says if `n` is only probably prime, and that must stay in the verdict.
            if pattern.do_ordinary_numbers_fail && Case::from(n).proved_if_possible().is_proved() {
                failure.why = None;
            }
            if !keeps_all && pattern.wrong > 1 && !failure.depends_on_order {
                failure.add_detail(&pattern.described(is_prime));
            }
        }
    }

    /// How the round's primes fared if `is_prime` is set, and otherwise how its composites did. It
    /// returns `None` if no number of that kind got a wrong answer.
    fn pattern(&self, round: &Round, is_prime: bool) -> Option<Pattern> {
        let bits = |index: usize| u128::BITS - round.number(index).leading_zeros();
        let of_kind = || {
            let tried = (0..round.len()).filter(|&index| self.statuses[index] != Status::Untried);
            tried.filter(|&index| round.is_prime(index) == is_prime && round.number(index) > 1)
        };
        let is_wrong = |index: usize| self.statuses[index] == Status::WrongAnswer;
        let wrong_lengths = Vec::from_iter(of_kind().filter(|&index| is_wrong(index)).map(bits));
        let least_bits = *wrong_lengths.iter().min()?;
        let most_bits = *wrong_lengths.iter().max()?;

        let mut tried = 0;
        let mut ordinary_tried = 0;
        let mut ordinary_wrong = 0;
        for index in of_kind().filter(|&index| (least_bits..=most_bits).contains(&bits(index))) {
            tried += 1;
            if Case::is_ordinary_family(round.family(index)) {
                ordinary_tried += 1;
                ordinary_wrong += u64::from(is_wrong(index));
            }
        }
        let do_ordinary_numbers_fail = ordinary_wrong >= LEAST_ORDINARY_FAILURES
            && (is_prime || ORDINARY_COMPOSITES_PER_FAILURE * ordinary_wrong >= ordinary_tried);
        let wrong = wrong_lengths.len() as u64;
        Some(Pattern { least_bits, most_bits, tried, wrong, do_ordinary_numbers_fail })
    }
}

impl Pattern {
    fn described(&self, is_prime: bool) -> String {
        let Self { least_bits, most_bits, tried, wrong, .. } = *self;
        let kind = if is_prime { "primes" } else { "composites" };
        let lengths = match most_bits - least_bits {
            0 => format!("{least_bits} bits"),
            _ => format!("{least_bits} to {most_bits} bits"),
        };
        format!("it was wrong on {wrong} of {tried} {kind} of {lengths}, and on no shorter one")
    }
}

/// When a slow program's list of numbers is cut short.
#[derive(Clone, Copy)]
pub(super) struct TimeCut {
    /// The processor time that the program may use.
    pub(super) time: Duration,
    /// This many numbers are tried however long they take.
    pub(super) least_numbers: u64,
}

impl TimeCut {
    pub(super) fn is_reached(self, processor_time: Duration, numbers: u64) -> bool {
        processor_time >= self.time && numbers >= self.least_numbers
    }
}
