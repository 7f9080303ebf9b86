//! The formats and ranges of the problems that a program may solve.

use std::fmt::Write;

use crate::arith::{is_jimmy, is_prime};
use crate::error::{Error, Result};
use crate::limits::DEFAULT_LIMIT;
use crate::number::hard::{HardCases, Reasons};
use crate::pseudoprime::{Bases, Pseudoprime};
use crate::run::Run;

/// The statement's least number, and the most numbers of one input.
const JIMMY_LEAST: u64 = 54;
const JIMMY_INPUT_LEN: usize = 2000;
/// Enough numbers with many liars to catch five random bases nearly always.
const PRIME_CASES: u64 = 10_000;

/// What the program is to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Problem {
    /// UVa 10710: numbers from 54 to 2e9 until -1, and "N is a Jimmy-number" or "N is not a Jimmy-number"
    #[default]
    Jimmy,
    /// A count and that many numbers up to 2^64-1, and Yes or No for whether each is prime
    Prime,
}

impl Problem {
    /// The hard cases in its range, or up to `max`.
    pub fn cases(
        self,
        max: Option<u64>,
        count: Option<u64>,
        seed: u64,
        bases: Option<Bases>,
        run: Run<'_>,
    ) -> Result<Reasons> {
        if self == Self::Prime {
            let (range, count) = (1..=max.unwrap_or(u64::MAX), count.unwrap_or(PRIME_CASES));
            return HardCases { range, count, seed, bases }.make(run);
        }
        let (max, count) =
            (max.unwrap_or(DEFAULT_LIMIT), count.unwrap_or(2 * JIMMY_INPUT_LEN as u64));
        Error::check_range("the largest number", max, JIMMY_LEAST..=u64::MAX)?;
        // Half are those of `jimmy cases`, which aim at this problem and not at primality.
        let mut cases =
            HardCases { range: JIMMY_LEAST..=max, count: count.div_ceil(2), seed, bases }
                .make(run)?;
        for n in crate::number::cases((count / 2).max(1), seed)?.into_iter().filter(|&n| n <= max) {
            let why = match Pseudoprime::new(n) {
                Some(_) => "a base-2 pseudoprime, which is a Jimmy number though it is not prime",
                None if n % 2 == 0 && crate::arith::pow_mod(2, n, n) == 2 => {
                    "an even number with 2^N = 2 (mod N), which is no Jimmy number"
                }
                None if n > 1 << 16 && is_prime(n) => {
                    "a prime whose residues overflow 32 bits when multiplied"
                }
                None => "an ordinary number",
            };
            cases.entry(n).or_insert(why.into());
        }
        Ok(cases)
    }

    /// The most numbers of one run.
    pub(super) fn input_len(self) -> usize {
        if self == Self::Jimmy { JIMMY_INPUT_LEN } else { usize::MAX }
    }

    pub(super) fn input(self, numbers: &[u64]) -> String {
        let mut text =
            if self == Self::Prime { format!("{}\n", numbers.len()) } else { String::new() };
        numbers.iter().for_each(|n| _ = writeln!(text, "{n}"));
        text + if self == Self::Jimmy { "-1\n" } else { "" }
    }

    pub(super) fn answer(self, n: u64) -> String {
        match self {
            Self::Jimmy => {
                format!("{n} is {}a Jimmy-number", if is_jimmy(n) { "" } else { "not " })
            }
            Self::Prime => if is_prime(n) { "Yes" } else { "No" }.into(),
        }
    }

    /// As a judge reads them: blank lines and the spaces around an answer do not count.
    pub(super) fn answers_in(self, output: &str) -> impl Iterator<Item = &str> {
        let ends_answer =
            move |c: char| if self == Self::Prime { c.is_whitespace() } else { c == '\n' };
        output.split(ends_answer).map(str::trim).filter(|answer| !answer.is_empty())
    }
}
