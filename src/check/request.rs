//! Which cases a check tries.

use std::collections::BTreeMap;

use super::problem::{JIMMY_INPUT_LEN, Problem};
use super::verdict::{Failure, Fault, Verdict};
use crate::arith::{is_prime, pow_mod};
use crate::cases::{HardCases, cases};
use crate::error::{Error, Result};
use crate::limits::{DEFAULT_LIMIT, LEAST_DECK};
use crate::primality::Bases;
use crate::pseudoprime::Pseudoprime;
use crate::run::Run;

/// Enough numbers with many liars to catch five random bases nearly always.
const PRIME_CASES: u64 = 10_000;

/// A check. Make one with [`new`](Self::new), and then set what is to differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Check {
    /// What is to be answered.
    pub problem: Problem,
    /// The largest number, if it is not the problem's own.
    pub max: Option<u64>,
    /// How many numbers to draw, if not 10,000 for [`Problem::Prime`] and 4,000 for
    /// [`Problem::Jimmy`]. The second draws some twice, and tries them once.
    pub count: Option<u64>,
    /// The same seed gives the same numbers.
    pub seed: u64,
    /// A set of Miller-Rabin bases whose own failures are to be among them.
    pub bases: Option<Bases>,
}

impl Check {
    /// With the problem's own range and count.
    pub fn new(problem: Problem) -> Self {
        Self { problem, ..Self::default() }
    }

    /// Judges a function that says whether a number is a Jimmy number, or whether it is prime.
    pub fn function(&self, mut answer: impl FnMut(u64) -> bool, run: Run<'_>) -> Result<Verdict> {
        let (problem, cases) = (self.problem, self.cases(run)?);
        let wrong = cases.iter().find(|&(&n, _)| answer(n) != problem.truth(n));
        let failure = wrong.map(|(&n, reason)| {
            Failure::on(Fault::WrongAnswer, problem, n, reason)
                .given(&problem.line(n, !problem.truth(n)))
        });
        Ok(Verdict { cases: cases.len(), failure })
    }

    /// The numbers, and why each is hard.
    pub(super) fn cases(&self, run: Run<'_>) -> Result<BTreeMap<u64, String>> {
        let hard =
            |range, count| HardCases { range, count, seed: self.seed, bases: self.bases.clone() };
        if self.problem == Problem::Prime {
            return hard(1..=self.max.unwrap_or(u64::MAX), self.count.unwrap_or(PRIME_CASES))
                .make(run);
        }
        let max = self.max.unwrap_or(DEFAULT_LIMIT);
        let count = self.count.unwrap_or(2 * JIMMY_INPUT_LEN as u64);
        Error::check_range("the largest number", max, LEAST_DECK..=u64::MAX)?;
        // Half are those of `jimmy cases`, which aim at this problem and not at primality.
        let mut chosen = hard(LEAST_DECK..=max, count.div_ceil(2)).make(run)?;
        for n in cases((count / 2).max(1), self.seed)?.into_iter().filter(|&n| n <= max) {
            chosen.entry(n).or_insert(reason(n).into());
        }
        Ok(chosen)
    }
}

fn reason(n: u64) -> &'static str {
    match Pseudoprime::new(n) {
        Some(_) => "a base-2 pseudoprime, which is a Jimmy number though it is not prime",
        None if n.is_multiple_of(2) && pow_mod(2, n, n) == 2 => {
            "an even number with 2^N = 2 (mod N), which is no Jimmy number"
        }
        None if n > 1 << 16 && is_prime(n) => {
            "a prime whose residues overflow 32 bits when multiplied"
        }
        None => "an ordinary number",
    }
}
