//! What the steps of a search cost, in nanoseconds on one core with 512-bit vectors.
//!
//! Only the ratios choose between methods, and those hold roughly on any vector back end. The
//! choices decide how work is dealt to shards, so they use no more than the arithmetic that
//! every machine rounds alike, and a change here needs a new `SPLIT`. No result depends on them.

use super::classify::Kind;
use super::target::Target;
use crate::arith::doubles::DOUBLE_END;

/// Sieving past one number.
pub(super) const SIEVE: f64 = 0.35;
/// The order modulo one prime, among many.
pub(super) const ORDER: f64 = 250.0;
/// Multiplying a product by one prime: a least common multiple and an inverse.
pub(super) const EXTENSION: f64 = 100.0;
/// The same in the vector filter, for the first candidate.
pub(super) const PAIR: f64 = 1.0;
/// Each further candidate there.
pub(super) const PAIR_ROUND: f64 = 0.15;
/// Starting that filter: one inverse, and spreading it over the lanes.
pub(super) const PAIRS_START: f64 = 500.0;
/// Factoring one cofactor, finding its order, and making a wheel for its progression.
pub(super) const COFACTOR: f64 = 2500.0;
/// Factoring a number of up to 64 bits, at about its worst.
pub(super) const WORD_FACTORS: f64 = 100_000.0;
/// Setting out on the scan of one order, however short.
pub(super) const SCAN_START: f64 = 15.0;
/// One step of a power in doubles: to base 2, to a base that can be folded into the square,
/// and to any base. Past 2^50 it is scalar.
const POWER_STEP: [f64; 3] = [0.22, 0.27, 0.48];
const SCALAR_POWER_STEP: f64 = 1.3;
/// In a scan: a candidate's reciprocal, first residue and verdict; and one step, to a small base
/// and to a large one.
const SCAN_SET_UP: f64 = 0.6;
const SCAN_STEP: [f64; 2] = [0.24, 0.4];

fn bits(n: u64) -> u32 {
    64 - n.leading_zeros()
}

/// The first base to a power of up to `exponent`, modulo a number of up to `modulus`.
pub(super) fn power(target: &Target, exponent: u64, modulus: u64) -> f64 {
    let step = match target.first_base() {
        _ if modulus >= DOUBLE_END => SCALAR_POWER_STEP,
        2 => POWER_STEP[0],
        base if base.saturating_mul(modulus) < 2 * DOUBLE_END => POWER_STEP[1],
        _ => POWER_STEP[2],
    };
    1.0 + step * f64::from(bits(exponent))
}

/// The test of one multiple of `divisor`.
pub(super) fn test(target: &Target, divisor: u64) -> f64 {
    power(target, target.stop, target.stop / divisor)
}

/// One candidate of a long scan, with the wheel's savings.
pub(super) fn scan(target: &Target, order: u64) -> f64 {
    let base_bits = bits(target.first_base() - 1);
    // A power of about 80 bits is the start, and needs no squaring.
    let steps = f64::from(bits(order / 2 * u64::from(base_bits) / 80));
    // Beside the multiples of small primes, a small base's quadratic character strikes half.
    let kept = if target.has_one_base() && base_bits <= 10 { 0.2 } else { 0.3 };
    if target.stop / order >= 2 * DOUBLE_END {
        return kept
            * SCALAR_POWER_STEP
            * f64::from(4 + bits(order >> if base_bits == 1 { 7 } else { 1 }));
    }
    kept * (SCAN_SET_UP + steps * SCAN_STEP[usize::from(base_bits > 8)])
}

/// A scan of `count` candidates. Short ones cannot repay a wheel, or fill their vectors.
pub(super) fn scan_of(per_candidate: f64, count: f64) -> f64 {
    SCAN_START + count * per_candidate + (8.0 * count * per_candidate).min(40.0 * count.sqrt())
}

/// How many primes lie in `low..=high`, roughly.
pub(super) fn primes_between(low: u64, high: u64) -> f64 {
    (high - low + 1) as f64 / (0.69 * f64::from(bits(high)))
}

/// The tests of the multiples of all primes in `low..=high`. The few primes whose order is a
/// small part of p - 1 have most of them, and such primes are rare for several bases.
pub(super) fn multiples_of_primes(target: &Target, low: u64, high: u64) -> f64 {
    let mean_index =
        if target.has_one_base() && target.kind != Kind::Carmichael { 10.0 } else { 1.3 };
    let tests = mean_index * target.width() as f64 / low as f64 / high as f64;
    primes_between(low, high) * (ORDER + tests * test(target, low))
}

/// The bytes that the results take, with the room that sorting out repeats needs. To one
/// base there are about X^(5/12) pseudoprimes up to X.
pub(super) fn result_bytes(target: &Target) -> f64 {
    let up_to = |x: u64| libm::pow(x as f64, 5.0 / 12.0);
    let of_kind = match target.kind {
        Kind::Fermat => 1.0,
        Kind::EulerJacobi => 0.5,
        Kind::Strong => 0.25,
        Kind::Carmichael => 0.06,
    };
    let of_bases = if target.has_one_base() { 1.0 } else { 0.2 };
    20.0 * of_kind * of_bases * (up_to(target.stop) - up_to(target.start))
}
