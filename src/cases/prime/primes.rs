//! The families of primes, and the ordinary numbers.
//!
//! A prime is hard if it takes a test down a rare path. For 65537 = 2^16 + 1, Miller-Rabin to base
//! 3 reaches -1 only at its last squaring, so a loop that is one step short rejects it.
//!
//! Each family here is a [`MakeSupply`](super::stream::MakeSupply). Its *shapes* are its searches,
//! which are numbered from 0. For example, one shape tries k * 2^s + 1 and the next tries k * 2^s - 1.

use super::products::{MAX_SQUARE_CONDITIONS, MIN_SQUARE_CONDITIONS};
use super::residue_sieve::{Pieces, Progression, ResidueSieve};
use super::small_primes::SmallPrime;
use super::stream::{Band, Supply};
use crate::cases::case::Case;
use crate::primality::Primality;
use crate::run::Run;

const ODD: Progression = Progression { step: 2, residue: 1 };
/// Below 2 to this power, Miller-Rabin to the first 13 primes proves a number prime.
const PROVED_BITS: u32 = 81;

/// The primes among the numbers that a sieve leaves.
struct PrimeSupply {
    candidates: ResidueSieve,
    /// A prime q such that, for every candidate n, q divides n - 1 and exceeds the square root of n.
    /// With q, Pocklington's criterion proves n prime.
    large_factor: Option<u128>,
}

impl Supply for PrimeSupply {
    fn piece_count(&self) -> u128 {
        self.candidates.piece_count()
    }

    fn is_ascending(&self) -> bool {
        self.candidates.is_ascending()
    }

    fn piece(&self, index: u128, _: Run<'_>) -> Vec<Case> {
        let mut primes = Vec::new();
        for n in self.candidates.piece::<u128>(index) {
            let primality = match self.large_factor {
                Some(factor) => Primality::knowing(n, factor),
                None => Primality::quick(n),
            };
            if primality.is_prime() {
                primes.push(Case::new(n, primality));
            }
        }
        primes
    }
}

/// The primes of a progression within a band.
fn primes_in(band: &Band, progression: Progression, large_factor: Option<u128>) -> Box<dyn Supply> {
    let is_no_multiple = |_: &SmallPrime, residue: u64| residue != 0;
    let candidates =
        ResidueSieve::new(band.clone(), progression, Pieces::OfWords(1), is_no_multiple);
    Box::new(PrimeSupply { candidates, large_factor })
}

/// The bit length of a band's width. A band can be expected to hold primes of a shape only if the
/// shape fixes fewer bits than this.
fn width_bits(band: &Band) -> u32 {
    (band.end() - band.start()).checked_ilog2().unwrap_or(0) + 1
}

/// Shape 0 is all the primes of the band. Above 2^81 most of those are only probably prime. So
/// there the shapes 1 to 3 add primes 2kq + 1 for a large prime q, which are quick to prove.
pub(super) fn ordinary_primes(shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    match shape {
        0 => Some(primes_in(band, ODD, None)),
        1..4 if band.end() >> PROVED_BITS > 0 => {
            let mut q = band.end().isqrt() * (shape as u128 + 1);
            while Primality::quick(q) != Primality::Prime {
                q += 1;
            }
            Some(primes_in(band, Progression { step: 2 * q, residue: 1 }, Some(q)))
        }
        _ => None,
    }
}

/// Primes k * 2^s + 1 and k * 2^s - 1 with a large s. Miller-Rabin may accept the first sort only
/// at its last squaring, and a strong Lucas test the second sort only at its last doubling.
///
/// The shapes 0 and 1 have an s that leaves 256 to 512 values of k in the band. The
/// shapes 2 and 3 have half that s.
pub(super) fn long_chains(shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    // The band is at least 2^(width_bits - 1) wide, which is 256 steps of 2^(width_bits - 9).
    let most_twos = width_bits(band).checked_sub(9)?;
    if most_twos < 2 || shape >= 4 {
        return None;
    }
    let twos = if shape < 2 { most_twos } else { most_twos.div_ceil(2) };
    let step = 1 << twos;
    let residue = if shape.is_multiple_of(2) { 1 } else { step - 1 };
    Some(primes_in(band, Progression { step, residue }, None))
}

/// Primes for which the search for a Lucas parameter takes many tries.
///
/// That search needs a D that is no square modulo n. If n = 1 (mod 8) and n is a square modulo
/// each of the first odd primes, then by quadratic reciprocity every small D is a square modulo n.
pub(super) fn long_parameter_search(shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    if shape >= 2 {
        return None;
    }
    // A condition is that n is a square modulo one odd prime. Each about halves the candidates, so a
    // band whose width has w bits can bear fewer than w conditions. Shape 0 has w - 7 of them, up to
    // 28. Shape 1 has w - 10, up to 26, in case the band holds no prime of shape 0.
    let shape = shape as u32;
    let affordable = width_bits(band).saturating_sub(7 + 3 * shape);
    if affordable < MIN_SQUARE_CONDITIONS {
        return None;
    }
    let conditions = affordable.min(MAX_SQUARE_CONDITIONS + 2 - 2 * shape);
    let is_wanted = |prime: &SmallPrime, residue| {
        if prime.index < conditions { prime.is_square(residue) } else { residue != 0 }
    };
    let progression = Progression { step: 8, residue: 1 };
    let candidates = ResidueSieve::new(band.clone(), progression, Pieces::OfWheel, is_wanted);
    Some(Box::new(PrimeSupply { candidates, large_factor: None }))
}

/// Every number of a band, each as a piece of its own.
struct EveryNumber(Band);

impl Supply for EveryNumber {
    fn piece_count(&self) -> u128 {
        self.0.end() - self.0.start() + 1
    }

    fn is_ascending(&self) -> bool {
        true
    }

    fn piece(&self, index: u128, _: Run<'_>) -> Vec<Case> {
        let n = self.0.start() + index;
        vec![Case::new(n, Primality::quick(n))]
    }
}

/// The only shape is every number of the band.
pub(super) fn ordinary_numbers(shape: usize, band: &Band) -> Option<Box<dyn Supply>> {
    if shape == 0 { Some(Box::new(EveryNumber(band.clone()))) } else { None }
}
