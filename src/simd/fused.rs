//! The portable back end's fused multiply-add.

/// a * b + c, rounded once.
///
/// MinGW's own `fma` rounds more often, and a 32-bit x86 call of one takes 50 ns.
#[inline(always)]
pub(super) fn fused(a: f64, b: f64, c: f64) -> f64 {
    if cfg!(any(all(windows, target_env = "gnu"), target_arch = "x86")) {
        emulated(a, b, c)
    } else {
        a.mul_add(b, c)
    }
}

/// Boldo and Melquiond's method. It is exact unless a step overflows or underflows, which the
/// kernels' integers and their reciprocals are far from.
#[inline(always)]
fn emulated(a: f64, b: f64, c: f64) -> f64 {
    let (product, [a_high, a_low], [b_high, b_low]) = (a * b, halves(a), halves(b));
    let product_error = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
    let (sum, sum_error) = exact_sum(c, product);
    let (errors, lost) = exact_sum(sum_error, product_error);
    // Rounding to an odd last bit keeps the final rounding from seeing a tie that is none.
    let is_inexact = u64::from(lost != 0.0);
    let is_too_large = is_inexact & ((errors.to_bits() ^ lost.to_bits()) >> 63);
    sum + f64::from_bits(errors.to_bits().wrapping_sub(is_too_large) | is_inexact)
}

/// Two numbers of 26 bits that add up to `a`.
#[inline(always)]
fn halves(a: f64) -> [f64; 2] {
    let scaled = a * f64::from((1 << 27) + 1);
    let high = scaled - (scaled - a);
    [high, a - high]
}

/// The rounded sum, and what that lacks.
#[inline(always)]
fn exact_sum(a: f64, b: f64) -> (f64, f64) {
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
        // Few bits, or nearly a power of two, make ties common.
        let mut any = || {
            let bits = rng.random::<i64>() >> rng.random_range(10..64);
            let lead = f64::from(rng.random_range(-1..=1)) * (1u64 << 52) as f64;
            libm::scalbn(lead + bits as f64, rng.random_range(-60..60))
        };
        for _ in 0..500_000 {
            let (a, b) = (any(), any());
            for c in [any(), -(a * b), a * b * (1u64 << 53) as f64] {
                assert_eq!(emulated(a, b, c), libm::fma(a, b, c), "{a:e} * {b:e} + {c:e}");
            }
        }
    }
}
