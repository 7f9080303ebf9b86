//! The families of composites. Each is sought among products such as (m + 1)(3m + 1).
//!
//! For m = 36 that product is n = 37 * 109 = 4033. The number m divides n - 1, and for each prime
//! factor p it is a large part of p - 1. So there is a fair chance that b^m = 1 modulo both primes,
//! and then n passes Fermat's test to the base b. A random composite has almost no such chance.
//! 4033 is in fact a strong pseudoprime to base 2.
//!
//! A Lucas test with (D/n) = -1 uses n + 1 where Fermat's test uses n - 1. For such a test one
//! factor has the form am - 1, as in (m - 1)(m + 1) = 17 * 19 = 323.
//!
//! Each family here is a [`MakeSupply`](super::stream::MakeSupply). Its *shapes* are its searches,
//! which are numbered from 0. Most shapes differ in the multipliers of m or in the signs. Smaller
//! multipliers give a better chance.

use std::sync::LazyLock;

use super::residue_sieve::{MAX_WORDS, Pieces, Progression, ResidueSieve};
use super::small_primes::{ODD_PRIMES, SmallPrime};
use super::stream::{Band, Supply};
use crate::arith::{Montgomery, Word, gcd, is_probable_prime, powers_equal_to_one};
use crate::cases::case::Case;
use crate::primality::{Kind, Primality};
use crate::run::Run;

/// The largest product ab of the multipliers of a shape such as (am + 1)(bm + 1).
const MAX_MULTIPLIER_PRODUCT: u64 = 100;
/// The most odd primes modulo which a product is required to be a square. The 26th odd prime is
/// 103, so that defeats the first 51 tries at a Lucas parameter: D = 5, -7, ..., -103 and 105.
pub(super) const MAX_SQUARE_CONDITIONS: u32 = 26;
/// The fewest such primes for which a number's Lucas parameter counts as late. The 5th odd prime is
/// 13, so that defeats the first 6 tries: D = 5, -7, 9, -11, 13 and -15.
pub(super) const MIN_SQUARE_CONDITIONS: u32 = 5;
/// The least even m for which every factor exceeds 1.
const LEAST_M: u64 = 4;
const EVEN: Progression = Progression { step: 2, residue: 0 };

/// The pairs of coprime multipliers a < b, by ascending product: (1, 2), (1, 3), (1, 4), ...
static MULTIPLIERS: LazyLock<Vec<(u64, u64)>> = LazyLock::new(|| {
    let mut pairs = Vec::new();
    for product in 2..=MAX_MULTIPLIER_PRODUCT {
        for a in 1..=product.isqrt() {
            if product.is_multiple_of(a) && gcd(a, product / a) == 1 {
                pairs.push((a, product / a));
            }
        }
    }
    pairs
});

/// The factor `multiplier * m + offset` of a product. The offset is 1 or -1.
#[derive(Clone, Copy)]
struct LinearFactor {
    multiplier: u64,
    offset: i8,
}

impl LinearFactor {
    fn at(self, m: u64) -> u128 {
        (u128::from(self.multiplier) * u128::from(m)).wrapping_add_signed(self.offset.into())
    }
}

const fn factor(multiplier: u64, offset: i8) -> LinearFactor {
    LinearFactor { multiplier, offset }
}

/// The shape (m + 1)(2m + 1), which is p(2p - 1).
const P_AND_2P_MINUS_1: [LinearFactor; 2] = [factor(1, 1), factor(2, 1)];

/// The product of the factors at `m`, if it fits in 128 bits.
fn product(factors: &[LinearFactor], m: u64) -> Option<u128> {
    factors.iter().try_fold(1u128, |product, factor| product.checked_mul(factor.at(m)))
}

/// The largest m for which the product of two or three factors is at most `bound`. If there is
/// none, the result is one less than [`LEAST_M`].
fn largest_m(factors: &[LinearFactor], bound: u128) -> u64 {
    let multipliers: u128 = factors.iter().map(|factor| u128::from(factor.multiplier)).product();
    let power_of_m = bound / multipliers;
    let estimate = if factors.len() == 2 {
        power_of_m.isqrt() as u64
    } else {
        libm::cbrt(power_of_m as f64) as u64
    };
    let fits = |&m: &u64| product(factors, m).is_some_and(|n| n <= bound);
    (LEAST_M..=estimate.saturating_add(2)).rev().find(fits).unwrap_or(LEAST_M - 1)
}

/// What a product must satisfy to be a case.
#[derive(Clone, Copy)]
enum Requirement {
    /// The product passes Miller-Rabin to base 2 and to the first `odd_bases` odd primes.
    Strong { odd_bases: usize },
    /// The product passes this Lucas test.
    Lucas(Kind),
    /// Every factor is prime.
    PrimeFactors,
}

/// A search among the products of one shape.
struct ProductSearch<'a> {
    /// The smallest factor comes first. Its value always fits in 64 bits.
    factors: &'a [LinearFactor],
    requirement: Requirement,
    /// The values of m that are tried.
    progression: Progression,
    /// How those values are cut into pieces.
    pieces: Pieces,
}

impl ProductSearch<'_> {
    /// The supply of the products that lie in `band` and have no small prime factor.
    fn in_band(self, band: &Band) -> Option<Box<dyn Supply>> {
        self.in_band_where(band, |_, _| true)
    }

    /// Narrows [`in_band`](Self::in_band) to the m that satisfy `is_wanted`, which gets each small
    /// prime and the residue of m modulo that prime.
    fn in_band_where(
        self,
        band: &Band,
        is_wanted: impl Fn(&SmallPrime, u64) -> bool,
    ) -> Option<Box<dyn Supply>> {
        let Self { factors, requirement, progression, pieces } = self;
        let first_m = u128::from(largest_m(factors, band.start().saturating_sub(1))) + 1;
        let last_m = u128::from(largest_m(factors, *band.end()));
        let values_of_m = ResidueSieve::new(first_m..=last_m, progression, pieces, |prime, m| {
            // Adding the prime keeps the value positive when the offset is -1.
            let value = |factor: &LinearFactor| {
                (factor.multiplier * m + prime.value).wrapping_add_signed(factor.offset.into())
            };
            prime.residue(factors.iter().map(value).product()) != 0 && is_wanted(prime, m)
        });
        Some(Box::new(ProductSupply { factors: factors.to_vec(), requirement, values_of_m }))
    }
}

/// The products of one shape in one band that meet a requirement.
struct ProductSupply {
    factors: Vec<LinearFactor>,
    requirement: Requirement,
    values_of_m: ResidueSieve,
}

impl Supply for ProductSupply {
    fn piece_count(&self) -> u128 {
        self.values_of_m.piece_count()
    }

    fn is_ascending(&self) -> bool {
        self.values_of_m.is_ascending()
    }

    fn piece(&self, index: u128, run: Run<'_>) -> Vec<Case> {
        let mut values_of_m = self.values_of_m.piece::<u64>(index);
        // Each factor that fits in 64 bits is first tested alone, in vectors. Few m survive that.
        for &factor in self.factors.iter().rev() {
            if values_of_m.last().is_none_or(|&m| factor.at(m) > u64::MAX.into()) {
                continue;
            }
            let moduli = Vec::from_iter(values_of_m.iter().map(|&m| factor.at(m) as u64));
            // A strong pseudoprime of this form needs 2^m = 1 modulo each factor. The other
            // families want prime factors, so each gets Fermat's test.
            let exponents = match self.requirement {
                Requirement::Strong { .. } => values_of_m.clone(),
                _ => moduli.iter().map(|modulus| modulus - 1).collect(),
            };
            let mut kept = 0;
            powers_equal_to_one(run.backend, 2, &moduli, &exponents, &mut |survivor| {
                values_of_m[kept] = values_of_m[survivor];
                kept += 1;
            });
            values_of_m.truncate(kept);
        }
        values_of_m.into_iter().filter_map(|m| self.case(m)).collect()
    }
}

impl ProductSupply {
    /// The product at `m` as a case, if it meets the requirement.
    fn case(&self, m: u64) -> Option<Case> {
        let n = product(&self.factors, m)?;
        let is_kept = match self.requirement {
            Requirement::Strong { odd_bases } => {
                let passes_base_2 = match u64::try_from(n) {
                    Ok(short) => passes_with_exponent_m(short, m),
                    Err(_) => passes_with_exponent_m(n, m),
                };
                passes_base_2
                    && (odd_bases == 0 || Kind::Strong.passes(n, &ODD_PRIMES[..odd_bases]))
            }
            Requirement::Lucas(kind) => kind.passes(n, &[]),
            Requirement::PrimeFactors => {
                self.factors.iter().all(|factor| is_probable_prime(factor.at(m)))
            }
        };
        let divisor = u64::try_from(self.factors[0].at(m)).ok()?;
        is_kept.then(|| Case { divisor, ..Case::new(n, Primality::Composite) })
    }
}

/// Miller-Rabin to base 2 with the exponent m in the place of n - 1, which halves the work.
///
/// A number that passes this also passes the real test. Let d be the odd part of m. This test
/// looks at 2^d and its repeated squares. As m divides n - 1, the real test begins with 2^(dt) for an
/// odd t, and squares at least as often. Raising to the odd power t keeps 1 and -1 as they are.
fn passes_with_exponent_m<W: Word>(n: W, m: u64) -> bool {
    Montgomery::new(n).passes_strong_chain(2, m.into())
}

/// The bit length of the band's largest number.
fn bit_length(band: &Band) -> u32 {
    band.end().max(&1).ilog2() + 1
}

/// Strong base-2 pseudoprimes (am + 1)(bm + 1), with one shape for each of the [`MULTIPLIERS`].
pub(super) fn strong_to_base_2(shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    let &(a, b) = MULTIPLIERS.get(shape)?;
    // Let a multiplier c be twice an odd number, and let 2^m = 1 modulo the prime p = cm + 1. As m
    // divides (p - 1)/2, Euler's criterion makes 2 a square modulo p, so p = 1 or 7 (mod 8). As m is
    // even, p = 1 (mod 4). So p = 1 (mod 8), and 4 divides m.
    let step = if a * b % 4 == 2 { 4 } else { 2 };
    let search = ProductSearch {
        factors: &[factor(a, 1), factor(b, 1)],
        requirement: Requirement::Strong { odd_bases: 0 },
        progression: Progression { step, residue: 0 },
        pieces: Pieces::OfWords(MAX_WORDS),
    };
    search.in_band(band)
}

/// Products p * q, with p = m + 1 and q = 2m + 1, that pass Miller-Rabin to 2 and the next primes.
/// Each later shape asks for one base fewer.
///
/// Let a base b be a square modulo q, and no square modulo p. By Euler's criterion, b^(m/2) is -1
/// modulo p, and is 1 or -1 modulo q. Half of the time it is -1 modulo both, and then b is a liar.
/// By quadratic reciprocity, the two demands on b are a condition on m modulo b, which the sieve
/// applies.
pub(super) fn strong_to_first_primes(shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    // Each base leaves about one product in ten, so a band of short numbers allows fewer bases. Shape 0
    // asks for 1 odd base below 32 bits, and one more for each further 8 bits, up to 7.
    let odd_bases = (bit_length(band) / 8).clamp(3, 9).checked_sub(2 + shape as u32)?;
    if odd_bases == 0 {
        return None;
    }
    let search = ProductSearch {
        factors: &P_AND_2P_MINUS_1,
        requirement: Requirement::Strong { odd_bases: odd_bases as usize },
        // This makes 2 a square modulo q, and no square modulo p.
        progression: Progression { step: 8, residue: 4 },
        pieces: Pieces::OfWheel,
    };
    search.in_band_where(band, |prime, m| {
        // Modulo 3 and 5, no m meets both conditions. There the condition on p is dropped.
        prime.index >= odd_bases
            || prime.is_square(2 * m + 1) && (!prime.is_square(m + 1) || prime.value <= 5)
    })
}

/// Strong base-2 pseudoprimes that are squares modulo the first odd primes, so that the search for
/// a Lucas parameter takes many tries. They pass a Baillie-PSW test that gives up that search and
/// then trusts base 2.
pub(super) fn strong_with_long_parameter_search(
    shape: usize,
    band: &Band,
) -> Option<Box<dyn Supply>> {
    if shape > 0 {
        return None;
    }
    // A condition is that the product is a square modulo one odd prime. Each halves the values of m.
    // Few values give a pseudoprime, so 15 bits of m are left free. In a band of 64-bit products, m has
    // about 32 bits, which allows 32 - 15 = 17 conditions.
    let conditions = (bit_length(band) / 2).saturating_sub(15).min(MAX_SQUARE_CONDITIONS);
    if conditions < MIN_SQUARE_CONDITIONS {
        return None;
    }
    let search = ProductSearch {
        factors: &P_AND_2P_MINUS_1,
        requirement: Requirement::Strong { odd_bases: 0 },
        progression: Progression { step: 8, residue: 0 },
        pieces: Pieces::OfWheel,
    };
    search.in_band_where(band, |prime, m| {
        prime.index >= conditions || prime.is_square((m + 1) * (2 * m + 1))
    })
}

/// Products p(2p - 1) of two primes with p = 3 (mod 4). Each passes Miller-Rabin to a quarter of
/// the bases, which is the largest share for any composite above 9.
pub(super) fn with_many_liars(shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    if shape > 0 {
        return None;
    }
    let search = ProductSearch {
        factors: &P_AND_2P_MINUS_1,
        requirement: Requirement::PrimeFactors,
        progression: Progression { step: 4, residue: 2 },
        pieces: Pieces::OfWords(MAX_WORDS / 4),
    };
    search.in_band(band)
}

/// Pseudoprimes to a Lucas test. Shape 0 is (m - 1)(m + 1). Then each pair of [`MULTIPLIERS`] gives
/// two shapes, (am + 1)(bm - 1) and (am - 1)(bm + 1).
pub(super) fn lucas(kind: Kind, shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    let (a, b) = if shape == 0 { (1, 1) } else { *MULTIPLIERS.get((shape - 1) / 2)? };
    let sign = if shape.is_multiple_of(2) { -1 } else { 1 };
    let search = ProductSearch {
        factors: &[factor(a, sign), factor(b, -sign)],
        requirement: Requirement::Lucas(kind),
        progression: EVEN,
        pieces: Pieces::OfWords(MAX_WORDS / 4),
    };
    search.in_band(band)
}

/// Fibonacci pseudoprimes (am + 1)(bm + 1) and (am - 1)(bm - 1).
///
/// With opposite signs, a Fibonacci pseudoprime usually has (5/n) = -1. Selfridge's Lucas test is
/// then the Fibonacci test, so [`lucas`] already finds those products.
pub(super) fn fibonacci(shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    let &(a, b) = MULTIPLIERS.get(shape / 2)?;
    let sign = if shape.is_multiple_of(2) { 1 } else { -1 };
    let search = ProductSearch {
        factors: &[factor(a, sign), factor(b, sign)],
        requirement: Requirement::Lucas(Kind::Fibonacci),
        progression: EVEN,
        pieces: Pieces::OfWords(MAX_WORDS / 4),
    };
    search.in_band(band)
}

/// Carmichael numbers (m + 1)(am + 1)(bm + 1) with a > 1, such as 7 * 13 * 19 for m = 6.
///
/// By Korselt's criterion, am and bm must divide n - 1. That holds just when ab divides
/// (a + b)m + a + b + 1, which fixes m modulo ab.
pub(super) fn carmichael(shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    let &(a, b) = MULTIPLIERS.iter().filter(|&&(a, _)| a > 1).nth(shape)?;
    // m must also be even.
    let step = if (a * b).is_multiple_of(2) { a * b } else { 2 * a * b };
    let meets_criterion = |m: &u64| ((a + b) * m + a + b + 1).is_multiple_of(a * b);
    let residue = (0..step).step_by(2).find(meets_criterion)?;
    let search = ProductSearch {
        factors: &[factor(1, 1), factor(a, 1), factor(b, 1)],
        requirement: Requirement::PrimeFactors,
        progression: Progression { step: step.into(), residue: residue.into() },
        pieces: Pieces::OfWords(MAX_WORDS / 8),
    };
    search.in_band(band)
}

/// Carmichael numbers that also pass the Euler-Jacobi test to the first odd primes.
///
/// For Chernick's n = (6k + 1)(12k + 1)(18k + 1) with k odd, b^((n-1)/2) = 1 for every coprime base
/// b. So n passes that test to each base whose Jacobi symbol is 1. Here m = 6k.
pub(super) fn carmichael_passing_euler_jacobi(
    shape: usize,
    band: &Band,
) -> Option<Box<dyn Supply>> {
    if shape > 0 {
        return None;
    }
    // A condition is that the product is a square modulo one odd prime. Each halves the values of m.
    // Few values give three primes, so 12 bits of m are left free. In a band of 63-bit products, m has
    // about 21 bits, which allows 21 - 12 = 9 conditions.
    let conditions = (bit_length(band) / 3).checked_sub(12)?.min(MAX_SQUARE_CONDITIONS);
    let search = ProductSearch {
        factors: &[factor(1, 1), factor(2, 1), factor(3, 1)],
        requirement: Requirement::PrimeFactors,
        progression: Progression { step: 12, residue: 6 },
        pieces: Pieces::OfWheel,
    };
    search.in_band_where(band, |prime, m| {
        prime.index >= conditions || prime.is_square((m + 1) * (2 * m + 1) * (3 * m + 1))
    })
}

/// Squares of primes, cubes of primes, and products of twin primes. The least factor of each is about
/// its square root or its cube root, so a trial division that stops early misses that factor.
pub(super) fn close_factors(shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    const SHAPES: [&[LinearFactor]; 3] =
        [&[factor(1, 1); 2], &[factor(1, 1); 3], &[factor(1, -1), factor(1, 1)]];
    let search = ProductSearch {
        factors: SHAPES.get(shape)?,
        requirement: Requirement::PrimeFactors,
        progression: EVEN,
        pieces: Pieces::OfWords(1),
    };
    search.in_band(band)
}
