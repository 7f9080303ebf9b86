//! How many pseudoprimes a search will find. They are held in memory until the end, so in a far
//! range they decide its peak memory.
//!
//! Up to X, one ordinary base has about X^(5/12) Fermat pseudoprimes: 14,678 for X = 10^10, where
//! base 2 really has 14,884. Other primality tests are modelled as multiples of that count. The
//! factors are fitted to real counts, and the unit tests below hold the model within a factor of 2 of
//! such counts.
//!
//! The model is too low for a base b where b - 1 has thousands of divisors, since every composite
//! divisor is a pseudoprime. That excess becomes a smaller share of the count as the stop grows.

use crate::arith::{factorize, root};
use crate::primality::{Kind, Parity};
use crate::pseudoprime::target::Target;

/// A result takes 8 bytes, and the list has room for repeats until it drops them.
const BYTES_PER_RESULT: f64 = 11.0;

/// The bytes that the results of the whole search take.
pub(crate) fn result_bytes(target: &Target) -> f64 {
    BYTES_PER_RESULT * (count_up_to(target, target.stop) - count_up_to(target, target.start))
}

/// About how many numbers up to `stop` fool the target's test.
fn count_up_to(target: &Target, stop: u64) -> f64 {
    let of_one_base = libm::pow(stop as f64, 5.0 / 12.0);
    match target.test.kind() {
        // Even pseudoprimes are far fewer: 1,318 weak ones to base 2 lie below 2 * 10^15.
        _ if target.test.parity == Parity::Even => 0.01 * libm::cbrt(stop as f64),
        // The count of Carmichael numbers hardly depends on the bases, and it grows more slowly.
        Kind::Carmichael => 0.3 * libm::pow(stop as f64, 0.371),
        Kind::Fermat | Kind::EulerJacobi | Kind::Strong | Kind::Weak => {
            of_one_base * factor_of_bases(target.test.kind(), target.bases())
        }
        // Next to no composite passes both a strong test and a Lucas test.
        _ if target.test.bases().is_some() => 0.0,
        Kind::Lucas => 1.3 * of_one_base,
        Kind::Fibonacci => 0.8 * of_one_base,
        Kind::Frobenius => 0.4 * of_one_base,
        _ => 0.22 * of_one_base,
    }
}

/// The pseudoprimes of this kind to all of `bases`, as a multiple of the Fermat pseudoprimes to 2.
fn factor_of_bases(kind: Kind, bases: &[u64]) -> f64 {
    let mut product_of_gains = 1.0;
    // A fourth power passes the stricter tests far more often, so it hardly thins their results.
    let mut thinning_bases = 0;
    for &base in bases {
        let exponent = largest_exponent(base);
        product_of_gains *= gain_of_exponent(exponent);
        thinning_bases += i32::from(!exponent.is_multiple_of(4));
    }
    let mean_gain = libm::pow(product_of_gains, 1.0 / bases.len() as f64);
    // The share of one base's Fermat pseudoprimes that pass to all the other bases too.
    let common_share = if bases.len() == 1 { 1.0 } else { 0.4 / bases.len() as f64 };
    let share_of_kind = match (kind, thinning_bases) {
        (Kind::EulerJacobi, 0) => 0.7,
        (Kind::EulerJacobi, _) => 0.5 * 0.75f64.powi(thinning_bases - 1),
        (Kind::Strong, 0) => 0.45,
        (Kind::Strong, _) => 0.22f64.powi(thinning_bases),
        _ => 1.0,
    };
    mean_gain * common_share * share_of_kind
}

/// The largest k for which `base` is a k-th power.
fn largest_exponent(base: u64) -> u32 {
    (2..=base.ilog2()).rev().find(|&k| root(base, k).pow(k) == base).unwrap_or(1)
}

/// How many times more Fermat pseudoprimes a^exponent has than a, since its orders are smaller.
///
/// The gain is nearly a product over the prime powers of the exponent. Each factor here is the ratio
/// of the counts for 2^(prime power) and for 2, up to 10^9. So 2^60 gains 2.4 * 2.6 * 3.2 = 20.
fn gain_of_exponent(exponent: u32) -> f64 {
    let mut gain = 1.0;
    for equal_primes in factorize(exponent.into()).chunk_by(|p, q| p == q) {
        gain *= match equal_primes.iter().product::<u64>() {
            2 => 1.8,
            4 => 2.4,
            8 => 2.9,
            16 => 3.3,
            32 => 3.5,
            3 => 2.6,
            9 => 5.6,
            27 => 7.3,
            5 => 3.2,
            25 => 5.3,
            7 => 2.9,
            49 => 3.9,
            // The primes from 11 to 61 range from 2.6 down to about 1.5.
            _ => 2.1,
        };
    }
    gain
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primality::{Bases, Test};

    fn assert_within_a_factor_of_2(test: Test, stop: u64, count: u64) {
        let target = Target::of(0, stop, test);
        let ratio = count_up_to(&target, stop) / count as f64;
        assert!((0.5..2.0).contains(&ratio), "{ratio} times the count for {:?}", target.test);
    }

    /// The counts are those of `jimmy psp --count`.
    #[test]
    fn the_model_fits_real_counts_for_powers_and_for_several_bases() {
        let kinds = [Kind::Fermat, Kind::EulerJacobi, Kind::Strong, Kind::Carmichael];
        let counts_to_1e9: [(&[u64], [u64; 4]); 14] = [
            (&[2], [5597, 2939, 1282, 646]),
            (&[3], [5804, 3095, 1514, 635]),
            (&[4], [10_173, 5597, 2162, 646]),
            (&[16], [13_422, 10_173, 6768, 646]),
            (&[64], [26_682, 14_629, 4677, 646]),
            (&[1 << 15], [50_300, 25_690, 6072, 646]),
            (&[1 << 60], [127_038, 94_408, 61_648, 646]),
            (&[3u64.pow(40)], [93_351, 39_207, 25_963, 635]),
            (&[2, 3], [1272, 544, 58, 635]),
            (&[8, 27], [3891, 1414, 192, 635]),
            (&[1 << 12, 3u64.pow(12)], [11_456, 7791, 4334, 635]),
            (&[1 << 60, 3], [3185, 1629, 653, 635]),
            (&[1 << 60, 3u64.pow(36)], [16_283, 10_952, 5777, 635]),
            (&[1 << 60, 3u64.pow(36), 5u64.pow(24)], [10_171, 6920, 3911, 560]),
        ];
        for (bases, counts) in counts_to_1e9 {
            for (kind, count) in kinds.into_iter().zip(counts) {
                let test = Test::new(kind, Bases::new(bases).unwrap());
                assert_within_a_factor_of_2(test, 10u64.pow(9), count);
            }
        }
    }

    #[test]
    fn the_model_fits_real_counts_at_larger_stops() {
        let seven = &[2, 3, 5, 7, 11, 13, 17][..];
        for (bases, kind, digits, count) in [
            (&[1 << 60][..], Kind::Fermat, 11, 955_564),
            (&[1 << 12], Kind::Fermat, 12, 665_174),
            (&[3], Kind::Fermat, 15, 1_794_622),
            (&[2, 3], Kind::Fermat, 15, 318_729),
            (seven, Kind::Fermat, 12, 3777),
            (seven, Kind::EulerJacobi, 12, 268),
            (&[2, 3], Kind::Strong, 12, 967),
            (&[2, 3, 5], Kind::Strong, 12, 101),
        ] {
            let test = Test::new(kind, Bases::new(bases).unwrap());
            assert_within_a_factor_of_2(test, 10u64.pow(digits), count);
        }
        // Feitsma's count for base 2.
        assert_within_a_factor_of_2(Test::default(), u64::MAX, 118_968_378);
        for (kind, count) in [
            (Kind::Lucas, 2_400_844),
            (Kind::StrongLucas, 474_653),
            (Kind::ExtraStrongLucas, 303_416),
            (Kind::Fibonacci, 1_398_191),
        ] {
            assert_within_a_factor_of_2(Test::of(kind), 10u64.pow(15), count);
        }
    }
}
