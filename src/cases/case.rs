//! One number, with its primality and the reason why it is hard.

use std::sync::Arc;

use super::why::{describe_composite, describe_prime};
use crate::arith::Factors;
use crate::primality::Primality;
use crate::run::map_in_parallel;
use crate::text::joined;

/// The family of the primes that have nothing special about them.
pub(super) const PRIMES: &str = "primes";
/// The family of the numbers that are drawn at random from a band.
pub(super) const ORDINARY_NUMBERS: &str = "ordinary numbers";
/// The family of a number that is not prime, and that no generator made.
const OTHER_NUMBERS: &str = "other numbers";
/// How many numbers one parallel task tests. A test takes a microsecond or less below 2^64.
const NUMBERS_PER_TASK: usize = 128;

/// A number that is to be put to a program.
#[derive(Clone, Debug)]
pub struct Case {
    /// The number.
    pub n: u128,
    pub(super) primality: Primality,
    /// A divisor that the number was built from, or 1. It is kept because a product of two 64-bit
    /// primes is slow to factor.
    pub(super) divisor: u64,
    pub(super) family: &'static str,
    /// Whether the seed chose the number. The numbers of lists, and those at the ends of a band, are the
    /// same for every seed.
    pub(super) is_drawn: bool,
    /// Why the number was chosen. Without this, [`why`](Self::why) works out a reason.
    pub(super) reason: Option<Arc<str>>,
}

impl Case {
    /// A case whose primality is known. Its family is empty until the caller sets it.
    pub(super) fn new(n: u128, primality: Primality) -> Self {
        Self { n, primality, divisor: 1, family: "", is_drawn: false, reason: None }
    }

    /// A case of the given family, whose primality is tested here.
    pub(super) fn tested(n: u128, family: &'static str) -> Self {
        Self { family, ..Self::new(n, Primality::quick(n)) }
    }

    /// A composite of the given family, with one of its divisors.
    pub(super) fn composite(n: u128, divisor: u64, family: &'static str) -> Self {
        Self { divisor, family, ..Self::new(n, Primality::Composite) }
    }

    /// A number that the user asked for, with the reason why it is present.
    pub(crate) fn own(n: u128, reason: &str) -> Self {
        Self::tested(n, "your own numbers").because(reason.into())
    }

    /// Makes a case of each number, as [`From`] does, in parallel.
    pub(crate) fn each_of(numbers: &[u128]) -> Vec<Self> {
        let chunks = map_in_parallel(numbers.chunks(NUMBERS_PER_TASK), |chunk| {
            chunk.iter().map(|&n| Self::from(n)).collect::<Vec<_>>()
        });
        let mut cases = Vec::with_capacity(numbers.len());
        for mut chunk in chunks {
            cases.append(&mut chunk);
        }
        cases
    }

    /// Whether the numbers of this family were chosen with no particular mistake in mind.
    pub(crate) fn is_ordinary_family(family: &str) -> bool {
        [PRIMES, ORDINARY_NUMBERS, OTHER_NUMBERS].contains(&family)
    }

    /// The family that is reported for a number that no generator made, such as one of the user's.
    pub(crate) fn plain_family(is_prime: bool) -> &'static str {
        if is_prime { PRIMES } else { OTHER_NUMBERS }
    }

    /// Tries the slow methods of proof, if the number is only probably prime.
    pub(crate) fn proved_if_possible(self) -> Self {
        if self.is_proved() { self } else { Self { primality: Primality::of(self.n), ..self } }
    }

    /// Sets the reason that [`why`](Self::why) gives.
    pub(super) fn because(self, reason: Arc<str>) -> Self {
        Self { reason: Some(reason), ..self }
    }

    /// Whether the number is prime.
    pub fn is_prime(&self) -> bool {
        self.primality.is_prime()
    }

    /// Whether [`is_prime`](Self::is_prime) is proved. Only a prime above 3.3 * 10^24 may be
    /// merely probable.
    pub fn is_proved(&self) -> bool {
        self.primality != Primality::ProbablePrime
    }

    /// The name of the family that the number was drawn from, such as "strong Lucas pseudoprimes".
    pub fn family(&self) -> &'static str {
        self.family
    }

    /// Why the number is hard, followed by its factors if it is composite. Factoring it may take
    /// some milliseconds.
    pub fn why(&self) -> String {
        let mut primes = Vec::new();
        let mut unsplit = Vec::new();
        if !self.is_prime() {
            let divisor = u128::from(self.divisor);
            for part in [divisor, self.n / divisor] {
                if part > 1 {
                    let factors = Factors::quick(part);
                    primes.extend(factors.primes);
                    unsplit.extend(factors.unsplit);
                }
            }
        }
        primes.sort_unstable();

        let reason = match &self.reason {
            Some(reason) => reason.to_string(),
            None if self.n < 2 => format!("{} is neither prime nor composite", self.n),
            None if self.is_prime() => describe_prime(self.n),
            None => describe_composite(self.n, if unsplit.is_empty() { &primes } else { &[] }),
        };
        let factors = [primes, unsplit].concat();
        if factors.len() > 1 {
            format!("{reason}; it is {}", joined(factors, " * "))
        } else if !self.clone().proved_if_possible().is_proved() {
            format!("{reason}; that it is prime is only probable, as no proof was found")
        } else {
            reason
        }
    }
}

/// Tests the number. Its family is "primes" or "other numbers".
impl From<u128> for Case {
    fn from(n: u128) -> Self {
        let primality = Primality::quick(n);
        Self { family: Self::plain_family(primality.is_prime()), ..Self::new(n, primality) }
    }
}
