//! The fused multiply-add of the portable back end.
//!
//! Some kernels do integer arithmetic in doubles. They are exact only if a * b + c is rounded once. On
//! most targets the standard library's `mul_add` does that well. On two targets it is wrong or slow,
//! and the operation is emulated here.

/// a * b + c, rounded once.
///
/// It is emulated with MinGW, whose `fma` rounds more than once, and on 32-bit x86, where a call of
/// `fma` takes 50 ns.
#[inline(always)]
pub(super) fn fused(a: f64, b: f64, c: f64) -> f64 {
    if cfg!(any(all(windows, target_env = "gnu"), target_arch = "x86")) {
        emulated(a, b, c)
    } else {
        a.mul_add(b, c)
    }
}

/// a * b + c, rounded once, by the method of Boldo and Melquiond.
///
/// The method is exact unless a step overflows or underflows. The kernels hold only integers and
/// their reciprocals, which are far from both.
#[inline(always)]
fn emulated(a: f64, b: f64, c: f64) -> f64 {
    let product = a * b;
    let (a_high, a_low) = split(a);
    let (b_high, b_low) = split(b);
    let product_error = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
    let (sum, sum_error) = two_sum(c, product);
    let (errors, lost) = two_sum(sum_error, product_error);
    // The exact result is sum + errors + lost. If `lost` is not 0, `errors` is rounded to odd: of the
    // two doubles around errors + lost, take the one whose last bit is 1. Without that, sum + errors
    // could lie exactly halfway between two doubles when the exact result does not, and so round the
    // wrong way.
    //
    // If `lost` has the opposite sign, `errors` is too large in absolute value. Subtracting 1 from its
    // bits then gives the neighbour nearer to 0. Setting the last bit picks the odd one of the two.
    let is_inexact = u64::from(lost != 0.0);
    let is_too_large = is_inexact & ((errors.to_bits() ^ lost.to_bits()) >> 63);
    sum + f64::from_bits(errors.to_bits().wrapping_sub(is_too_large) | is_inexact)
}

/// Veltkamp's splitting: a high and a low part, of 26 bits each, whose sum is exactly `a`.
#[inline(always)]
fn split(a: f64) -> (f64, f64) {
    let scaled = a * f64::from((1 << 27) + 1);
    let high = scaled - (scaled - a);
    (high, a - high)
}

/// Knuth's two-sum: the rounded sum of `a` and `b`, and its exact rounding error.
#[inline(always)]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::seeded;

    #[test]
    fn the_emulation_rounds_once_also_next_to_a_tie() {
        let mut rng = seeded();
        // Ties are common among numbers that have few bits, or that are nearly a power of two.
        let mut any = || {
            let bits = rng.random::<i64>() >> rng.random_range(10..64);
            let lead = f64::from(rng.random_range(-1..=1)) * (1u64 << 52) as f64;
            libm::scalbn(lead + bits as f64, rng.random_range(-60..60))
        };
        for _ in 0..500_000 {
            let a = any();
            let b = any();
            for c in [any(), -(a * b), a * b * (1u64 << 53) as f64] {
                assert_eq!(emulated(a, b, c), libm::fma(a, b, c), "{a:e} * {b:e} + {c:e}");
            }
        }
    }
}
