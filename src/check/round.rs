//! A round: numbers that are tried together, with their right answers.
//!
//! A round of hard cases keeps each [`Case`]. A round of a proof may have a million consecutive
//! numbers, so it keeps only the first number and the answers.

use std::sync::OnceLock;

use crate::arith::{factorize, is_jimmy_wide};
use crate::cases::Case;
use crate::judge::{Answer, Problem};
use crate::run::map_in_parallel;
use crate::sieve::Sieve;
use crate::simd::Backend;
use crate::sorting::sorted_by_key;

/// The primes of a proof's round are sieved up to this number. Larger numbers are tested one by one.
const SIEVE_END: u128 = 1_000_000_000_000;
/// How many numbers one parallel task tests. A test takes a microsecond or less below 2^64.
const NUMBERS_PER_TASK: usize = 128;

/// The part that a round plays in its check.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The round holds only 0. Calling that prime is wrong, and any other reply is allowed.
    Zero,
    /// The round is shuffled, and some of its numbers are asked twice.
    First,
    /// The round is shuffled.
    Later,
    /// The round is part of the user's list, and keeps its order.
    Listed,
}

pub(super) struct Round {
    pub(super) problem: Problem,
    pub(super) role: Role,
    numbers: RoundNumbers,
    /// For each number, whether it is a Jimmy number. For the other problems, whether it is prime.
    pub(super) is_yes: Vec<bool>,
    /// For the problem `factorize`, the factors of each number, which are found when first needed.
    factors: Vec<OnceLock<Vec<u64>>>,
    /// How many of the numbers are only probably prime.
    pub(super) probable_primes: u64,
}

enum RoundNumbers {
    Cases(Vec<Case>),
    Consecutive { first: u128 },
}

impl Round {
    pub(super) fn of_cases(problem: Problem, role: Role, cases: Vec<Case>) -> Self {
        let mut is_yes = Vec::with_capacity(cases.len());
        let mut probable_primes = 0;
        for case in &cases {
            is_yes.push(is_answer_yes(problem, case));
            probable_primes += u64::from(!case.is_proved());
        }
        Self::new(problem, role, RoundNumbers::Cases(cases), is_yes, probable_primes)
    }

    /// A round of every number from `first` to `last`.
    pub(super) fn consecutive(
        problem: Problem,
        role: Role,
        first: u128,
        last: u128,
        backend: Backend,
    ) -> Self {
        let mut is_yes = vec![false; (last - first) as usize + 1];
        let mut probable_primes = 0;
        if problem != Problem::Jimmy && last <= SIEVE_END {
            let start = first as u64;
            let stop = last as u64;
            for prime in Sieve::new(backend, stop).primes(start, stop) {
                is_yes[(prime - start) as usize] = true;
            }
        } else {
            probable_primes = test_each(problem, first, &mut is_yes);
        }
        Self::new(problem, role, RoundNumbers::Consecutive { first }, is_yes, probable_primes)
    }

    fn new(
        problem: Problem,
        role: Role,
        numbers: RoundNumbers,
        is_yes: Vec<bool>,
        probable_primes: u64,
    ) -> Self {
        let factored = if problem == Problem::Factorize { is_yes.len() } else { 0 };
        let factors = vec![OnceLock::new(); factored];
        Self { problem, role, numbers, is_yes, factors, probable_primes }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.is_yes.len()
    }

    #[inline]
    pub(super) fn number(&self, index: usize) -> u128 {
        match &self.numbers {
            RoundNumbers::Cases(cases) => cases[index].n,
            RoundNumbers::Consecutive { first } => first + index as u128,
        }
    }

    /// The right answer for the number at `index`.
    pub(super) fn answer(&self, index: usize) -> Answer<'_> {
        match self.factors.get(index) {
            Some(cell) => {
                Answer::Factors(cell.get_or_init(|| factorize(self.number(index) as u64)))
            }
            None => Answer::Decision(self.is_yes[index]),
        }
    }

    pub(super) fn case(&self, index: usize) -> Case {
        match &self.numbers {
            RoundNumbers::Cases(cases) => cases[index].clone(),
            RoundNumbers::Consecutive { .. } => Case::from(self.number(index)),
        }
    }

    #[inline]
    pub(super) fn is_prime(&self, index: usize) -> bool {
        // Every prime is a Jimmy number, but a Jimmy number may be composite.
        self.is_yes[index] && (self.problem != Problem::Jimmy || self.case(index).is_prime())
    }

    /// The [family](Case::family) of the number at `index`.
    #[inline]
    pub(super) fn family(&self, index: usize) -> &'static str {
        match &self.numbers {
            RoundNumbers::Cases(cases) => cases[index].family(),
            RoundNumbers::Consecutive { .. } => Case::plain_family(self.is_prime(index)),
        }
    }

    /// Some indices of the round, each once, in the ascending order of their numbers.
    pub(super) fn ascending(&self, indices: Vec<u32>) -> Vec<u32> {
        let mut indices = sorted_by_key(indices, |&index| index.into());
        indices.dedup();
        sorted_by_key(indices, |&index| self.number(index as usize))
    }
}

#[inline]
fn is_answer_yes(problem: Problem, case: &Case) -> bool {
    if problem == Problem::Jimmy { is_jimmy_wide(case.n) } else { case.is_prime() }
}

/// Fills in the answers for the numbers from `first` on. Returns how many of those numbers are only
/// probably prime.
fn test_each(problem: Problem, first: u128, answers: &mut [bool]) -> u64 {
    let tasks = answers.chunks_mut(NUMBERS_PER_TASK).enumerate();
    let counts = map_in_parallel(tasks, |(task, answers)| {
        let mut probable_primes = 0;
        for (offset, answer) in answers.iter_mut().enumerate() {
            let n = first + (task * NUMBERS_PER_TASK + offset) as u128;
            let case = Case::from(n).proved_if_possible();
            *answer = is_answer_yes(problem, &case);
            probable_primes += u64::from(!case.is_proved());
        }
        probable_primes
    });
    counts.iter().sum()
}
