//! The three problems that a program may solve, with their ranges and their answers.

use std::ops::RangeInclusive;

use crate::error::{CheckError, Result};
use crate::limits::{DEFAULT_LIMIT, LEAST_DECK};

/// What a program reads, and what it must say about each number.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Problem {
    /// UVa 10710: numbers from 54 to 2e9 until -1, each answered by "N is a Jimmy-number" or
    /// "N is not a Jimmy-number".
    #[default]
    Jimmy,
    /// A count and that many numbers from 1 to 2^64-1, each answered by Yes if it is prime, and
    /// else by No.
    Prime,
    /// A count and that many numbers from 1 to 1e18, each answered by the number of its prime
    /// factors and then those factors, ascending, with repeats.
    Factorize,
}

/// What is to be said about one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer<'a> {
    /// Whether the number is a Jimmy number, or whether it is prime.
    Decision(bool),
    /// The prime factors of the number, ascending and with repeats.
    Factors(&'a [u64]),
}

impl Problem {
    /// How many numbers one input has, unless the caller chooses. The statement of UVa 10710 allows
    /// 2,000. Factoring a number takes about a hundred times as long as testing it.
    pub fn numbers_per_run(self) -> u64 {
        match self {
            Self::Jimmy => 2000,
            Self::Prime => 10_000,
            Self::Factorize => 100,
        }
    }

    /// The range of the numbers, unless the caller gives a bound.
    pub fn default_range(self) -> RangeInclusive<u128> {
        match self {
            Self::Jimmy => LEAST_DECK.into()..=DEFAULT_LIMIT.into(),
            Self::Prime => 1..=u64::MAX.into(),
            Self::Factorize => 1..=10u128.pow(18),
        }
    }

    /// Fails if the problem has no answer for `n`.
    pub(crate) fn check_number(self, n: u128) -> Result<()> {
        match self {
            Self::Jimmy if n == 0 => Err(CheckError::DeckOfNoCards.into()),
            Self::Factorize if n == 0 || n > u64::MAX.into() => {
                Err(CheckError::CannotFactor { n }.into())
            }
            _ => Ok(()),
        }
    }
}
